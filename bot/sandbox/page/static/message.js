// One message: its heading, text, embeds and pictures.

import { controls } from "./controls.js";
import { el, openDialog } from "./dom.js";
import { colour, layout } from "./layout.js";
import { inline, markdown } from "./markdown.js";
import { memberLink } from "./member.js";
import { act, state, userById } from "./store.js";

const SILENT = 1 << 12;
const COMPONENTS_V2 = 1 << 15;
const COLOURS = ["#c2456b", "#2d8a5f", "#b8671b", "#5865f2", "#8b50c7", "#1f86a6"];

export function avatar(user) {
  if (user === state.bot) return el("img.avatar", { src: "/static/crown.svg", alt: "" });
  const circle = el("span.avatar", { "aria-hidden": "true" }, [...user.name][0]);
  circle.style.background = COLOURS[state.members.indexOf(user) % COLOURS.length];
  return circle;
}

export function messageElement(message) {
  const author = userById(message.author.id);
  const pinged = message.mentions.some((user) => user.id === state.me);
  return el(
    `article.${message.ephemeral ? "private" : pinged ? "pinged" : ""}`,
    { id: message.id, "aria-busy": message.loading, "data-edited": message.edited_timestamp ?? "" },
    message.command && usedLine(message),
    heading(message, author),
    el("div.body", {}, message.loading ? thinking(author) : body(message), message.ephemeral && privateLine(message)),
  );
}

function usedLine({ asker, command }) {
  const user = userById(asker);
  const name = el("span.mention", {}, state.userCommands.includes(command) ? command : `/${command}`);
  return el("div.used", {}, avatar(user), memberLink("", user, el("b", {}, user.name)), " used ", name);
}

function heading(message, author) {
  const time = new Date(message.timestamp).toLocaleTimeString([], { timeStyle: "short" });
  return el(
    "header",
    {},
    avatar(author),
    memberLink("", author, el("b", {}, author.name)),
    author === state.bot && el("span.tag", {}, "APP"),
    el("time", { datetime: message.timestamp }, time, message.edited_timestamp && " (edited)"),
    message.flags & SILENT && el("span.note", { role: "img", "aria-label": "Silent message" }, "🔕"),
  );
}

const thinking = (author) =>
  el("div.thinking", {}, el("span", { "aria-hidden": "true" }, "•••"), `${author.name} is thinking…`);

function privateLine(message) {
  const dismiss = el("button.link", { onclick: () => act("dismiss", { message: message.id }) }, "Dismiss");
  return el("div.note", {}, "Only you can see this · ", dismiss);
}

function body(message) {
  const fileOf = (image) => message.attachments.find((file) => `attachment://${file.filename}` === image?.url);
  const embedded = message.embeds.flatMap((each) => [fileOf(each.image), fileOf(each.thumbnail)]);
  const loose = message.attachments.filter((file) => !embedded.includes(file) && !(message.flags & COMPONENTS_V2));
  const { control, failure } = controls(message);
  const picture = ({ media, description }) => attachment({ ...(fileOf(media) ?? linked(media)), description });
  return [
    message.content && el("div.text", {}, markdown(message.content)),
    loose.length > 0 && el("div.files", {}, loose.map(attachment)),
    message.embeds.map((each) => embed(each, fileOf(each.image), fileOf(each.thumbnail))),
    layout(message.components, control, picture),
    failure,
  ];
}

function embed({ author, title, description, fields, footer, color }, image, thumbnail) {
  const field = ({ name, value, inline: narrow }) =>
    el(`div.${narrow ? "narrow" : ""}`, {}, el("b", {}, inline(name)), el("div.text", {}, markdown(value)));
  const box = el(
    `div.embed.${image ? "pictured" : ""}`,
    {},
    thumbnail && el("div.thumbnail", {}, attachment(thumbnail)),
    author && el("b", {}, author.name),
    title && el("div.title", {}, inline(title)),
    description && el("div.text", {}, markdown(description)),
    fields?.length > 0 && el("div.columns", {}, fields.map(field)),
    image && attachment(image),
    footer && el("div.note", {}, footer.text),
  );
  if (color) box.style.borderLeftColor = colour(color);
  return box;
}

// The page loads nothing from elsewhere, so a picture that is not an attachment is only a link.
const linked = ({ url }) => ({ url, filename: url, content_type: "" });

function attachment(file) {
  if (!file.content_type.startsWith("image/"))
    return el("a", { href: file.url, download: file.filename }, file.filename);
  const image = el("img", { src: file.url, alt: file.description ?? file.filename });
  return el("button.picture", { "aria-label": "Enlarge picture", onclick: () => enlarge(file) }, image);
}

function enlarge(file) {
  const toggleZoom = () => dialog.classList.toggle("zoomed");
  const dialog = el(
    "dialog.lightbox",
    { "aria-label": "Picture" },
    el("button.close", { "aria-label": "Close", onclick: () => dialog.close() }, "✕"),
    el("img", { src: file.url, alt: file.description ?? file.filename, onclick: toggleZoom }),
    file.description && el("p", {}, file.description),
  );
  openDialog(dialog);
}

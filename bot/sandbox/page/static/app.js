// The frame of the page: channels, unread marks and the user switch.

import "./composer.js";
import { byId, el, fill } from "./dom.js";
import { openForm } from "./form.js";
import { showChannel } from "./log.js";
import { markdown } from "./markdown.js";
import { avatar } from "./message.js";
import { act, channelById, connect, emit, isLater, on, state, userById } from "./store.js";

const readKey = (channel) => `read ${state.me} ${channel.id}`;
const isNew = (channel, id) => isLater(id, localStorage[readKey(channel)] ?? 0);
const isUnread = (channel) => isNew(channel, channel.latest);
const icon = (channel) =>
  el("span.icon", { "aria-hidden": "true" }, channel.private ? "🔒" : channel.parent ? "↳" : "#");

function open(id) {
  state.open = sessionStorage.channel = (channelById(id) ?? state.channels[0]).id;
  setDrawer(false);
  draw();
  showChannel();
  emit("opened");
}

function setDrawer(shown) {
  document.body.classList.toggle("drawer-open", shown);
  byId("drawer").ariaExpanded = shown;
}

function channelButton(channel) {
  const pings = channel.pings.filter((id) => isNew(channel, id)).length;
  const classes = [channel.parent && "thread", isUnread(channel) && "unread", channel.archived && "archived"];
  return el(
    `button.${classes.filter(Boolean).join(".")}`,
    {
      "aria-label": channel.name + (isUnread(channel) ? ", unread" : ""),
      "aria-current": channel.id === state.open && "page",
      onclick: () => open(channel.id),
    },
    icon(channel),
    el("span.name", {}, channel.name),
    pings > 0 && el("span.pings", {}, String(pings)),
  );
}

function userButton(member) {
  return el(
    "button",
    { "aria-label": member.name, "aria-pressed": String(member.id === state.me), onclick: () => connect(member.name) },
    avatar(member),
    member.name,
    member.titles.length > 0 && el("small", {}, member.titles.join(", ")),
  );
}

function draw() {
  const channel = channelById(state.open);
  const me = userById(state.me);
  const childrenOf = (id) => state.channels.filter((each) => each.parent === id);
  const ordered = childrenOf(null).flatMap((parent) => [parent, ...childrenOf(parent.id)]);
  const note = channel.locked ? "Locked" : channel.archived && "Archived";
  localStorage[readKey(channel)] = channel.latest;
  document.title = `${channel.name} · ${state.bot.name} sandbox`;
  fill(byId("server"), state.server);
  fill(byId("presence"), `${state.bot.name} is ${state.bot.online ? "online" : "offline"}`);
  byId("presence").classList.toggle("online", state.bot.online);
  fill(byId("channels"), el("h2", {}, "Text channels"), ordered.map(channelButton));
  fill(byId("users"), state.members.map(userButton));
  drawLanguages();
  fill(byId("title"), icon(channel), el("span.name", {}, channel.name), note && el("small", {}, note));
  fill(byId("me"), avatar(me), me.name);
  byId("drawer").classList.toggle("unread", state.channels.some(isUnread));
  drawWelcome(channel);
}

function drawLanguages() {
  const [menu, offered] = [byId("locale"), byId("language").open ? Object.entries(state.locales) : []];
  if (menu.length !== offered.length) menu.replaceChildren(...offered.map(([code, name]) => new Option(name, code)));
  menu.value = document.documentElement.dataset.locale = state.locale;
}

function drawWelcome(channel) {
  const heading = el("h2", {}, channel.parent ? channel.name : `Welcome to #${channel.name}`);
  fill(byId("welcome"), icon(channel), heading, !channel.parent && el("div", {}, markdown(state.welcome)));
}

on("connected", () => {
  byId("banner").hidden = true;
  open(state.open);
});
on("offline", (why) => (fill(byId("banner"), why).hidden = false));
on("state", () => (channelById(state.open) ? draw() : open()));
on("open", open);
on("form", openForm);
byId("drawer").onclick = byId("me").onclick = () => setDrawer(true);
byId("language").ontoggle = drawLanguages;
byId("locale").onchange = ({ target }) =>
  act("locale", { name: target.value }).catch((error) => emit("failure", error.message));
byId("shade").onclick = () => setDrawer(false);
addEventListener("hashchange", () => location.reload());
connect();

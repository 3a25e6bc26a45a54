// Discord's markdown, mentions and timestamps, as elements.

import { el } from "./dom.js";
import { memberLink } from "./member.js";
import { channelById, emit, roleById, userById } from "./store.js";

const wrap = (selector) => (_, inner) => el(selector, {}, inline(inner));
const link = (href, text) => el("a", { href, target: "_blank", rel: "noreferrer" }, text);
const chip = (text, onclick) => el("button.mention", { onclick }, text);

// Each rule is tried in turn at each position.
const INLINE = [
  [/\\([^\p{L}\p{N}\s])/uy, (_, character) => character],
  [/(`{1,2})([^]+?)\1(?!`)/y, (_, __, code) => el("code", {}, code)],
  [/\*\*((?:\\[^]|[^\\])+?)\*\*(?!\*)/y, wrap("strong")],
  [/__((?:\\[^]|[^\\])+?)__(?!_)/y, wrap("u")],
  [/\*(?=\S)((?:\*\*|\\[^]|[^\\*])+?)(?<!\s)\*(?!\*)/y, wrap("em")],
  [/\b_((?:\\[^]|[^\\_])+?)_\b/y, wrap("em")],
  [/~~((?:\\[^]|[^\\])+?)~~/y, wrap("s")],
  [/\|\|([^]+?)\|\|/y, (_, inner) => el("span.spoiler", { tabindex: 0 }, inline(inner))],
  [/<@!?(\d+)>/y, (_, id) => memberLink(".mention", userById(id), `@${userById(id)?.name ?? "unknown-user"}`)],
  [/<@&(\d+)>/y, (_, id) => el("span.mention", {}, `@${roleById(id)?.name.replace(/^@/, "") ?? "unknown-role"}`)],
  [/<#(\d+)>/y, (_, id) => channelLink(channelById(id))],
  [/<\/([^:<>\n]+):\d+>/y, (_, name) => chip(`/${name}`, () => emit("compose", name))],
  [/<t:(-?\d{1,12})(?::([tTdDfFsSR]))?>/y, (_, seconds, style) => timestamp(new Date(seconds * 1000), style ?? "f")],
  [/\[([^\]\n]+)\]\(<?(https?:\/\/[^\s)>]+)>?\)/y, (_, text, href) => link(href, inline(text))],
  [/<(https?:\/\/[^\s>]+)>/y, (_, href) => link(href, href)],
  [/https?:\/\/[^\s<]*[^\s<.,:;"')\]]/y, (href) => link(href, href)],
  [/[\p{L}\p{N}]+|[^]/uy, (text) => text],
];

const BLOCKS = [
  [/```(?:\w*\n)?([^]*?)\n?```\n?/y, (_, code) => el("pre", {}, code)],
  [/>>> ([^]*)/y, (_, rest) => el("blockquote", {}, markdown(rest))],
  [/(?:> .*\n?)+/y, (lines) => el("blockquote", {}, markdown(lines.replace(/^> /gm, "")))],
  [/(#{1,3}) +(.+)\n?/y, (_, marks, text) => el(`h${marks.length + 2}`, {}, inline(text))],
  [/-# +(.+)\n?/y, wrap("small")],
  [/(?: *[-*] +.+\n?)+/y, (lines) => el("ul", {}, items(lines))],
  [/(?: *\d+\. +.+\n?)+/y, (lines) => el("ol", { start: parseInt(lines) }, items(lines))],
  [/([^]+?)(?:\n(?=>(?:>>)? |#{1,3} |-# | *(?:[-*]|\d+\.) )|(?=```)|$)/y, wrap("div")],
];

export const inline = (text) => parse(text, INLINE);
export const markdown = (text) => parse(text, BLOCKS);

function parse(text, rules) {
  const nodes = [];
  let position = 0;
  while (position < text.length) {
    for (const [pattern, build] of rules) {
      pattern.lastIndex = position;
      const match = pattern.exec(text);
      if (!match) continue;
      position += match[0].length;
      nodes.push(build(...match));
      break;
    }
  }
  return nodes;
}

function items(lines) {
  return [...lines.matchAll(/^( *)\S+ +(.*)/gm)].map(([, indent, text]) =>
    el(`li.${indent && "nested"}`, {}, inline(text)),
  );
}

function channelLink(channel) {
  return channel ? chip(`#${channel.name}`, () => emit("open", channel.id)) : el("span.mention", {}, "#unknown");
}

const FORMATS = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  s: { dateStyle: "short", timeStyle: "short" },
  S: { dateStyle: "short", timeStyle: "medium" },
};
const UNITS = Object.entries({ year: 31_536_000, month: 2_592_000, day: 86_400, hour: 3600, minute: 60, second: 1 });

function timestamp(date, style) {
  const attributes = { datetime: date.toISOString(), title: date.toLocaleString([], FORMATS.F) };
  if (style === "R") return el("time.relative", attributes, relative(date));
  return el("time", attributes, date.toLocaleString([], FORMATS[style]));
}

function relative(date) {
  const seconds = (date - Date.now()) / 1000;
  const [unit, length] = UNITS.find(([, length]) => Math.abs(seconds) >= length) ?? UNITS.at(-1);
  return new Intl.RelativeTimeFormat().format(Math.round(seconds / length), unit);
}

setInterval(() => {
  for (const time of document.querySelectorAll("time.relative")) {
    const text = relative(new Date(time.dateTime));
    if (text !== time.textContent) time.textContent = text;
  }
}, 1000);

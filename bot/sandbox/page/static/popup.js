// The list above the composer: commands, options or values, for the input that has the focus.

import { byId, el, fill } from "./dom.js";

const list = byId("suggestions");
let owner = null;
let items = [];
let active = -1;

/** Show items ({name, detail, pick}) under a hint. */
export function show(input, hint, offered, highlighted = -1) {
  hide();
  [owner, items] = [input, offered];
  const row = ({ name, detail, pick }, index) =>
    el(
      "div",
      { role: "option", id: `suggestion-${index}`, onclick: pick },
      el("b", {}, name),
      " ",
      el("span", {}, detail),
    );
  fill(byId("hint"), hint);
  fill(list, items.map(row)).scrollTop = 0;
  byId("popup").hidden = false;
  owner.ariaExpanded = true;
  highlight(highlighted);
}

export function hide() {
  outdate();
  if (owner) owner.ariaExpanded = false;
  byId("popup").hidden = true;
}

/** Leave the list in sight while a newer one is fetched, but let no key pick from it. */
export function outdate() {
  highlight(-1);
  items = [];
}

export const isFor = (input) => owner === input && !byId("popup").hidden;
export const first = () => items[0];
export const highlighted = () => items[active];

export function move(step) {
  if (items.length)
    highlight(active < 0 && step < 0 ? items.length - 1 : (active + step + items.length) % items.length);
}

function highlight(index) {
  active = index;
  [...list.children].forEach((row, position) => (row.ariaSelected = position === index));
  owner?.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
  list.children[index]?.scrollIntoView({ block: "nearest" });
}

// A tap on the list must leave the focus, and a phone's keyboard, where they are.
byId("popup").onmousedown = (event) => event.preventDefault();

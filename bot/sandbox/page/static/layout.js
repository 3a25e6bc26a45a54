// A message's components: rows of controls and, in a V2 message, all the rest.

import { el } from "./dom.js";
import { markdown } from "./markdown.js";

export const colour = (number) => `#${number.toString(16).padStart(6, "0")}`;

export function layout(components, control, picture) {
  const draw = (component) => (BY_TYPE[component.type] ?? control)(component);
  const BY_TYPE = {
    1: (row) => el("div.row", {}, row.components.map(draw)),
    9: (section) => el("div.section", {}, el("div", {}, section.components.map(draw)), draw(section.accessory)),
    10: (text) => el("div.text", {}, markdown(text.content)),
    11: picture,
    12: (gallery) => el("div.gallery", {}, gallery.items.map(picture)),
    14: ({ divider, spacing }) => el(`hr.${divider === false ? "blank" : ""}.${spacing === 2 ? "wide" : ""}`),
    17: (container) => {
      const box = el("div.container", {}, container.components.map(draw));
      if (container.accent_color != null) box.style.borderLeft = `4px solid ${colour(container.accent_color)}`;
      return box;
    },
  };
  return components.map(draw);
}

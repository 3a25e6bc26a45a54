// A modal that the bot has opened.

import { el, fill, openDialog } from "./dom.js";
import { act, state } from "./store.js";

const TEXT_INPUT = 4;

export function openForm({ title, inputs }) {
  const problem = el("p.failure", { role: "alert" });
  const fields = inputs.map(field);
  const submit = el("button.control.primary", {}, "Submit");
  const onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    const answers = Object.fromEntries(fields.map(({ key, read }) => [key, read()]));
    await act("submit", { answers }).then(
      () => dialog.close(),
      (error) => fill(problem, `⚠ ${error.message}`),
    );
    submit.disabled = false;
  };
  const close = el("button", { type: "button", "aria-label": "Close", onclick: () => dialog.close() }, "✕");
  const notice = `This form will be submitted to ${state.bot.name}.`;
  const dialog = el(
    "dialog.form",
    { "aria-label": title },
    el(
      "form",
      { onsubmit },
      el("header", {}, el("h2", {}, title), close),
      el("div", {}, el("p.note", {}, notice), fields.map(({ element }) => element)),
      el("footer", {}, problem, submit),
    ),
  );
  document.querySelector("dialog.form")?.close();
  openDialog(dialog);
}

function field(input) {
  const draw = input.type === TEXT_INPUT ? text : input.several ? checkboxes : menu;
  const { control, read } = draw(input);
  const element = el(
    "fieldset",
    {},
    el("legend", {}, input.label, input.required && el("span.required", { "aria-hidden": "true" }, " *")),
    input.description && el("p.note", {}, input.description),
    control,
  );
  return { key: input.key, element, read };
}

function text({ label, chosen, required, longest }) {
  const control = el("input", { "aria-label": label, value: chosen, required, maxlength: longest, autocomplete: "off" });
  return { control, read: () => control.value };
}

function menu({ label, options, chosen, required }) {
  const option = (each) =>
    el(
      "option",
      { value: each.value, selected: chosen.includes(each.value) },
      [each.label, each.description].filter(Boolean).join(" · "),
    );
  const blank = !(required && chosen.length) && el("option", { value: "" }, "Make a selection");
  const control = el("select", { "aria-label": label, required }, blank, options.map(option));
  return { control, read: () => [control.value].filter(Boolean) };
}

function checkboxes({ options, chosen }) {
  const control = options.map(({ label, value, description }) =>
    el(
      "label",
      {},
      el("input", { type: "checkbox", value, checked: chosen.includes(value) }),
      el("span", {}, label, description && el("small.note", {}, description)),
    ),
  );
  const ticked = () => control.map((each) => each.firstChild).filter((box) => box.checked);
  return { control, read: () => ticked().map((box) => box.value) };
}

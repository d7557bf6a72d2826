/** @import { Child, Unchecked } from "../../lib/types.js" */
/** @import { Draft } from "./draft.js" */
import { h, onEdit, svg } from "../../lib/dom.js";
import { iconButton } from "../../lib/icons.js";

/** @param {Child} label @param {() => unknown} onclick @param {Record<string, Unchecked>} [props] */
export function button(label, onclick, props) {
  return h("button", { type: "button", onclick: () => onclick(), ...props }, label);
}

/** @param {string} path in a 24 by 24 box */
export function glyph(path) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: path }));
}

/** @param {string} label @param {[string, string][]} choices each value and its label
 * @param {string} value @param {(value: string) => unknown} use */
export function selectField(label, choices, value, use) {
  const options = choices.map(([id, text]) => h("option", { key: id, value: id }, text));
  const select = h("select", { "aria-label": label, value, onchange: onEdit(use) }, options);
  return h("label", { key: label }, label, select);
}

/** What is typed is brought within bounds.
 * @param {string} label @param {number} value @param {[number, number]} bounds
 * @param {(value: number) => unknown} use */
export function numberField(label, value, [min, max], use, step = 1) {
  const onchange = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    const typed = input.value === "" ? value : Math.round(Number(input.value) / step) / (1 / step);
    input.value = String(Math.min(max, Math.max(min, typed)));
    use(Number(input.value));
  };
  const input = h("input", { type: "number", min, max, step: step < 1 ? "any" : step, value, onchange });
  return h("label", { key: label }, label, input);
}

/** @param {string} label @param {string} value @param {(value: string) => unknown} use */
export function textField(label, value, use, maxlength = 60) {
  return h("label", { key: label }, label, h("input", { value, maxlength, oninput: onEdit(use) }));
}

/** @param {Child} label @param {boolean} checked @param {(checked: boolean) => unknown} use */
export function checkbox(label, checked, use) {
  const onchange = onEdit((_, now) => use(now));
  return h("label", { class: "check" }, h("input", { type: "checkbox", checked, onchange }), label);
}

/** A button that opens the device's camera roll or files.
 * @param {string} label @param {string} accept @param {(file: File) => unknown} use */
export function fileButton(label, accept, use, look = "") {
  const onchange = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    const file = input.files?.[0];
    if (file) use(file);
    input.value = "";
  };
  const input = h("input", { type: "file", class: "unseen", accept, onchange });
  return h("label", { key: label, class: `button ${look}` }, label, input);
}

/** The bar above an editor.
 * @param {string} title @param {Draft<Unchecked>} draft @param {() => void} leave @param {() => void} save */
export function editorBar(title, draft, leave, save, things = "boards") {
  /** @param {string} label @param {string} path @param {boolean} able @param {() => void} use */
  const step = (label, path, able, use) =>
    button(glyph(path), use, { class: "square", "aria-label": label, title: label, disabled: !able });
  return h(
    "div",
    { class: "editor-bar" },
    iconButton("close", `Back to all ${things}`, () => leave()),
    h("h2", null, title, h("small", null, draft.unsaved ? "Not saved yet" : "No changes")),
    step("Undo", "M9 5 4 10l5 5M4 10h11a5 5 0 0 1 0 10h-4", draft.canUndo, () => draft.undo()),
    step("Redo", "M15 5l5 5-5 5M20 10H9a5 5 0 0 0 0 10h4", draft.canRedo, () => draft.redo()),
    button("Save", save, { class: "primary" }),
  );
}

/** "colony_ship" becomes "Colony ship". @param {string} name */
export function humanize(name) {
  return (
    name.charAt(0).toUpperCase() +
    name
      .slice(1)
      .replaceAll(/[_-]/g, " ")
      .replace(/([a-z])(\d)$/, "$1 $2")
  );
}

/** Ctrl+Z and Ctrl+Y. Returns whether the key is left for the editor, as one that is typed in a field is not.
 * @param {Draft<Unchecked>} draft @param {KeyboardEvent} event */
export function undoByKey(draft, event) {
  if (/** @type {Element} */ (event.target).closest("input, textarea, select, dialog")) return false;
  const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
  if (key === "y" || (key === "z" && event.shiftKey)) draft.redo();
  else if (key === "z") draft.undo();
  else return true;
  return false;
}

import { h, onEdit } from "./dom.js";

/** @param {string} label @param {Record<string, string> | [string, string][]} choices
 * @param {string} value @param {(value: string) => unknown} use */
export function selectField(label, choices, value, use) {
  const pairs = Array.isArray(choices) ? choices : Object.entries(choices);
  const options = pairs.map(([id, text]) =>
    h("option", { key: id, value: id, selected: id === value }, text),
  );
  return h("label", { key: label }, label, h("select", { value, onchange: onEdit(use) }, options));
}

/** @param {string} label @param {string} detail @param {boolean} checked @param {(checked: boolean) => unknown} use */
export function checkbox(label, detail, checked, use) {
  const box = h("input", { type: "checkbox", checked, onchange: onEdit((_, now) => use(now)) });
  return h("label", { key: label, class: "check" }, box, h("span", null, label, h("small", null, detail)));
}

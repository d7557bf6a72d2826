// Fields that edit one key of a table in the files.
/** @import { Child, Unchecked } from "../../lib/types.js" */
/** @import { Draft } from "../../content/boards/draft.js" */
import {
  button,
  checkbox,
  humanize,
  numberField,
  selectField,
  textField,
} from "../../content/boards/widgets.js";
import { h } from "../../lib/dom.js";

/** @param {Draft<Unchecked>} draft @param {Unchecked} table @param {() => void} [then] follows each change */
export function fieldsOf(draft, table, then) {
  /** @param {string} key */
  const set =
    (key, typingIn = "") =>
    (/** @type {unknown} */ value) => {
      table[key] = value;
      then?.();
      draft.commit(typingIn);
    };
  return {
    /** @param {string} label @param {string} key @param {number} [length] */
    text: (label, key, length) => textField(label, table[key] ?? "", set(key, label), length),
    /** @param {string} label @param {string} key @param {[number, number]} bounds */
    number: (label, key, bounds, usual = bounds[0], step = 1) =>
      numberField(label, table[key] ?? usual, bounds, set(key), step),
    /** The first choice is the usual one.
     * @param {string} label @param {string} key @param {[string, string][]} choices */
    pick(label, key, choices) {
      const value = table[key] ?? choices[0]?.[0];
      const known = choices.some(([id]) => id === value);
      return selectField(label, known ? choices : [[value, "Pick one"], ...choices], value, set(key));
    },
    /** @param {string} label @param {string} key */
    tick: (label, key) => checkbox(label, Boolean(table[key]), set(key)),
  };
}

/** A button whose edit is one step of undo.
 * @param {Draft<Unchecked>} draft @param {Child} label @param {() => unknown} edit @param {object} [props] */
export function editButton(draft, label, edit, props) {
  const use = () => {
    edit();
    draft.commit();
  };
  return button(label, use, props);
}

/** @param {...Child} fields */
export function pairs(...fields) {
  return h("div", { class: "pairs" }, fields);
}

/** @param {string} key @param {string} title @param {...Child} content */
export function folded(key, title, ...content) {
  return h("details", { key }, h("summary", null, title), h("div", { class: "stack" }, content));
}

/** @param {string} text */
export function hint(text) {
  return h("p", { class: "aside" }, text);
}

/** Each id in a table, with its value under `key`.
 * @param {Unchecked} table @param {string} key @returns {[string, string][]} */
export function choicesFrom(table, key) {
  return Object.entries(table).map(([id, entry]) => [id, entry[key] || id]);
}

/** @param {{id: string}[]} spaces @returns {[string, string][]} */
export function spaceChoices(spaces) {
  return spaces.map(({ id }) => [id, /^\d/.test(id) ? `Space ${id}` : humanize(id)]);
}

// Which of the Trivia Game's five symbols each of a deck's own categories is asked under.
import { h, onEdit } from "../../lib/dom.js";
import { pluralize } from "../../lib/text.js";

const MAX_LISTED = 12;

/** @typedef {{name: string, questions: number, symbols: string[]}} Category */

/** @param {Category[]} categories @param {Record<string, string>} names of the symbols
 * @param {boolean} disabled @param {(category: string, symbols: string[]) => void} change */
export function symbolPicker(categories, names, disabled, change) {
  if (!categories.length) return null;
  const row = (/** @type {Category} */ { name, questions, symbols }) =>
    h(
      "fieldset",
      { key: `${name} ${symbols}`, class: "category" },
      h("legend", null, h("b", null, name), ` · ${pluralize(questions, "question")}`),
      Object.entries(names).map(([symbol, label]) => {
        const checked = symbols.includes(symbol);
        const others = symbols.filter((each) => each !== symbol);
        const onchange = onEdit((_, ticked) => change(name, ticked ? [...others, symbol] : others));
        const locked = disabled || (checked && !others.length);
        return h("label", null, h("input", { type: "checkbox", checked, disabled: locked, onchange }), label);
      }),
    );
  const summary = categories.slice(0, MAX_LISTED).map(({ name, symbols }) => {
    return h("li", null, h("b", null, name), ` on ${symbols.map((symbol) => names[symbol]).join(", ")}`);
  });
  const unlisted = categories.length - summary.length;
  return h(
    "div",
    { class: "symbols stack" },
    h("h3", null, "Your categories in the Trivia Game"),
    h("ul", { class: "aside" }, summary, unlisted > 0 && h("li", null, `and ${unlisted} more`)),
    h(
      "details",
      null,
      h("summary", null, "Change where they are asked"),
      h("p", { class: "aside" }, "Tick the board's symbols for each. Players see your own words."),
      categories.map(row),
    ),
  );
}

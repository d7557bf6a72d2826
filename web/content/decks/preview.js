import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { pluralize } from "../../lib/text.js";

/** @typedef {{text: string, answers: string[], wrong: string[], category: string | null}} Sample */
/**
 * @typedef {object} Preview
 * @property {string} format
 * @property {string} title
 * @property {number} questions
 * @property {number} typed
 * @property {number} cards
 * @property {Sample[]} samples
 * @property {string[]} notes
 * @property {{where: string, why: string}[]} skipped
 * @property {number} skipped_count
 */

/** @param {Preview} preview */
export function totals({ format, questions, cards, typed, skipped_count: skipped, notes }) {
  const found = questions
    ? `${pluralize(questions, "question")} on ${pluralize(cards, "card")}`
    : "No usable question";
  return [
    h(
      "p",
      { class: "lead" },
      h("b", null, found),
      skipped > 0 && `, ${skipped.toLocaleString("en")} skipped`,
    ),
    h(
      "p",
      { class: "aside" },
      `Read as ${format}.`,
      typed > 0 && ` ${pluralize(typed, "question")} with no wrong choices will be typed or read aloud.`,
    ),
    notes.map((note) => h("div", { class: "notice warning" }, icon("warning"), h("p", null, note))),
  ];
}

/** @param {Preview} preview */
export function details({ samples, skipped, skipped_count: count }) {
  const rows = skipped.map(({ where, why }) => h("tr", null, h("td", null, where), h("td", null, why)));
  const head = h("tr", null, h("th", null, "Where"), h("th", null, "Why"));
  return [
    count > 0 && [
      h("h3", null, count > rows.length ? `The first ${rows.length} skipped` : "Skipped"),
      h(
        "div",
        { class: "skipped", role: "region", "aria-label": "Skipped rows", tabindex: 0 },
        h("table", null, h("thead", null, head), h("tbody", null, rows)),
      ),
    ],
    samples.length > 0 && [
      h("h3", null, "Are the ticked answers right?"),
      h("ul", { class: "list" }, samples.map(sample)),
    ],
  ];
}

/** @param {Sample} question */
function sample({ text, answers, wrong, category }) {
  const right = h(
    "li",
    { class: "right" },
    icon("tick"),
    h("span", { class: "unseen" }, "Right: "),
    answers[0],
  );
  return h(
    "li",
    { class: "sample" },
    h("p", null, category && h("small", null, category), text),
    h(
      "ul",
      { class: "chips" },
      right,
      wrong.map((choice) => h("li", null, choice)),
    ),
    answers.length > 1 && h("small", null, `Also accepted: ${answers.slice(1).join(", ")}`),
  );
}

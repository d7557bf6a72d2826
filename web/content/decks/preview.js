/** @import { Child } from "../../lib/types.js" */
/** @import { Mapping } from "./mapping.js" */
/** @import { Category } from "./symbols.js" */
import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { pluralize } from "../../lib/text.js";
import { withoutFlags } from "./mapping.js";

/**
 * @typedef {object} Sample
 * @property {string} text
 * @property {string[]} answers
 * @property {string[]} wrong
 * @property {string | null} category
 * @property {string} picture an address that the page can show
 * @property {string} sound
 */
/**
 * @typedef {object} FileTable
 * @property {string} sheet
 * @property {number | null} header null if the format names its own columns
 * @property {number[]} first_rows
 * @property {string[]} headings
 * @property {string[]} roles
 * @property {string[][]} rows
 */
/** @typedef {{label: string, sample: string, mapping: Mapping}} Reading */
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
 * @property {string} problem
 * @property {{text: string, readings: Reading[], assumed: boolean}[]} doubts
 * @property {FileTable | null} table
 * @property {string[]} sheets
 * @property {string} separator
 * @property {string} encoding
 * @property {Category[]} categories
 * @property {Record<"roles" | "separators" | "encodings" | "symbols", Record<string, string>>} choices
 */

/** @param {Preview} preview */
export function totals({ format, questions, cards, typed, skipped_count: skipped, notes, problem }) {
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
      format && `Read as ${format}.`,
      typed > 0 && ` ${pluralize(typed, "question")} with no wrong choices will be typed or read aloud.`,
    ),
    problem && h("div", { class: "notice warning" }, icon("warning"), h("p", null, withoutFlags(problem))),
    notes.length > 0 &&
      h(
        "ul",
        { class: "notes" },
        notes.map((note) => h("li", null, withoutFlags(note))),
      ),
  ];
}

/** @param {Preview} preview */
export function details({ samples, skipped, skipped_count: count }) {
  const rows = skipped.map(({ where, why }) =>
    h("tr", null, h("td", null, where), h("td", null, withoutFlags(why))),
  );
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
      h(
        "ul",
        { class: "list" },
        samples.map((each) => sample(each)),
      ),
    ],
  ];
}

/** @param {Sample} question @param {Child} [action] */
export function sample({ text, answers, wrong, category, picture, sound }, action) {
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
    picture && h("img", { class: "thumbnail", src: picture, alt: "The question's picture" }),
    h("p", null, category && h("small", null, category), text),
    h(
      "ul",
      { class: "chips" },
      right,
      wrong.map((choice) => h("li", null, choice)),
    ),
    answers.length > 1 && h("small", null, `Also accepted: ${answers.slice(1).join(", ")}`),
    sound && h("small", null, "With a sound"),
    action,
  );
}

// How a file is read: the questions that it leaves open, and its own rows under a picker for each column.
/** @import { Preview } from "./preview.js" */
import { h, onEdit } from "../../lib/dom.js";
import { pluralize } from "../../lib/text.js";

/**
 * @typedef {object} Mapping what the host has corrected
 * @property {string} [encoding]
 * @property {string} [separator]
 * @property {string} [sheet]
 * @property {number} [header]
 * @property {string[]} [columns]
 * @property {string} [keys]
 * @property {string} [markup]
 */
/** @typedef {(changes: Mapping) => void} Correct */

const KEYS = {
  "": "As the file suggests",
  "from-1": "Numbers from 1, or letters",
  "from-0": "Numbers from 0",
  text: "The answer's text",
};

/** @param {Preview} preview @param {boolean} disabled @param {Correct} correct */
export function doubts(preview, disabled, correct) {
  return preview.doubts.map(({ text, readings, assumed }) =>
    h(
      "div",
      { key: text, class: "doubt stack", role: "group", "aria-label": withoutFlags(text) },
      h("h3", null, withoutFlags(text)),
      readings.map(({ label, sample, mapping }, at) => {
        // People know which word is spelt right, and not what their file's encoding is called.
        const [heading, detail] = "encoding" in mapping ? [sample, label] : [label, sample];
        return h(
          "button",
          { type: "button", disabled, onclick: () => correct(mapping) },
          h("b", null, heading, assumed && at === 0 && h("span", { class: "tag" }, "Used for now")),
          detail && h("small", null, detail),
        );
      }),
    ),
  );
}

/** The server's messages name the command's flags, for which this page has pickers. @param {string} text */
export function withoutFlags(text) {
  return text.replace(/ \(--[a-z]+[^)]*\)/g, "");
}

/** @param {Preview} preview @param {Mapping} mapping @param {boolean} disabled @param {Correct} correct */
export function columns(preview, mapping, disabled, correct) {
  const { table, choices, sheets, separator, encoding } = preview;
  /** @param {string} label @param {Record<string, string>} options @param {string} value
   * @param {(value: string) => Mapping} changes */
  const picker = (label, options, value, changes) =>
    h(
      "label",
      { key: label },
      label,
      select(label, options, value, disabled, (v) => correct(changes(v))),
    );
  const afresh = { columns: undefined, header: undefined };
  const rows = Object.fromEntries([...(table?.first_rows ?? []), table?.header].map((n) => [n, `Row ${n}`]));
  const named = Object.fromEntries(sheets.map((name) => [name, name]));
  const unchosen = "question" in choices.roles ? "All sheets" : "Automatic";
  return [
    h("h3", null, "What is in each column?"),
    table && fileRows(table, choices.roles, disabled, correct),
    table &&
      h(
        "p",
        { class: "aside" },
        `The first rows of ${pluralize(table.roles.length, "column")}`,
        sheets.length > 1 ? ` in ${table.sheet}.` : ".",
        table.roles.length > 2 && " Scroll sideways to see them all.",
      ),
    h(
      "div",
      { class: "fields" },
      sheets.length > 1 &&
        picker("Sheet", { "": unchosen, ...named }, mapping.sheet ?? "", (sheet) => ({
          ...afresh,
          sheet,
        })),
      typeof table?.header === "number" &&
        picker("Headings", { ...rows, 0: "None" }, String(table.header), (row) => ({
          ...afresh,
          header: +row,
        })),
      encoding &&
        picker("Separator", { "": "Automatic", ...choices.separators }, separator, (chosen) => ({
          ...afresh,
          separator: chosen,
        })),
      encoding && picker("Encoding", choices.encodings, encoding, (chosen) => ({ encoding: chosen })),
      "question" in choices.roles &&
        (table?.roles.includes("choice") || mapping.keys) &&
        picker("The right answer is", KEYS, mapping.keys ?? "", (keys) => ({ keys })),
    ),
  ];
}

/** @param {NonNullable<Preview["table"]>} table @param {Record<string, string>} names of the roles
 * @param {boolean} disabled @param {Correct} correct */
function fileRows({ headings, roles, rows }, names, disabled, correct) {
  const style = (/** @type {number} */ at) => ({ class: roles[at] === "ignore" ? "cell ignored" : "cell" });
  const head = roles.map((role, at) => {
    const pick = (/** @type {string} */ chosen) =>
      correct({ columns: roles.map((old, column) => (column === at ? chosen : old)) });
    const label = `Column ${at + 1}${headings[at] && `, ${headings[at]}`}`;
    return h("th", style(at), select(label, names, role, disabled, pick), headings[at]);
  });
  const body = rows.map((cells) =>
    h(
      "tr",
      null,
      cells.map((cell, at) => h("td", style(at), cell)),
    ),
  );
  return h(
    "div",
    { class: "file-rows", role: "region", "aria-label": "The file's first rows", tabindex: 0 },
    h("table", null, h("thead", null, h("tr", null, head)), h("tbody", null, body)),
  );
}

/** @param {string} label @param {Record<string, string>} options @param {string} value
 * @param {boolean} disabled @param {(value: string) => void} use */
function select(label, options, value, disabled, use) {
  const all = Object.entries(value in options ? options : { ...options, [value]: value });
  return h(
    "select",
    { key: value, "aria-label": label, value, disabled, onchange: onEdit(use) },
    all.map(([id, name]) => h("option", { value: id }, name)),
  );
}

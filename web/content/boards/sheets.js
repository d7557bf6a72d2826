// The board's name, and the photo, size and shape of each piece of cardboard.
/** @import { Sheet, SheetEditor } from "./types.js" */
/** @import { BoardEditor } from "./editor.js" */

import { h } from "../../lib/dom.js";
import { pluralize } from "../../lib/text.js";
import { freeId, resize } from "./edits.js";
import { choosePhoto } from "./straighten.js";
import { button, fileButton, numberField, selectField, textField } from "./widgets.js";

const MAX_SHEETS = 12;

/** @param {SheetEditor} editor */
export function photoButton(editor) {
  const label = editor.sheet.photo ? "Another photo" : "Add a photo";
  const use = (/** @type {File} */ file) => choosePhoto(editor, file);
  return fileButton(label, "image/jpeg,image/png,image/webp", use, editor.sheet.photo ? "" : "primary");
}

/** @param {BoardEditor} editor */
export function sheetPanel(editor) {
  const { draft, sheet } = editor;
  const { sheets } = draft.values;
  /** @param {() => unknown} edit */
  const change = (edit, typingIn = "") => {
    edit();
    draft.commit(typingIn);
  };
  const shot = draft.editorState.shots[sheet.id];
  const adjust = () =>
    change(() => Object.assign(draft.editorState, { straightening: structuredClone(shot) }));
  const add = (/** @type {Sheet} */ model) => {
    const id = freeId("sheet", sheets);
    sheets.push({ ...structuredClone(model), id, name: `Sheet ${sheets.length + 1}` });
    editor.selectSheet(sheets.length - 1);
  };
  const remove = () => {
    sheets.splice(sheets.indexOf(sheet), 1);
    editor.selectSheet(0);
  };
  const full = { disabled: sheets.length >= MAX_SHEETS };
  return [
    h(
      "div",
      { key: "photo", class: "pairs" },
      photoButton(editor),
      sheet.photo && shot && button("Adjust its corners", adjust),
      sheet.photo && button("Remove the photo", () => change(() => Object.assign(sheet, { photo: "" }))),
    ),
    textField("Name of the board", draft.values.name, (name) =>
      change(() => nameBoard(editor, name), "name"),
    ),
    sheets.length > 1 &&
      textField("Name of this sheet", sheet.name, (name) =>
        change(() => Object.assign(sheet, { name }), "sheet"),
      ),
    sizeFields(editor),
    shapePicker(editor),
    h(
      "p",
      { class: "aside" },
      `${pluralize(sheet.spaces.length, "space")} and ${pluralize(sheet.links.length, "link")}.`,
    ),
    h(
      "div",
      { key: "sheets", class: "pairs" },
      button("Add a sheet", () => change(() => add({ ...sheet, photo: "", spaces: [], links: [] })), full),
      button("Copy this sheet", () => change(() => add(sheet)), full),
      button("Clear its spaces", () => change(() => Object.assign(sheet, { spaces: [], links: [] })), {
        class: "danger",
      }),
      sheets.length > 1 && button("Delete this sheet", () => change(remove), { class: "danger" }),
    ),
  ];
}

/** A board of one sheet has one name. @param {BoardEditor} editor @param {string} name */
export function nameBoard({ draft: { values } }, name) {
  values.name = name;
  if (values.sheets.length === 1) values.sheets[0].name = name;
}

/** @param {SheetEditor} editor */
export function sizeFields({ sheet, draft }) {
  /** @param {number} width @param {number} height */
  const use = (width, height) => {
    resize(sheet, width, height);
    draft.commit();
  };
  return h(
    "div",
    { key: "size", class: "pairs" },
    numberField("Width in mm", sheet.width, [20, 3000], (width) => use(width, sheet.height), 0.1),
    numberField("Height in mm", sheet.height, [20, 3000], (height) => use(sheet.width, height), 0.1),
  );
}

/** @param {BoardEditor} editor */
function shapePicker({ sheet, draft }) {
  const { width, height, outline = [] } = sheet;
  /** @param {number} tip @param {number} base */
  const triangle = (tip, base) => [
    [width / 2, tip],
    [tip ? 0 : width, base],
    [tip ? width : 0, base],
  ];
  /** @type {Record<string, number[][]>} */
  const outlines = {
    Rectangle: [],
    "Triangle, point up": triangle(0, height),
    "Triangle, point down": triangle(height, 0),
  };
  const alike = (/** @type {number[][]} */ corners) =>
    corners.length === outline.length &&
    corners.every(([x, y]) => outline.some(([u, v]) => Math.hypot(x - u, y - v) < 1));
  const current = Object.keys(outlines).find((name) => alike(outlines[name])) ?? "As in its file";
  outlines[current] = outline;
  const choices = Object.keys(outlines).map((name) => /** @type {[string, string]} */ ([name, name]));
  return selectField("Shape", choices, current, (name) => {
    sheet.outline = outlines[name];
    draft.commit();
  });
}

// The controls beside the picture.
/** @import { Brush, HexGrid, Legend, Spot } from "./types.js" */
/** @import { BoardEditor } from "./editor.js" */

import { toast } from "../../lib/dialogs.js";
import { h, svg } from "../../lib/dom.js";
import { pluralize } from "../../lib/text.js";
import { removeSpaces, rename, reshape, setKind, setTrait } from "./edits.js";
import { applyGrid } from "./hexes.js";
import { token } from "./sheet-svg.js";
import { button, numberField, selectField, textField } from "./widgets.js";

const ID = /^[A-Za-z0-9][A-Za-z0-9_.-]{0,39}$/;
const MIXED = "\t";

/** @param {BoardEditor} editor */
export function brushPanel(editor) {
  return kindAndTraits([editor.brush], editor.legend, () => editor.draw());
}

/** @param {BoardEditor} editor */
export function linkPicker(editor) {
  const kinds = Object.entries(editor.legend.links);
  return (
    kinds.length > 1 &&
    selectField("Kind of link", kinds, editor.linkKind, (linkKind) => editor.set({ linkKind }))
  );
}

/** @param {BoardEditor} editor */
export function selectionPanel(editor) {
  const { selection, sheet, draft } = editor;
  if (!selection.length) return null;
  const remove = () => {
    removeSpaces(sheet, editor.selectedIds);
    draft.commit();
  };
  /** @param {string} label @param {number} factor @param {number} degrees */
  const reshaper = (label, factor, degrees) =>
    button(label, () => {
      reshape(sheet, selection, factor, degrees);
      draft.commit();
    });
  return [
    kindAndTraits(selection, editor.legend, (typingIn) => draft.commit(typingIn)),
    selection.length === 1
      ? nameBox(editor, selection[0])
      : h(
          "div",
          { class: "pairs" },
          [reshaper("Shrink", 1 / 1.02, 0), reshaper("Spread", 1.02, 0)],
          [reshaper("Turn left", 1, -2), reshaper("Turn right", 1, 2)],
        ),
    button(`Delete ${pluralize(selection.length, "space")}`, remove, { class: "danger" }),
  ];
}

/** @param {BoardEditor} editor */
export function gridPanel(editor) {
  const { grid } = editor;
  const change = (/** @type {Partial<HexGrid>} */ changes) => {
    Object.assign(grid, changes);
    editor.draw();
  };
  const lay = () => {
    const count = applyGrid(editor.sheet, grid, editor.legend);
    if (!count) return toast("No whole hex lies on the sheet. Drag the two handles onto it.");
    editor.tool = "Paint";
    editor.draft.commit();
  };
  const [back, on] = grid.flat ? ["Higher", "Lower"] : ["Further left", "Further right"];
  return [
    h(
      "div",
      { class: "pairs" },
      numberField("Hexes across", grid.columns, [2, 30], (columns) => change({ columns })),
      numberField("Hexes down", grid.rows, [2, 30], (rows) => change({ rows })),
      selectField(
        "Top of a hex",
        Object.entries({ point: "A point", flat: "Flat" }),
        grid.flat ? "flat" : "point",
        (top) => change({ flat: top === "flat" }),
      ),
      selectField(
        grid.flat ? "Second column" : "Second row",
        Object.entries({ 1: on, "-1": back }),
        `${grid.shift}`,
        (shift) => change({ shift: Number(shift) }),
      ),
    ),
    button("Lay the grid", lay, { class: "primary" }),
    h("p", { class: "aside" }, "Spaces that are already near the grid snap to it and stay what they are."),
  ];
}

/** @param {Brush[]} things @param {Legend} legend @param {(typingIn?: string) => void} changed */
function kindAndTraits(things, legend, changed) {
  /** @param {(thing: Brush) => string} read */
  const shared = (read) =>
    things.every((thing) => read(thing) === read(things[0])) ? read(things[0]) : MIXED;
  /** @param {(thing: Brush) => void} change */
  const forAll = (change, typingIn = "") => {
    things.forEach(change);
    changed(typingIn);
  };
  const current = shared(({ kind }) => kind);
  const kinds = legend.spaces.map(({ id, label }) =>
    button(
      [svg("svg", { viewBox: "-11 -11 22 22", "aria-hidden": true }, token({ kind: id }, legend)), label],
      () => forAll((thing) => setKind(thing, id, legend)),
      { "aria-pressed": id === current, "data-kind": id },
    ),
  );
  const traits = (legend.spaces.find(({ id }) => id === current)?.traits ?? []).map((trait) => {
    const value = shared(({ traits }) => traits?.[trait.id] ?? "");
    const choices = Object.entries(trait.choices);
    const use = (/** @type {string} */ chosen) =>
      chosen !== MIXED &&
      forAll((thing) => setTrait(thing, trait.id, chosen), choices.length ? "" : trait.id);
    if (!choices.length) return textField(trait.label, value === MIXED ? "" : value, use);
    if (!trait.required || !value) choices.unshift(["", "Not set"]);
    if (value === MIXED) choices.unshift([MIXED, "Mixed"]);
    return selectField(trait.label, choices, value, use);
  });
  return [
    h("div", { class: "kinds", role: "group", "aria-label": "Kind of space" }, kinds),
    traits.length > 0 && h("div", { key: "traits", class: "pairs" }, traits),
  ];
}

/** @param {BoardEditor} editor @param {Spot} spot */
function nameBox(editor, spot) {
  const onchange = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    const id = input.value.trim().replaceAll(" ", "-");
    if (!ID.test(id)) toast("An id is made of letters, digits, hyphens and dots. It is as it was.");
    else if (editor.sheet.spaces.some((other) => other !== spot && other.id === id)) {
      toast(`Another space is called "${id}". Pick another id.`);
    } else rename(editor.sheet, spot, id);
    input.value = spot.id;
    if (editor.selection.length === 0) editor.selectedIds = [spot.id];
    editor.draft.commit();
  };
  const input = h("input", { key: spot.id, value: spot.id, maxlength: 40, autocapitalize: "off", onchange });
  return h("label", { key: "id" }, "Id of the space", input);
}

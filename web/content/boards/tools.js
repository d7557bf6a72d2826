// What a tap and a drag do with each tool.
/** @import { Child, Point } from "../../lib/types.js" */
/** @import { Drag, Spot } from "./types.js" */
/** @import { BoardEditor } from "./editor.js" */
import { svg } from "../../lib/dom.js";
import { dragHandle, handle } from "./canvas.js";
import { addLink, addRun, addSpace, clampToSheet, linkBetween, linkNear, removeSpaces } from "./edits.js";
import { hexes } from "./hexes.js";
import { brushPanel, gridPanel, linkPicker, selectionPanel } from "./panels.js";
import { polygon } from "./sheet-svg.js";
import { button, checkbox, numberField } from "./widgets.js";

/**
 * @typedef {object} Tool
 * @property {string} glyph
 * @property {string} hint
 * @property {(editor: BoardEditor) => Child} [panel]
 * @property {(editor: BoardEditor, at: Point, adding: boolean) => void} [tap]
 * @property {(editor: BoardEditor, at: Point) => Drag | null} [grab]
 * @property {(editor: BoardEditor) => Child} [overlay]
 */

// How far from a space a finger may land, in pixels. Where a miss does something else, it must be closer.
const NEAR_PIXELS = 22;
const HIT_PIXELS = 10;

/** @type {Record<string, Tool>} */
export const TOOLS = {
  Move: {
    glyph: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
    hint: "Drag a space to move it, or tap it to set what it is. Pinch or scroll to zoom.",
    panel: selectionPanel,
    tap(editor, at, adding) {
      const spot = editor.spaceAt(at, NEAR_PIXELS);
      if (adding) toggle(editor, spot);
      else editor.selectedIds = spot ? [spot.id] : [];
    },
    grab: dragSelection,
  },
  Add: {
    glyph: "M12 3a9 9 0 1 0 .01 0ZM12 8v8M8 12h8",
    hint: "Tap the picture to add a space. Tap one that is there to link up with it.",
    panel: (editor) => [
      brushPanel(editor),
      checkbox("Link each to the one before", editor.chaining, (on) => editor.set({ chaining: on })),
      editor.chaining && [linkPicker(editor), newChainButton(editor)],
    ],
    tap(editor, at) {
      const [before] = editor.selection;
      const spot = editor.spaceAt(at, HIT_PIXELS) ?? addSpace(editor.sheet, at, editor.brush);
      if (before && editor.chaining)
        addLink(editor.sheet, { a: before.id, b: spot.id, kind: editor.linkKind });
      continueChain(editor, spot);
    },
    grab: dragSelection,
  },
  Run: {
    glyph: "M4 16a2 2 0 1 0 .01 0ZM12 10a2 2 0 1 0 .01 0ZM20 4a2 2 0 1 0 .01 0ZM6 16.5l4-3M14 10.5l4-3",
    hint: "Tap where a straight run starts, then where it ends. It is filled and linked.",
    panel: (editor) => [
      numberField("Spaces between the ends", editor.between, [0, 60], (between) => editor.set({ between })),
      brushPanel(editor),
      linkPicker(editor),
      newChainButton(editor),
    ],
    tap(editor, at) {
      const { sheet, brush } = editor;
      const [from] = editor.selection;
      const to = editor.spaceAt(at, HIT_PIXELS) ?? addSpace(sheet, at, brush);
      if (from && from !== to) addRun(sheet, from, to, editor.between, brush, editor.linkKind);
      continueChain(editor, to);
    },
    grab: dragSelection,
  },
  Link: {
    glyph: "M5 16a3 3 0 1 0 .01 0ZM19 2a3 3 0 1 0 .01 0ZM7.5 16.5l9-9",
    hint: "Tap one space after another to link them. The same link again removes it.",
    panel: (editor) => [linkPicker(editor), newChainButton(editor)],
    tap(editor, at) {
      const { sheet, linkKind: kind } = editor;
      const [[from], to] = [editor.selection, editor.spaceAt(at, NEAR_PIXELS)];
      if (from && to) {
        const old = linkBetween(sheet, from.id, to.id);
        const same = old && (old.kind ?? "") === kind && (old.a === from.id || !editor.legend.one_way);
        if (same) sheet.links = sheet.links.filter((link) => link !== old);
        else addLink(sheet, { a: from.id, b: to.id, kind });
      }
      continueChain(editor, to);
    },
  },
  Paint: {
    glyph: "M20 3 10 13l2 2L22 5ZM9 15c-4 0-2 5-6 6 5 1 8-1 8-4Z",
    hint: "Set what a space should be, then tap each one that is like it.",
    panel: brushPanel,
    tap(editor, at) {
      const spot = editor.spaceAt(at, NEAR_PIXELS);
      if (spot) Object.assign(spot, structuredClone(editor.brush));
    },
  },
  Select: {
    glyph: "M4 8V4h4M11 4h2M16 4h4v4M20 11v2M20 16v4h-4M13 20h-2M8 20H4v-4M4 13v-2",
    hint: "Drag a box round spaces, or tap them. Then drag, stretch, turn or change them together.",
    panel: (editor) => [
      button("Select all", () => editor.set({ selectedIds: editor.sheet.spaces.map(({ id }) => id) })),
      selectionPanel(editor),
    ],
    tap: (editor, at) => toggle(editor, editor.spaceAt(at, NEAR_PIXELS)),
    grab: (editor, at) =>
      editor.selectedIds.includes(editor.spaceAt(at, HIT_PIXELS)?.id ?? "")
        ? dragSelection(editor, at)
        : lasso(editor, at),
    overlay: ({ selectionBox }) => selectionBox && svg("path", { class: "guide", d: polygon(selectionBox) }),
  },
  Erase: {
    glyph: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
    hint: "Tap a space or a link to delete it.",
    tap(editor, at) {
      const { sheet } = editor;
      const link = editor.spaceAt(at, 0) ? null : linkNear(sheet, at, editor.canvas.pixels(HIT_PIXELS));
      const spot = link ? null : editor.spaceAt(at, HIT_PIXELS);
      sheet.links = sheet.links.filter((each) => each !== link);
      if (spot) removeSpaces(sheet, [spot.id]);
    },
  },
  Hexes: {
    glyph: "M12 2l9 5v10l-9 5-9-5V7Z",
    hint: "Drag 1 to the middle of the top left hex, and 2 to the middle of the bottom right one.",
    panel: gridPanel,
    grab: (editor, at) =>
      dragHandle([editor.grid.first, editor.grid.last], at, editor.canvas.pixels(40), () => editor.draw()),
    overlay: ({ grid, canvas }) => [
      svg("path", { class: "guide", d: hexes(grid).reduce((d, { corners }) => d + polygon(corners), "") }),
      [grid.first, grid.last].map((at, index) => handle(at, index, canvas.pixels(1))),
    ],
  },
};

/** Tapping the last space again ends the chain. @param {BoardEditor} editor @param {Spot | null} spot */
function continueChain(editor, spot) {
  editor.selectedIds = spot && !editor.selectedIds.includes(spot.id) ? [spot.id] : [];
}

/** @param {BoardEditor} editor */
function newChainButton(editor) {
  return button("Start somewhere else", () => editor.set({ selectedIds: [] }), {
    disabled: !editor.selectedIds.length,
  });
}

/** A tap on nothing clears the selection. @param {BoardEditor} editor @param {Spot | null} spot */
function toggle(editor, spot) {
  const others = editor.selectedIds.filter((id) => id !== spot?.id);
  if (!spot) editor.selectedIds = [];
  else editor.selectedIds = others.length < editor.selectedIds.length ? others : [...others, spot.id];
}

/** @param {BoardEditor} editor @param {Point} at @returns {Drag | null} */
function dragSelection(editor, at) {
  const held = editor.spaceAt(at, HIT_PIXELS);
  if (!held) return null;
  if (!editor.selectedIds.includes(held.id)) editor.selectedIds = [held.id];
  const starts = editor.selection.map((spot) => ({ spot, x: spot.x - at.x, y: spot.y - at.y }));
  return {
    move(to) {
      for (const { spot, x, y } of starts)
        Object.assign(spot, clampToSheet(editor.sheet, { x: x + to.x, y: y + to.y }));
    },
    end: (finished) => (finished ? editor.draft.commit() : editor.draft.revert()),
  };
}

/** @param {BoardEditor} editor @param {Point} from @returns {Drag} */
function lasso(editor, from) {
  return {
    move(to) {
      editor.selectionBox = [from, { x: to.x, y: from.y }, to, { x: from.x, y: to.y }];
      editor.selectedIds = editor.sheet.spaces
        .filter(({ x, y }) => (x - from.x) * (x - to.x) <= 0 && (y - from.y) * (y - to.y) <= 0)
        .map(({ id }) => id);
    },
    end: () => editor.set({ selectionBox: null }),
  };
}

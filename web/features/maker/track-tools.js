// The tools that lay a track, mend it and join its spaces with jumps.
/** @import { Spot } from "../../content/boards/types.js" */
/** @import { GameEditor } from "./editor.js" */
/** @import { Tool } from "./types.js" */
import { dragHandle, handle } from "../../content/boards/canvas.js";
import { addSpace, clampToSheet, removeSpaces } from "../../content/boards/edits.js";
import { photoButton, sizeFields } from "../../content/boards/sheets.js";
import { TOOLS } from "../../content/boards/tools.js";
import { button, checkbox, selectField } from "../../content/boards/widgets.js";
import { h, svg } from "../../lib/dom.js";
import { choicesFrom, editButton, fieldsOf, folded, hint, pairs } from "./fields.js";
import { isJump } from "./files.js";
import { boxOf, CORNERS, layTrack, SHAPES } from "./layouts.js";
import { jumpArrow, radiusOf } from "./picture.js";

/** @type {Record<string, string>} */
const MENDING = {
  Move: "Drag a space to where it belongs. Pinch to zoom.",
  Add: "Tap to add a space after the marked one. Tap a space to carry on from there.",
  Link: "Tap one space, then another, to link them. The same link again removes it.",
  Erase: "Tap a space to delete it. The track closes up behind it.",
};
const DEFAULT_JUMPS = {
  ladder: { label: "Ladder", text: "{player} climbs to {space}.", look: "ladder" },
  slide: { label: "Slide", text: "{player} slides back to {space}.", look: "serpent" },
};

/** @type {Tool} */
export const TRACK = {
  glyph: "M4 4h16v16H4ZM4 9.3h16M4 14.7h16M9.3 4v16M14.7 4v16",
  panel(editor) {
    const { draft, layout, sheet } = editor;
    const lay = () => layTrack(draft.values, layout);
    const shapes = Object.keys(SHAPES).map((shape) =>
      editButton(draft, shape, () => layTrack(draft.values, Object.assign(layout, { shape })), {
        "aria-pressed": shape === layout.shape,
      }),
    );
    const field = fieldsOf(draft, layout, lay);
    const count = field.number("Spaces", "count", [4, 300]);
    /** @type {Record<string, HTMLElement[]>} */
    const sizes = {
      Grid: [field.number("Across", "columns", [2, 30]), field.number("Down", "rows", [2, 30])],
      Spiral: [count, field.number("Times round", "turns", [1, 8], 1, 0.1)],
      Ring: [count, field.tick("With corners", "square")],
      Wheel: [
        field.number("Spokes", "spokes", [2, 12]),
        field.number("Spaces between spokes", "between", [1, 12]),
        field.number("Spaces on a spoke", "along", [0, 12]),
      ],
    };
    const corners = Object.keys(CORNERS).map((name) => /** @type {[string, string]} */ ([name, name]));
    return [
      h("div", { class: "choices", role: "group", "aria-label": "Shape of the track" }, shapes),
      layout.shape
        ? [
            pairs(sizes[layout.shape]),
            field.pick("Space 1 is at the", "corner", corners),
            layout.shape === "Grid"
              ? field.tick("Rows go back and forth", "zigzag")
              : field.tick("Go the other way round", "reversed"),
            hint("Drag the two handles to fit the track to the picture."),
          ]
        : hint("Pick a shape, and a numbered track is laid. For any other shape, use Spaces."),
      folded(
        "photo",
        "Photo and size",
        photoButton(editor),
        sheet.photo && editButton(draft, "Remove the photo", () => Object.assign(sheet, { photo: "" })),
        draft.values.art && editButton(draft, "Remove the artwork", () => delete draft.values.art),
        sizeFields(editor),
      ),
    ];
  },
  grab(editor, at) {
    const { draft, layout, sheet, canvas } = editor;
    const [corners, before] = [handlesOf(editor), layout.box];
    const drag = dragHandle(corners, at, canvas.pixels(36), () => {});
    return (
      drag && {
        move(to) {
          drag.move(to);
          const inside = corners.map((corner) => clampToSheet(sheet, corner));
          layout.box = inside.map(({ x, y }) => ({ x: x / sheet.width, y: y / sheet.height }));
          layTrack(draft.values, layout);
        },
        end(finished) {
          if (!finished) layout.box = before;
          editor.endDrag(finished);
        },
      }
    );
  },
  overlay: (editor) => handlesOf(editor).map((at, index) => handle(at, index, editor.canvas.pixels(0.8))),
};

/** @type {Tool} */
export const SPACES = {
  glyph: TOOLS.Move.glyph,
  panel: (editor) => [
    h(
      "div",
      { class: "choices" },
      Object.keys(MENDING).map((mending) =>
        button(mending, () => editor.set({ mending, chosen: "" }), {
          "aria-pressed": mending === editor.mending,
        }),
      ),
    ),
    hint(MENDING[editor.mending]),
    ["Add", "Link"].includes(editor.mending) &&
      checkbox("Pawns may go both ways", editor.twoWay, (twoWay) => editor.set({ twoWay })),
  ],
  tap(editor, at) {
    const { sheet, mending, chosen, files } = editor;
    const kind = editor.twoWay ? "two-way" : "";
    const spot = editor.spaceAt(at, mending === "Add" ? 0 : undefined);
    const from = sheet.spaces.find(({ id }) => id === chosen);
    if (mending === "Add" && !spot) {
      const last = from ?? sheet.spaces.at(-1);
      const number = Math.max(0, ...sheet.spaces.map(({ id }) => Number(id) || 0)) + 1;
      const { id } = addSpace(sheet, at, { kind: "plain" }, `${number}`);
      if (last) sheet.links.push({ a: last.id, b: id, kind });
      if (last && files.game.goal?.spaces?.includes(last.id)) files.game.goal.spaces = [id];
      editor.chosen = id;
    } else if (mending === "Link" && from && spot) {
      const ends = [from.id, spot.id];
      const old = sheet.links.find((link) => !isJump(link) && ends.includes(link.a) && ends.includes(link.b));
      sheet.links = sheet.links.filter((link) => link !== old);
      const same = old && (old.kind ?? "") === kind && (kind || old.a === from.id);
      if (!same && from !== spot) sheet.links.push({ a: from.id, b: spot.id, kind });
      editor.chosen = "";
    } else if (mending === "Erase" && spot) erase(editor, spot);
    else editor.chosen = spot?.id ?? "";
  },
  grab(editor, at) {
    const spot = editor.mending === "Move" && editor.spaceAt(at, 10);
    if (!spot) return null;
    return {
      move: (to) => Object.assign(spot, clampToSheet(editor.sheet, to)),
      end: (finished) => editor.endDrag(finished),
    };
  },
};

/** @type {Tool} */
export const JUMP = {
  glyph: "M4 19C5 6 15 4 19 14M20 8l-1 6-6-1",
  panel(editor) {
    const { draft, sheet, chosen, jumpKind, files } = editor;
    /** @type {[string, string][]} */
    const kinds = [
      ["", "Ladders and slides"],
      ...choicesFrom({ jump: { label: "An arrow" }, ...files.game.jumps }, "label"),
    ];
    const jump = sheet.links.find((link) => isJump(link) && link.a === chosen);
    const remove = () => {
      sheet.links = sheet.links.filter((link) => link !== jump);
      editor.chosen = "";
    };
    return [
      hint(
        chosen
          ? `Now tap where a pawn on ${chosen} should go.`
          : "Drag from where a pawn lands to where it ends up. To remove a jump, tap its first space.",
      ),
      jump && editButton(draft, `Remove the jump from ${jump.a} to ${jump.b}`, remove, { class: "danger" }),
      selectField("New jumps are", kinds, jumpKind, (kind) => editor.set({ jumpKind: kind })),
    ];
  },
  tap(editor, at) {
    const [from, to] = [editor.sheet.spaces.find(({ id }) => id === editor.chosen), editor.spaceAt(at)];
    if (from && to) addJump(editor, from, to);
    editor.chosen = from ? "" : (to?.id ?? "");
  },
  grab(editor, at) {
    const from = editor.spaceAt(at);
    if (!from) return null;
    let tip = at;
    return {
      move(to) {
        tip = to;
        editor.dragged = [from, editor.spaceAt(to) ?? to];
      },
      end(finished) {
        const to = editor.spaceAt(tip);
        if (to) addJump(editor, from, to);
        Object.assign(editor, { dragged: null, chosen: "" });
        editor.endDrag(finished);
      },
    };
  },
  overlay: ({ dragged, sheet }) =>
    dragged && svg("g", { class: "links jumps" }, jumpArrow(dragged[0], dragged[1], radiusOf(sheet))),
};

/** @param {GameEditor} editor */
function handlesOf({ layout, sheet }) {
  return layout.shape ? boxOf(layout).map(({ x, y }) => ({ x: x * sheet.width, y: y * sheet.height })) : [];
}

/** It replaces any jump from the same space. @param {GameEditor} editor @param {Spot} from @param {Spot} to */
function addJump({ sheet, files, jumpKind }, from, to) {
  if (from === to) return;
  const usual = sheet.spaces.indexOf(to) > sheet.spaces.indexOf(from) ? "ladder" : "slide";
  if (!jumpKind) files.game.jumps[usual] ??= { ...DEFAULT_JUMPS[usual] };
  const others = sheet.links.filter((link) => !isJump(link) || link.a !== from.id);
  sheet.links = [...others, { a: from.id, b: to.id, kind: jumpKind || usual }];
}

/** @param {GameEditor} editor @param {Spot} spot */
function erase({ sheet, files: { game } }, { id }) {
  const steps = sheet.links.filter((link) => !isJump(link));
  const [into, onward] = [steps.filter(({ b }) => b === id), steps.filter(({ a }) => a === id)];
  removeSpaces(sheet, [id]);
  if (into.length === 1 && onward.length === 1 && into[0].a !== onward[0].b)
    sheet.links.push({ ...into[0], b: onward[0].b });
  if (game.movement.start === id && onward.length) game.movement.start = onward[0].b;
  if (game.goal?.spaces?.join() === id && into.length) game.goal.spaces = [into[0].a];
}

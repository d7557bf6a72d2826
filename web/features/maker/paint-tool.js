// Painting spaces with what happens on them.
/** @import { Point } from "../../lib/types.js" */
/** @import { GameEditor } from "./editor.js" */
/** @import { Tool } from "./types.js" */
import { TOOLS } from "../../content/boards/tools.js";
import { humanize } from "../../content/boards/widgets.js";
import { h, svg } from "../../lib/dom.js";
import { colour } from "../../lib/seats.js";
import { effectList, newEffect } from "./effects.js";
import { editButton, fieldsOf, folded, hint, pairs } from "./fields.js";
import { COLOURS, freeKey } from "./files.js";

/** Kinds that a game gets the first time one is picked: label, colour, icon, effect and its settings.
 * @type {Record<string, [string, string, string, string, object?]>} */
const READY_KINDS = {
  again: ["Roll again", "green", "die", "roll-again"],
  miss: ["Miss a turn", "red", "hourglass", "miss"],
  forward: ["Leap ahead", "blue", "forward", "move"],
  back: ["Fall back", "orange", "back", "move", { by: -3 }],
  restart: ["Back to the start", "pink", "house", "go"],
  treasure: ["Treasure", "yellow", "coin", "gain"],
  card: ["Draw a card", "purple", "card", "draw"],
  question: ["Question", "white", "question", "ask"],
};

/** @type {Tool} */
export const PAINT = {
  glyph: TOOLS.Paint.glyph,
  panel(editor) {
    const { draft, files, brush } = editor;
    const { kinds } = files.game;
    const faces = files.game.dice.flatMap((/** @type {{faces: unknown[]}} */ die) => die.faces);
    const onDice = COLOURS.filter((name) => faces.includes(name));
    const pick = (/** @type {string} */ id) => {
      if (id in READY_KINDS && !kinds[id]) {
        const [label, tint, icon, effect, more] = READY_KINDS[id];
        kinds[id] = { label, colour: tint, icon, land: [newEffect(files, effect, more)] };
      }
      if (onDice.includes(id)) kinds[id] ??= { colour: id };
      editor.brush = id;
    };
    const swatches = [
      ...new Set(["plain", ...onDice, ...Object.keys(READY_KINDS), ...Object.keys(kinds)]),
    ].map((id) => {
      const [label, tint] = kinds[id]
        ? [kinds[id].label, kinds[id].colour]
        : (READY_KINDS[id] ?? [id, onDice.includes(id) ? id : ""]);
      const dot = svg("circle", { r: 9, fill: tint ? colour(tint) : "none", stroke: "currentColor" });
      const face = [
        svg("svg", { viewBox: "-10 -10 20 20", "aria-hidden": true }, dot),
        humanize(label || id),
      ];
      return editButton(draft, face, () => pick(id), { key: id, "aria-pressed": id === brush });
    });
    const invent = () => {
      editor.brush = freeKey("kind", kinds);
      kinds[editor.brush] = { label: "My own space", colour: "blue", icon: "star" };
    };
    return [
      hint("Pick what happens, then tap or drag over spaces."),
      h("div", { class: "kinds" }, swatches, editButton(draft, "Something else", invent)),
      kinds[brush] && kindForm(editor),
    ];
  },
  tap: paint,
  grab(editor, at) {
    if (!paint(editor, at)) return null;
    return { move: (to) => paint(editor, to), end: (finished) => editor.endDrag(finished) };
  },
};

/** @param {GameEditor} editor @param {Point} at */
function paint(editor, at) {
  const spot = editor.spaceAt(at);
  // An undo may have taken the brush's kind away.
  if (spot && (editor.brush === "plain" || editor.files.game.kinds[editor.brush])) spot.kind = editor.brush;
  return spot;
}

/** @param {GameEditor} editor */
function kindForm(editor) {
  const { draft, files, sheet, brush } = editor;
  const kind = files.game.kinds[brush];
  const field = fieldsOf(draft, kind);
  const colours = [...new Set([kind.colour ?? "", ...COLOURS])]
    .sort()
    .map((name) => /** @type {[string, string]} */ ([name, humanize(name) || "None"]));
  const remove = () => {
    delete files.game.kinds[brush];
    for (const spot of sheet.spaces) if (spot.kind === brush) spot.kind = "plain";
    editor.brush = "plain";
  };
  return h(
    "div",
    { key: brush, class: "stack" },
    pairs(field.text("Name", "label"), field.pick("Colour", "colour", colours)),
    effectList(draft, "When a pawn lands here", kind, "land"),
    folded(
      "more",
      "More about this kind of space",
      effectList(draft, "When a pawn passes", kind, "passing"),
      field.tick("Pawns are safe from each other here", "safe"),
      editButton(draft, "Delete this kind", remove, { class: "danger" }),
    ),
  );
}

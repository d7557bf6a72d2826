// How a seat is told from the others: by colour, shape and letter together.
/** @import { Seat, View } from "./types.js" */
import { svg } from "./dom.js";

const NAMED_COLOURS = new Set(["red", "green", "purple", "blue", "yellow", "orange", "pink", "white"]);

// Each fits a circle of radius 11.
const SHAPES = [
  "M0-10a10 10 0 1 0 .01 0Z",
  "M-6-9H6l3 3V6L6 9H-6l-3-3V-6Z",
  "M0-12 12 0 0 12-12 0Z",
  "M0-12 11-3.5 7 9.5H-7L-11-3.5Z",
  "M-10-9H10V3L0 12-10 3Z",
  "M-6-10H6L11.5 0 6 10H-6L-11.5 0Z",
  "M0-12 10-3V9H-10V-3Z",
  "M-10-9H10L7 0 10 9H-10L-7 0Z",
];

/** A CSS colour for one of the engine's named colours. Any other is passed through. @param {string} name */
export function colour(name) {
  return NAMED_COLOURS.has(name) ? `var(--${name})` : name;
}

/** SVG path data. @param {number} seat */
export function shapeOf(seat) {
  return SHAPES[seat % SHAPES.length];
}

/** Seats that were given no name are told apart by their numbers, as P1 and P2. @param {string} name */
export function initial(name) {
  return ([...name][0] ?? "").toUpperCase() + (/^(?:Player|Guest) (\d)$/.exec(name)?.[1] ?? "");
}

/** @typedef {Pick<Seat, "seat" | "name" | "colour">} Owner */

/** A seat's piece, centred on the origin. @param {Owner} seat @param {string} [mark] */
export function piece(seat, mark = "") {
  const letters = mark || initial(seat.name);
  return svg(
    "g",
    { class: "piece", style: { color: colour(seat.colour) } },
    svg("path", { d: shapeOf(seat.seat) }),
    svg("text", { "font-size": [...letters].length > 1 ? 10 : 13 }, letters),
  );
}

/** The same piece, to sit in a line of text. @param {Owner} seat @param {string} [mark] */
export function badge(seat, mark) {
  return svg("svg", { class: "badge", viewBox: "-13 -13 26 26", "aria-hidden": true }, piece(seat, mark));
}

/** @param {View} view @param {string} id */
export function findPawn(view, id) {
  for (const seat of view.seats) {
    const pawn = seat.pawns.find((each) => each.id === id);
    if (pawn) return { ...pawn, seat };
  }
  return null;
}

/** @param {Seat} seat */
export function describeController(seat) {
  if (seat.bot) return `${seat.skill} bot`;
  return seat.phone ? "on a phone" : "at the table screen";
}

// A sheet as the editor draws it, from the game's legend alone.
/** @import { Point } from "../../lib/types.js" */
/** @import { Brush, Legend, Sheet, Spot } from "./types.js" */

import { svg } from "../../lib/dom.js";
import { colour } from "../../lib/seats.js";
import { distance } from "../../table/board/gestures.js";
import { pointTowards } from "./canvas.js";
import { drawnLinks } from "./edits.js";

const LINK_COLOURS = ["var(--amber)", "var(--purple)", "var(--signal)", "var(--green)"];
const LINK_DASHES = ["none", "7 4", "2 4", "8 3 2 3"];
// Traits are spelled out once a space is this many pixels in radius.
const MIN_CAPTION_PIXELS = 12;
const MAX_RADIUS_PIXELS = 18;

/** @typedef {{chosen: string[], faulty: Set<string>, pointed: string[]}} Marks */

/** A radius that leaves room between neighbours. @param {Sheet} sheet @param {number} pixel */
export function spaceRadius(sheet, pixel) {
  const lengths = drawnLinks(sheet).map(({ from, to }) => distance(from, to));
  const usual = lengths.sort((a, b) => a - b)[Math.floor(lengths.length / 3)] ?? Infinity;
  const radius = Math.min(usual * 0.3, Math.max(sheet.width, sheet.height) / 42);
  return Math.min(MAX_RADIUS_PIXELS * pixel, Math.max(3 * pixel, radius));
}

/** @param {Point[]} points */
export function polygon(points) {
  return `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}Z`;
}

/** @param {Sheet} sheet @param {Legend} legend @param {Marks} marks @param {number} pixel */
export function sheetPicture(sheet, legend, marks, pixel) {
  const { width, height, photo } = sheet;
  const radius = spaceRadius(sheet, pixel);
  const outline = sheet.outline?.length ? polygon(sheet.outline.map(([x, y]) => ({ x, y }))) : "";
  const spaces = sheet.spaces.map((spot) =>
    svg(
      "g",
      {
        key: spot.id,
        "data-space": spot.id,
        transform: `translate(${spot.x} ${spot.y}) scale(${radius / 10})`,
      },
      marks.faulty.has(spot.id) &&
        svg("circle", { class: `fault ${marks.pointed.includes(spot.id) ? "pointed" : ""}`, r: 15 }),
      marks.chosen.includes(spot.id) && svg("circle", { class: "chosen", r: 14 }),
      photo ? ring(spot, legend, radius / pixel >= 5) : token(spot, legend, radius / pixel >= 5),
      radius / pixel >= MIN_CAPTION_PIXELS && captions(spot, radius >= MAX_RADIUS_PIXELS * pixel ? 2 : 1),
    ),
  );
  const named = [marks.chosen, marks.pointed].flatMap((ids) => (ids.length <= 3 ? ids : []));
  const names = sheet.spaces
    .filter(({ id }) => named.includes(id))
    .map(({ id, x, y }) =>
      svg(
        "text",
        { class: "name", transform: `translate(${x} ${y - radius * 1.5}) scale(${pixel})`, y: -8 },
        id,
      ),
    );
  return [
    svg("rect", { class: "card", width, height }),
    photo && svg("image", { href: `/api/photos/${photo}`, width, height, preserveAspectRatio: "none" }),
    outline && svg("path", { class: "offcut", d: `M0 0H${width}V${height}H0Z${outline}` }),
    svg("g", { class: "links" }, links(sheet, legend, radius)),
    svg("g", { class: "spaces" }, spaces),
    svg("g", { class: "names" }, names),
  ];
}

/** A space of radius 10: its kind's colour and letters, ringed by any trait that names a colour.
 * @param {Brush} spot @param {Legend} legend */
export function token({ kind, traits = {} }, legend, lettered = true) {
  const entry = legend.spaces.find(({ id }) => id === kind);
  const rim = traitColour({ kind, traits }, legend);
  // The first kind is the commonest, and goes unlettered so that the others stand out.
  const alike = legend.spaces.slice(1).filter(({ id }) => id[0] === kind[0]).length > 1;
  const letters = entry ? kind.charAt(0).toUpperCase() + kind.slice(1, alike ? 2 : 1) : "?";
  return [
    svg("circle", { class: "space", r: 10, fill: colour(rim ?? entry?.colour ?? "white") }),
    rim && svg("circle", { class: "core", r: 6.8, fill: colour(entry?.colour ?? "white") }),
    lettered && entry !== legend.spaces[0] && svg("text", { class: "letters" }, letters),
  ];
}

/** Over a photo a space is hollow, so that what it traces can be seen. A small token on its rim gives its kind.
 * @param {Spot} spot @param {Legend} legend @param {boolean} lettered */
function ring(spot, legend, lettered) {
  const entry = legend.spaces.find(({ id }) => id === spot.kind);
  return [
    svg("circle", { class: "ring under", r: 10 }),
    svg("circle", {
      class: "ring",
      r: 10,
      stroke: colour(traitColour(spot, legend) ?? entry?.colour ?? "white"),
    }),
    entry !== legend.spaces[0] &&
      svg("g", { class: "kind", transform: "translate(10 -10) scale(0.6)" }, token(spot, legend, lettered)),
  ];
}

/** @param {Brush} spot @param {Legend} legend */
function traitColour({ kind, traits = {} }, legend) {
  const entry = legend.spaces.find(({ id }) => id === kind);
  return entry?.traits.map(({ id }) => traits[id]).find((value) => value && colour(value) !== value);
}

/** Colours come last, as the ring shows one.
 * @param {Spot} spot @param {number} most */
function captions({ traits = {} }, most) {
  const values = Object.values(traits);
  const words = values.filter((value) => colour(value) === value);
  const lines = [...words, ...values.filter((value) => !words.includes(value))];
  return lines
    .slice(0, most)
    .map((value, line) => svg("text", { class: "caption", y: 15 + 7 * line }, value.slice(0, 9)));
}

/** Each kind has its own dashes as well as its own colour.
 * @param {Sheet} sheet @param {Legend} legend @param {number} radius */
function links(sheet, legend, radius) {
  const kinds = Object.keys(legend.links);
  /** @type {Map<number, string>} */
  const paths = new Map();
  for (const { link, from, to } of drawnLinks(sheet)) {
    const index = kinds.indexOf(link.kind ?? "");
    // A link stops at the rim of a hollow space.
    const [start, end] = [pointTowards(from, to, radius), pointTowards(to, from, radius)];
    const line = `M${start.x} ${start.y}L${end.x} ${end.y}${legend.one_way ? arrow(from, to, radius * 0.4) : ""}`;
    paths.set(index, (paths.get(index) ?? "") + line);
  }
  return [...paths].map(([index, d]) => [
    svg("path", { class: "shade", d }),
    svg("path", {
      d,
      stroke: LINK_COLOURS[index % 4] ?? "var(--bad)",
      "stroke-dasharray": LINK_DASHES[index % 4],
    }),
  ]);
}

/** @param {Point} from @param {Point} to @param {number} size */
export function arrow(from, to, size) {
  const share = size / (distance(from, to) || 1);
  const [dx, dy] = [(to.x - from.x) * share, (to.y - from.y) * share];
  const [x, y] = [(from.x + to.x + dx) / 2, (from.y + to.y + dy) / 2];
  return `M${x - dx - dy} ${y - dy + dx}L${x} ${y}L${x - dx + dy} ${y - dy - dx}`;
}

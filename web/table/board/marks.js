// Each cue has its own outline as well as its own colour. Marks are drawn around a space of radius 10.
/** @import { Space } from "../../lib/types.js" */
import { svg } from "../../lib/dom.js";
import { colour } from "../../lib/seats.js";

/** @param {number} radius */
const ring = (radius) =>
  `M${-radius} 0a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0Z`;

/** @type {Record<string, string>} */
const MARKS = {
  owned: ring(11),
  turn: "M-14-7v-7h7M7-14h7v7M14 7v7H7M-7 14h-7V7",
  suspense: `${ring(12)}${ring(17)}`,
  path: ring(2.2),
  stop: ring(11.5),
  new: `${ring(11.5)}M0-17v9M0 17V8M-17 0h9M17 0H8`,
  capture: `${ring(11.5)}M-13-13l7 7M13-13 6-6M-13 13l7-7M13 13 6 6`,
  home: "M-12 12V-5L0-16 12-5v17Z",
  cursor: "M0-19 19 0 0 19-19 0Z",
  belongs: `${ring(11.5)}M0-27v11M-5-21l5 5 5-5`,
  call: `${ring(11.5)}M-15-11a19 19 0 0 0 0 22M15-11a19 19 0 0 1 0 22`,
  misplaced: "M0-19 18 13H-18Z",
  right: "M-9 1l6 7 13-16",
  wrong: "M-9-9 9 9M9-9-9 9",
  warp: `${ring(6)}${ring(12)}`,
  danger: "M-12-12h24v24h-24ZM0-7v8M0 6v.1",
  produce: "M-8 0l8-8 8 8M-8 9l8-8 8 8",
  gain: "M0-10v20M-10 0h20",
};

/** The colours of the log's passing cues. @type {Record<string, string>} */
export const FLASHES = {
  right: "green",
  wrong: "red",
  warp: "blue",
  danger: "red",
  produce: "yellow",
  gain: "yellow",
};

/** @param {Space} space @param {number} least the smallest radius that can still be seen */
export function spaceTransform(space, least) {
  return `translate(${space.x} ${space.y}) scale(${(Math.max(space.radius, least) / 10).toFixed(3)})`;
}

/** @param {string} meaning @param {string} tint @param {Space} space @param {number} least */
export function mark(meaning, tint, space, least) {
  const d = MARKS[meaning] ?? MARKS.stop;
  const props = { key: space.id, class: `mark ${meaning}`, "data-space": space.id };
  return svg(
    "g",
    { ...props, transform: spaceTransform(space, least), style: { color: colour(tint) } },
    svg("path", { class: "shade", d }),
    svg("path", { class: "line", d }),
  );
}

/** The number that a space has in the list of options.
 * @param {number} number @param {Space} space @param {number} least */
export function numeral(number, space, least) {
  const reach = Math.max(space.radius, least) * 0.95;
  const transform = `translate(${space.x + reach} ${space.y - reach}) scale(${least / 7})`;
  return svg("g", { class: "numeral", transform }, svg("circle", { r: 8 }), svg("text", null, number));
}

/** @param {number} seconds @param {Space} space @param {number} least */
export function countdown(seconds, space, least) {
  const dial = svg("circle", { r: 16, pathLength: 1, style: { "animation-duration": `${seconds}s` } });
  return svg(
    "g",
    { key: space.id, class: "countdown", keep: true, transform: spaceTransform(space, least) },
    dial,
  );
}

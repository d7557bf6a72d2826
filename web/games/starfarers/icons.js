// The small pictures for resources and parts. The resources match those on the board's planets.
import { h, svg } from "../../lib/dom.js";

export const RESOURCES = ["ore", "fuel", "carbon", "food", "goods"];

/** Each fits a square from -10 to 10. @type {Record<string, string>} */
export const OUTLINES = {
  ore: "M-10 8-3-8 1 1 5-4 10 8Z",
  fuel: "M4-10-7 2H-1L-4 10 7-2H1Z",
  carbon: "M-5-8H5L10-2 0 10-10-2Z",
  food: "M-10 10-7 4V-3L0-8 9-9 8 0 3 7H-4Z",
  goods: "M-9 0H-4V-8H4V0H9V8H-9Z",
  booster: "M0-10 8-1 0-4-8-1ZM0 0 8 9 0 6-8 9Z",
  cannon: "M-9 9V3H-6L6-9 10-5 0 5V9Z",
  freight: "M0-9a9 9 0 1 0 .01 0ZM0-4.5a4.5 4.5 0 1 1-.01 0Z",
  fame: "M0-10 3-3.5 10-3 4.5 2 6 9 0 5-6 9-4.5 2-10-3-3-3.5Z",
  cards: "M-9-5H-5V6H3V10H-9ZM-3-10H9V4H-3Z",
};

/** @param {string} name @param {string} [label] for screen readers, where no word stands beside it */
export function pieceIcon(name, label) {
  const described = label ? { role: "img", "aria-label": label } : { "aria-hidden": true };
  const props = { class: `starfarers-emblem starfarers-${name}`, viewBox: "-11 -11 22 22", ...described };
  return svg("svg", props, svg("path", { d: OUTLINES[name] }));
}

/** Such as "2 ore", each with its icon. @param {Record<string, number | string>} cards */
export function chips(cards) {
  const all = Object.entries(cards).map(([resource, count]) =>
    h("span", { class: "starfarers-chip" }, pieceIcon(resource), `${count} ${resource} `),
  );
  return all.length ? all : "nothing";
}

/** @param {string | number} colour */
export function ball(colour) {
  return h("span", { class: "starfarers-ball", style: { "--ball": `var(--${colour}, ${colour})` } }, colour);
}

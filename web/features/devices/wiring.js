/** @import { Connection } from "./types.js" */
import { h, svg } from "../../lib/dom.js";

const PINS = 40;
const PITCH = 20;

/** The Pi's header with the pins in use marked, and a row for each wire. @param {Connection[]} wires */
export function wiringGuide(wires) {
  if (!wires.length) return null;
  const rows = wires.map(({ terminal, to, position }) =>
    h(
      "tr",
      null,
      h("td", null, terminal),
      h("td", null, position && h("b", null, `Pin ${position}`), h("small", null, to)),
    ),
  );
  const heading = h("tr", null, h("th", null, "Wire this"), h("th", null, "to this"));
  return [
    h(
      "p",
      { class: "aside" },
      "Switch the Pi off while you wire it. Pin 1 is at the end with the SD card, in the inner row.",
    ),
    header(new Set(wires.map(({ position }) => position))),
    h("table", { class: "wires" }, h("thead", null, heading), h("tbody", null, rows)),
  ];
}

/** Seen from above, with the even pins along the board's edge. @param {Set<number | null>} used */
function header(used) {
  const pins = Array.from({ length: PINS }, (_, place) => {
    const [position, isOuter] = [place + 1, place % 2 === 1];
    const x = PITCH * (Math.floor(place / 2) + 0.5);
    const named = used.has(position) || position === 1;
    return [
      svg("circle", { cx: x, cy: isOuter ? 30 : 50, r: 7, class: used.has(position) ? "used" : "" }),
      named && svg("text", { x, y: isOuter ? 15 : 76 }, position),
    ];
  });
  const label = "The Pi's header, with the pins of the table below marked";
  return svg(
    "svg",
    { class: "header-pins", viewBox: `0 0 ${(PINS / 2) * PITCH} 80`, role: "img", "aria-label": label },
    pins,
  );
}

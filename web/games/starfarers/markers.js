// Number tokens, colonies, spaceports and trading posts, laid on the board.
/** @import { Seat, Space } from "../../lib/types.js" */
/** @import { Context } from "./types.js" */
import { svg } from "../../lib/dom.js";
import { piece } from "../../lib/seats.js";
import { OUTLINES } from "./icons.js";

/** @type {Record<string, string>} */
const WON_WITH = { lair: "cannon", ice: "freight", artifact: "booster" };

/** @param {Context} context */
export function markers({ view, mine, spaces }) {
  const { tokens, fleets, blocked } = view.public;
  const seen = mine?.tokens ?? {};
  /** @param {string} id @param {(space: Space) => Node} draw */
  const on = (id, draw) => {
    const space = spaces.get(id);
    return space && draw(space);
  };
  return [
    Object.entries(tokens).map(([id, face]) => on(id, (space) => token(space, face || seen[id], !face))),
    blocked.map((id) => on(id, blocker)),
    fleets.map(({ colonies, ports, posts }, seat) =>
      [...colonies, ...posts].map((id) =>
        on(id, (space) => settlement(space, view.seats[seat], ports.includes(id))),
      ),
    ),
  ];
}

/** @param {Space} space @param {number} radius what 10 units should measure @param {number} [drop] */
function placed(space, radius, drop = 0) {
  return { key: space.id, transform: `translate(${space.x} ${space.y + drop}) scale(${radius / 10})` };
}

/** @param {Space} space @param {string | undefined} face @param {boolean} down */
function token(space, face, down) {
  const [number, strength] = (face || "?").split(" ");
  const hot = number === "6" || number === "8";
  const look = strength ? "hazard" : down ? (face ? "seen" : "down") : hot ? "hot" : "";
  const said = down ? (face ? `${face}, which only you have seen` : "face down") : face;
  return svg(
    "g",
    { ...placed(space, space.radius * 0.68, space.radius * 0.3), class: `starfarers-token ${look}` },
    svg("title", null, `${space.label}: ${said}`),
    svg("circle", { r: 10 }),
    strength
      ? [
          svg("path", { d: OUTLINES[WON_WITH[number]], transform: "translate(0 -5.2) scale(.36)" }),
          svg("text", { y: 3.6, "font-size": 11.5 }, strength),
        ]
      : svg("text", { "font-size": [15, 15, 13.5, 9, 8][number.length] ?? 6.5 }, number),
  );
}

/** @param {Space} space @param {Seat} seat @param {boolean} port */
function settlement(space, seat, port) {
  return svg(
    "g",
    { ...placed(space, space.radius * 0.85), class: "starfarers-settlement", "data-owner": seat.seat },
    port && svg("circle", { r: 15, style: { stroke: `var(--${seat.colour})` } }),
    piece(seat),
  );
}

/** @param {Space} space */
function blocker(space) {
  return svg(
    "g",
    { ...placed(space, space.radius * 0.85), class: "starfarers-blocker" },
    svg("title", null, "Blocked by the spare colour"),
    svg("circle", { r: 10 }),
    svg("path", { d: "M-5-5 5 5M5-5-5 5" }),
  );
}

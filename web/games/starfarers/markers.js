// Number tokens, colonies, spaceports and trading posts, laid on the board.
/** @import { Child, Seat, Space } from "../../lib/types.js" */
/** @import { Context } from "./types.js" */
import { svg } from "../../lib/dom.js";
import { piece } from "../../lib/seats.js";
import { OUTLINES } from "./icons.js";

/** @type {Record<string, string>} */
const WON_WITH = { lair: "cannon", ice: "freight", artifact: "booster" };

/** @param {Context} context */
export function markers({ view, mine, spaces, remember }) {
  const { tokens, fleets, blocked } = view.public;
  const seen = mine?.tokens ?? {};
  // There are about eighty, and few of them change in a turn.
  const drawn = remember("markers", /** @type {Map<string, Node>} */ (new Map()));
  /** @param {string} id @param {unknown[]} look all else that its picture depends on
   * @param {(space: Space) => Child} draw */
  const on = (id, look, draw) => {
    const [space, key] = [spaces.get(id), [id, ...look].join()];
    if (space && !drawn.has(key)) drawn.set(key, svg("g", { key }, draw(space)));
    return drawn.get(key);
  };
  return [
    Object.entries(tokens).map(([id, face]) =>
      on(id, [face, seen[id]], (space) => token(space, face || seen[id], !face)),
    ),
    blocked.map((id) => on(id, [], blocker)),
    fleets.map(({ colonies, ports, posts }, seat) =>
      [...colonies, ...posts].map((id) => {
        const [owner, port] = [view.seats[seat], ports.includes(id)];
        return on(id, [seat, owner.name, port], (space) => settlement(space, owner, port));
      }),
    ),
  ];
}

/** @param {Space} space @param {number} radius what 10 units should measure @param {number} [drop] */
function placed(space, radius, drop = 0) {
  return { transform: `translate(${space.x} ${space.y + drop}) scale(${radius / 10})` };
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

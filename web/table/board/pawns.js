/** @import { Point, Space, View } from "../../lib/types.js" */
import { render, svg } from "../../lib/dom.js";
import { prefersReducedMotion } from "../../lib/preferences.js";
import { findPawn, piece } from "../../lib/seats.js";

const STEP_MS = 170;
const MAX_WALK_MS = 1500;

/** The pawns on the board. One that has moved walks there, along its route if that is known. */
export class Pawns {
  layer = svg("g", { class: "pawns" });
  /** @type {Map<string, {space: string, at: Point}>} */
  #positions = new Map();
  /** The pawn in the hand. @type {{pawn: string, at: Point} | null} */
  held = null;

  clear() {
    this.#positions.clear();
    render(this.layer);
  }

  /**
   * @param {View} view @param {Record<string, string>} places @param {Map<string, Space>} spaces
   * @param {string[][]} routes any that a pawn may just have taken @param {number} least
   */
  draw(view, places, spaces, routes, least) {
    const before = this.#positions;
    this.#positions = new Map();
    const drawn = Object.entries(places).map(([id, place]) => {
      const pawn = findPawn(view, id);
      const space = spaces.get(place);
      if (!pawn || !space) return null;
      const company = Object.keys(places).filter((other) => places[other] === place);
      const radius =
        Math.max(least, Math.min(space.radius * 0.8, least * 1.8)) * (company.length > 1 ? 0.85 : 1);
      const at =
        this.held?.pawn === id
          ? this.held.at
          : positionOnSpace(space, company.indexOf(id), company.length, radius);
      this.#positions.set(id, { space: this.held?.pawn === id ? "" : place, at });
      const lifted = this.held?.pawn === id || view.sensed[id] === null;
      const props = { key: id, class: `pawn${lifted ? " lifted" : ""}`, "data-pawn": id, "data-at": place };
      return svg(
        "g",
        { ...props, style: { transform: translation(at) } },
        svg("title", null, `${pawn.seat.name}: ${pawn.label}, on ${space.label}`),
        svg(
          "g",
          { transform: `scale(${(radius / 10).toFixed(3)})` },
          svg("circle", { class: "shadow", r: 14 }),
          piece(pawn.seat, pawn.mark),
        ),
      );
    });
    render(this.layer, drawn);
    if (prefersReducedMotion()) return;
    for (const element of this.layer.children) {
      const id = element.getAttribute("data-pawn") ?? "";
      const [from, to] = [before.get(id), this.#positions.get(id)];
      if (!from?.space || !to?.space || from.space === to.space) continue;
      const route = routes.find((each) => each.at(-1) === to.space) ?? [];
      const steps = route.slice(0, -1).flatMap((step) => (step !== from.space && spaces.get(step)) || []);
      const frames = [from.at, ...steps, to.at].map((point) => ({ transform: translation(point) }));
      element.animate(frames, {
        duration: Math.min(MAX_WALK_MS, STEP_MS * frames.length),
        easing: "ease-in-out",
      });
    }
  }
}

/** Pawns that share a space stand in a ring.
 * @param {Space} space @param {number} index @param {number} count @param {number} radius */
function positionOnSpace(space, index, count, radius) {
  if (count === 1) return { x: space.x, y: space.y };
  const angle = Math.PI * (1 + (2 * index) / count + (count === 4 ? 0.25 : 0));
  const reach = (radius * 0.95) / Math.sin(Math.PI / count);
  return { x: space.x + reach * Math.cos(angle), y: space.y + reach * Math.sin(angle) };
}

/** @param {Point} point */
function translation({ x, y }) {
  return `translate(${x.toFixed(2)}px, ${y.toFixed(2)}px)`;
}

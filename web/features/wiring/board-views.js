/** @import { Board, Child, Space, View } from "../../lib/types.js" */
/** @import { State, Progress } from "./types.js" */

import { svg } from "../../lib/dom.js";
import { colour } from "../../lib/seats.js";
import { GameBoard } from "../../table/board/board.js";

/** A board with no game on it: only what the wizard marks. */
class BoardView {
  element = new GameBoard();
  /** @type {Board | null} */
  #loaded = null;
  /** @type {() => void} */
  #repaint = () => {};

  /** @param {(space: string) => void} tapped */
  constructor(tapped) {
    this.element.tapped = (space) => space && tapped(space.id);
    // Marks keep their size on the screen as the board is zoomed or resized.
    const moved = this.element.camera.onMove;
    let scale = 0;
    this.element.camera.onMove = () => {
      moved();
      if (scale === this.element.camera.scale) return;
      scale = this.element.camera.scale;
      this.#repaint();
    };
  }

  /** @param {Board} board @param {View} view @param {() => Child} markers */
  paint(board, view, markers) {
    const bare = { ...view, cues: [], prompts: [], seats: [], pawns: {}, countdown: null };
    this.#repaint = () => this.element.draw({ view: bare, markers: markers() });
    if (board !== this.#loaded) this.element.load(board);
    this.#loaded = board;
    this.#repaint();
  }

  /** A mark in units where the space's radius is 10, or `least` pixels if that is more.
   * @param {string | null} id @param {string} kind @param {number} least @param {...Child} shapes */
  mark(id, kind, least, ...shapes) {
    const space = this.element.spaces.get(id ?? "");
    if (!space) return null;
    const size = Math.max(space.radius, least / this.element.camera.scale) / 10;
    const transform = `translate(${space.x} ${space.y}) scale(${size})`;
    return svg("g", { key: `${kind} ${id}`, class: kind, "data-space": id, transform }, shapes);
  }
}

/** The wizard's own picture: what is done, what is guessed and what is asked. */
export class ProgressView extends BoardView {
  #followed = "";

  /** @param {Board} board @param {View} view @param {Progress} walk */
  draw(board, view, walk) {
    this.paint(board, view, () => this.#markers(board, walk));
    const wanted = this.element.spaces.get(walk.guesses[0]?.space || walk.asked || "");
    if (wanted && wanted.id !== this.#followed && walk.stage !== "check") this.element.camera.moveTo(wanted);
    this.#followed = wanted?.id ?? "";
  }

  /** @param {Board} board @param {Progress} walk */
  #markers(board, walk) {
    const [lit, sensed] = [new Set(walk.lit), new Set(walk.sensed)];
    const done = walk.stage === "lights" ? lit : sensed;
    const lacks = (/** @type {Space} */ space) =>
      (walk.stages.includes("lights") && !lit.has(space.id)) ||
      (walk.stages.includes("sensors") && space.stand !== false && !sensed.has(space.id));
    const standing = board.spaces.map((space) => {
      if (walk.stage === "check" ? !lacks(space) : done.has(space.id)) {
        return this.mark(
          space.id,
          "done",
          3,
          svg("circle", { r: 10.5 }),
          svg("path", { d: "M-5 0l3.5 4 6.5-8" }),
        );
      }
      return this.mark(space.id, walk.stage === "check" ? "lacking" : "open", 3, svg("circle", { r: 10.5 }));
    });
    const guessed = walk.guesses.map(({ space, colour: tint }, index) => {
      if (walk.guesses.findIndex((other) => other.space === space) < index) return null;
      const disc = svg("circle", { r: 10, fill: colour(tint) });
      return this.mark(
        space,
        index ? "guess" : "guess first",
        index ? 8 : 11,
        disc,
        svg("text", null, index + 1),
      );
    });
    const asked = this.mark(walk.asked, "asked", 11, svg("circle", { r: 13 }), svg("circle", { r: 7 }));
    return [standing, guessed.reverse(), asked];
  }
}

/** The simulated cardboard: the LEDs where they truly are, and a pawn to put down. */
export class SimulatedView extends BoardView {
  /** @param {Board} board @param {View} view @param {NonNullable<State["simulated"]>} truth */
  draw(board, view, { leds, pawn }) {
    const piece = () => svg("path", { d: "M-7 9h14L3-1a5.5 5.5 0 1 0-6 0Z" });
    this.paint(board, view, () => [
      Object.entries(leds).map(([id, fill]) => this.mark(id, "lamp", 7, svg("circle", { r: 9, fill }))),
      this.mark(pawn, "probe", 10, piece()),
    ]);
    this.element.glow(leds);
  }
}

/** @import { Board, Child, LogEntry, Point, Space, View } from "../../lib/types.js" */

import { h, render, svg } from "../../lib/dom.js";
import { iconButton } from "../../lib/icons.js";
import { withFullStop } from "../../lib/text.js";
import { ShowCanvas } from "../../scenes/show-canvas.js";
import { ArtLayer } from "./art.js";
import { Camera } from "./camera.js";
import { distance, watchGestures } from "./gestures.js";
import { countdown, FLASHES, mark, numeral, spaceTransform } from "./marks.js";
import { Pawns } from "./pawns.js";

/**
 * @typedef {object} Scene
 * @property {View} view
 * @property {Map<string, number>} [targets] the spaces that a tap would answer, each with its numeral or 0
 * @property {string[]} [movable] the pawns that a tap would pick up
 * @property {Record<string, string>} [places] where to draw the pawns, if not where they belong
 * @property {Child} [markers]
 */

const FINGER_PIXELS = 22;
const PAWN_PIXELS = 10;
const PAWN_BIAS = 2;
const ZOOM_BUTTON_PIXELS = 48;
const CORNERS = {
  "bottom right": [1, 1],
  "bottom left": [-1, 1],
  "top right": [1, -1],
  "top left": [-1, -1],
};
const FLASH_MS = 1800;
// Opacity by distance. Brightest just outside the space, so that its symbol can still be read.
const HALO = [
  [0, 0.25],
  [0.4, 0.8],
  [0.65, 0.28],
  [1, 0],
];
const STOPS = new Set(["stop", "new", "capture", "home"]);

/** <game-board>. The art has an SVG to itself, so that moving lights never repaint it. */
export class GameBoard extends HTMLElement {
  /** @type {Map<string, Space>} */
  spaces = new Map();
  /** @type {(space: Space | null, pawn: string) => void} */
  tapped = () => {};
  /** Set this to let pawns be dragged.
   * @type {{lift(pawn: string): void, put(pawn: string, space: Space | null): Promise<void>} | null} */
  dragHandler = null;
  #surface = h("div", { class: "surface" });
  camera = new Camera(this.#surface, () => this.#applyCamera());

  #art = new ArtLayer();
  #leds = svg("g", { class: "leds" });
  #markers = svg("g", { class: "markers" });
  #cues = svg("g", { class: "cues" });
  #pawns = new Pawns();
  #labels = svg("g", { class: "labels" });
  #flashes = svg("g", { class: "flashes" });
  #live = svg("svg", { class: "live", role: "img" });
  #show = new ShowCanvas(this.#live);
  /** @type {Scene | null} */
  #scene = null;
  /** @type {string[][]} */
  #routes = [];
  /** The targets and the size that the camera was last set for. */
  #framed = "";
  #framing = false;
  #autoZoomed = false;

  connectedCallback() {
    if (this.childElementCount) return;
    this.#live.append(this.#leds, this.#markers, this.#cues, this.#pawns.layer, this.#labels, this.#flashes);
    this.#surface.append(this.#art.element, this.#show.element, this.#live);
    const zoom = (/** @type {number} */ factor) => () =>
      this.camera.moveTo(undefined, this.camera.zoom * factor);
    const buttons = [
      iconButton("fit", "Show the whole board", zoom(0)),
      iconButton("plus", "Zoom in", zoom(1.7)),
    ];
    this.append(this.#surface, h("div", { class: "zoom" }, buttons));
    watchGestures(this.#surface, this.camera, {
      tap: (at, pawn) => this.#tap(at, pawn),
      drag: (pawn, at) => this.#drag(pawn, at),
      drop: async (pawn, at) => {
        await this.dragHandler?.put(pawn, at && this.#spaceAt(at, true));
        this.#pawns.held = null;
        this.#paint();
      },
    });
    new ResizeObserver(() => (this.#pawns.held ? this.camera.moveTo() : this.#frameTargets())).observe(this);
  }

  /** @param {Board} board */
  load(board) {
    this.spaces = new Map(board.spaces.map((space) => [space.id, space]));
    this.#scene = null;
    this.#pawns.clear();
    this.#art.load(board);
    this.style.setProperty("--shape", `${board.width} / ${board.height}`);
    this.camera.board = board;
    this.camera.moveTo(undefined, 1);
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.#scene = scene;
    if (!this.#frameTargets()) this.#paint();
    render(this.#markers, scene.markers);
    const { view } = scene;
    this.#show.follow(view.show, this.spaces);
    // Kept for the next view, in which a pawn may have taken one of them.
    this.#routes = view.prompts.flatMap((prompt) =>
      prompt.kind === "move" ? prompt.options.map((option) => option.route ?? []) : [],
    );
    const standing = view.seats.flatMap((seat) =>
      seat.pawns.flatMap(({ id, label }) => {
        const space = this.spaces.get(view.pawns[id]);
        return space ? withFullStop(`${seat.name}'s ${label} is on ${space.label}`) : [];
      }),
    );
    this.#live.setAttribute("aria-label", ["The board.", ...standing].join(" "));
  }

  /** Show what has just happened. Call it before drawing the view that it led to. @param {LogEntry[]} entries */
  flash(entries) {
    for (const { cue = "", spaces = [] } of entries) {
      if (cue === "path") this.#routes.unshift(spaces);
      if (!FLASHES[cue]) continue;
      const flash = svg("g", { class: "flash" }, this.#marks(cue, FLASHES[cue], spaces));
      this.#flashes.append(flash);
      setTimeout(() => flash.remove(), FLASH_MS);
    }
  }

  /** @param {Record<string, string>} leds each space's "#rrggbb" */
  glow(leds) {
    const least = this.#pixels(6);
    const lamps = Object.entries(leds).map(([id, hex], index) => {
      const space = this.spaces.get(id);
      const channels = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
      const peak = Math.max(...channels);
      if (!space || !peak) return null;
      // The bytes are linear light, which the eye and the screen take through a gamma curve.
      const color = `rgb(${channels.map((value) => Math.round(255 * (value / peak) ** 0.6)).join(" ")})`;
      const style = { color, opacity: ((peak / 255) ** 0.3).toFixed(2) };
      const stops = HALO.map(([offset, opacity]) => svg("stop", { offset, "stop-opacity": opacity }));
      const halo = [
        svg("radialGradient", { id: `led-${index}` }, stops),
        svg("circle", { r: 27, fill: `url(#led-${index})` }),
      ];
      return svg(
        "g",
        { key: id, class: "led", "data-space": id, transform: spaceTransform(space, least), style },
        halo,
      );
    });
    render(this.#leds, lamps);
  }

  #paint() {
    if (!this.#scene) return;
    const { view, places = view.pawns, targets = new Map() } = this.#scene;
    const lit = new Set(view.cues.flatMap((cue) => (STOPS.has(cue.meaning) ? cue.spaces : [])));
    const unlit = [...targets.keys()].filter((id) => !lit.has(id));
    // The stage shows the win. Stars on every space would bury the picture and its tokens.
    const shown = view.cues.filter((cue) => cue.meaning !== "victory");
    const cues = [...shown, { meaning: "stop", colour: "white", rhythm: "steady", spaces: unlit }];
    render(
      this.#cues,
      cues.map(({ meaning, colour, rhythm, spaces }) =>
        svg("g", { key: `${meaning} ${colour}`, class: rhythm }, this.#marks(meaning, colour, spaces)),
      ),
    );
    const { width, height } = this.camera.size;
    const least = this.#pixels(Math.max(8, Math.min(width, height) / 55));
    this.#pawns.draw(
      view,
      places,
      this.spaces,
      this.#routes,
      least * Math.min(1.5, Math.sqrt(this.camera.zoom)),
    );
    const counting = this.spaces.get(view.countdown?.space ?? "");
    render(
      this.#labels,
      [...targets].map(([id, number]) => {
        const space = this.spaces.get(id);
        return space && number > 0 && numeral(number, space, least * 0.85);
      }),
      counting &&
        view.countdown &&
        view.countdown.seconds >= 1 &&
        countdown(view.countdown.seconds, counting, least),
    );
  }

  /** @param {string} meaning @param {string} tint @param {string[]} ids */
  #marks(meaning, tint, ids) {
    const least = this.#pixels(ids.length > 20 ? 3 : 8);
    return ids.flatMap((id) => this.spaces.get(id) ?? []).map((space) => mark(meaning, tint, space, least));
  }

  #applyCamera() {
    if (this.#framing) return;
    const { viewBox, size } = this.camera;
    for (const layer of [this.#art.element, this.#live]) {
      layer.setAttribute("viewBox", viewBox);
      // A size in percent would have it laid out again for each way of fitting the stage that is tried.
      Object.assign(layer.style, { width: `${size.width}px`, height: `${size.height}px` });
    }
    this.#art.showLegible(this.camera);
    this.classList.toggle("zoomed", this.camera.zoom > 1);
    this.#paint();
    this.#placeZoomButtons();
  }

  /** Put them in a corner that has no stop in it. Returns whether there is one. */
  #placeZoomButtons() {
    const { width, height } = this.camera.size;
    const { centre, scale, zoom } = this.camera;
    const { view, targets = new Map(), movable = [] } = this.#scene ?? {};
    const stops = [...targets.keys(), ...movable.map((pawn) => view?.pawns[pawn])].flatMap(
      (id) => this.spaces.get(id) ?? [],
    );
    const [wide, tall] = [ZOOM_BUTTON_PIXELS * (zoom > 1 ? 2 : 1), ZOOM_BUTTON_PIXELS];
    const corner = Object.entries(CORNERS).find(([, [across, down]]) =>
      stops.every(({ x, y, radius }) => {
        const reach = Math.max(radius * scale, 12);
        const fromSide = width / 2 - across * (x - centre.x) * scale;
        const fromEnd = height / 2 - down * (y - centre.y) * scale;
        return fromSide - reach > wide || fromEnd - reach > tall || Math.min(fromSide, fromEnd) < -reach;
      }),
    );
    if (corner && this.dataset.zoom !== "beside") this.dataset.zoom = corner[0];
    return Boolean(corner);
  }

  /** The camera may try several places, and only the last is painted. Returns whether it was. */
  #frameTargets() {
    const ids = [...(this.#scene?.targets?.keys() ?? [])];
    const wanted = [this.clientWidth, this.clientHeight, ...ids].join();
    if (wanted === this.#framed || this.#pawns.held) return false;
    this.#framed = wanted;
    if (!this.clientWidth) return false;
    this.#framing = true;
    this.dataset.zoom = "";
    this.#comeCloser(ids);
    if (!this.#placeZoomButtons()) {
      this.dataset.zoom = "beside";
      this.#comeCloser(ids);
    }
    this.#framing = false;
    this.#applyCamera();
    return true;
  }

  /** Zoom in when the spaces to choose from are too small for a finger, and go back afterwards. @param {string[]} ids */
  #comeCloser(ids) {
    this.camera.moveTo(undefined, this.#autoZoomed ? 1 : undefined);
    const targets = ids.flatMap((id) => this.spaces.get(id) ?? []);
    const smallest = Math.min(...targets.map((space) => space.radius));
    this.#autoZoomed = smallest * this.camera.scale < 8 && !this.dragHandler;
    if (!this.#autoZoomed || !this.#scene) return;
    const { pawns, focus } = this.#scene.view;
    const start = this.spaces.get(pawns[focus ?? ""]);
    this.camera.frame(start ? [start, ...targets] : targets, 12 / smallest);
  }

  /** A near miss of a pawn that may move picks that pawn, and does not send another to the stop beside it.
   * @param {Point} at @param {string} touched the pawn right under the finger */
  #tap(at, touched) {
    const space = this.#spaceAt(at);
    const { view, movable = [], targets } = this.#scene ?? {};
    const stop = space && targets?.has(space.id) ? distance(space, at) : Number.POSITIVE_INFINITY;
    const [nearest] = movable
      .flatMap((pawn) => {
        const home = this.spaces.get(view?.pawns[pawn] ?? "");
        return home && !targets?.has(home.id) ? { pawn, home, away: distance(home, at) } : [];
      })
      .sort((a, b) => a.away - b.away);
    // Picking a pawn costs nothing and a move does, so a doubtful tap goes to the pawn.
    const reach = Math.min(
      this.#pixels(FINGER_PIXELS),
      Math.max(stop * PAWN_BIAS, this.#pixels(PAWN_PIXELS)),
    );
    if (nearest && nearest.away < reach)
      this.tapped(nearest.home, movable.includes(touched) ? touched : nearest.pawn);
    else this.tapped(space, touched);
  }

  /** @param {string} pawn @param {Point} at */
  #drag(pawn, at) {
    if (!this.dragHandler) return false;
    if (!this.#pawns.held) this.dragHandler.lift(pawn);
    this.#pawns.held = { pawn, at };
    this.#paint();
    return true;
  }

  /** The space under a finger. A near miss goes to a lit one. @param {Point} at @param {boolean} [standing] */
  #spaceAt(at, standing = false) {
    const near = [...this.spaces.values()]
      .filter((space) => distance(space, at) < space.radius + this.#pixels(FINGER_PIXELS))
      .filter((space) => !standing || space.stand !== false)
      .sort((a, b) => distance(a, at) - distance(b, at));
    const under = near.filter((space) => distance(space, at) <= space.radius);
    const choices = under.length ? under : near;
    return choices.find((space) => this.#scene?.targets?.has(space.id)) ?? choices[0] ?? null;
  }

  /** @param {number} count */
  #pixels(count) {
    return count / this.camera.scale;
  }
}

customElements.define("game-board", GameBoard);

// A light show's colours at any moment. These are the sums of companion/table/lights/shows.py.
/** @import { LightShow, ShowView, Wave } from "../types/view.js" */

/** @typedef {{id: string, x: number, y: number}} Place */
/** @typedef {{peak: number, release: number, rise: number, fade: number, colour: number[]}} Glow */

const FADE_SECONDS = 0.3;
const MIN_FLASH_GAP_SECONDS = 0.5;
const BEAM_WIDTH = 0.08;
const GOLDEN_RATIO = 0.618034;
const TURN = 2 * Math.PI;

export class RunningShow {
  /** @type {Map<string, Glow[]>} */
  #glows = new Map();

  /** @param {LightShow} show @param {Place[]} places every space of the board, in its order */
  constructor(show, places) {
    this.show = show;
    for (const wave of show.waves) {
      const colour = [1, 3, 5].map((at) => Number.parseInt(wave.colour.slice(at, at + 2), 16) * wave.level);
      for (const [id, progress] of progressOf(wave, places)) {
        const peak = wave.at + wave.rise + wave.travel * progress;
        const glow = { peak, release: peak + wave.hold, rise: wave.rise, fade: wave.fade, colour };
        if (peak <= show.seconds - FADE_SECONDS) this.#glows.set(id, [...(this.#glows.get(id) ?? []), glow]);
      }
    }
    for (const glows of this.#glows.values()) {
      glows.sort((a, b) => a.peak - b.peak || a.release - b.release);
      for (let index = glows.length - 2; index >= 0; index--) {
        const [glow, following] = [glows[index], glows[index + 1]];
        if (following.peak - glow.peak < MIN_FLASH_GAP_SECONDS)
          glow.release = Math.max(glow.release, following.release);
      }
    }
  }

  /** How far to dim all that is not the show or a guide to a pawn, from 0 to 1. @param {number} time in seconds */
  darkness(time) {
    return this.show.dark * clamp(Math.min(time, this.show.seconds - time) / FADE_SECONDS);
  }

  /** Each lit space's red, green and blue, from 0 to 255. @param {number} time in seconds from the start */
  frame(time) {
    /** @type {Map<string, number[]>} */
    const colours = new Map();
    const ceiling = time > 0 ? clamp((this.show.seconds - time) / FADE_SECONDS) : 0;
    for (const [id, glows] of this.#glows) {
      let mixed = [0, 0, 0];
      for (const { peak, release, rise, fade, colour } of glows) {
        const level = Math.min(ceiling, 1 - (peak - time) / rise, 1 - (time - release) / fade);
        if (level > 0) mixed = mixed.map((part, index) => Math.max(part, colour[index] * level));
      }
      if (mixed.some(Boolean)) colours.set(id, mixed.map(Math.round));
    }
    return colours;
  }
}

/** Keeps time for the show in a page's views. One that was playing when the page opened is passed over. */
export class ShowClock {
  /** @type {string | null | undefined} */
  #id;
  /** @type {RunningShow | null} */
  #running = null;
  #starts = 0;

  /** Call this with each view's `show`. @param {ShowView | null} view @param {Iterable<Place>} places */
  follow(view, places) {
    const id = view?.id ?? null;
    if (id === this.#id) return;
    this.#running = view && this.#id !== undefined ? new RunningShow(view.show, [...places]) : null;
    this.#starts = performance.now() / 1000 + (view?.delay ?? 0);
    this.#id = id;
  }

  /** What to draw at this moment, or null if no show is playing. */
  now() {
    const time = performance.now() / 1000 - this.#starts;
    if (!this.#running || time >= this.#running.show.seconds) return null;
    return { colours: this.#running.frame(time), darkness: this.#running.darkness(time) };
  }
}

/** @param {number} value */
const clamp = (value) => Math.max(0, Math.min(1, value));

/** @param {Wave} wave @param {Place[]} places @returns {Map<string, number>} */
function progressOf(wave, places) {
  const byId = new Map(places.map((place) => [place.id, place]));
  const named = wave.spaces.flatMap((id) => byId.get(id) ?? []);
  if (!places.length || (wave.spaces.length && !named.length)) return new Map();
  const [xs, ys] = [places.map(({ x }) => x), places.map(({ y }) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const anchors = named.length ? named : [{ x: (left + right) / 2, y: (top + bottom) / 2 }];
  const lit = named.length ? named : places;
  const [start, end, angle] = [anchors[0], anchors[anchors.length - 1], (wave.angle * Math.PI) / 180];
  /** A space that gets null is not lit. @param {Place[]} among @param {(place: Place, step: number) => number | null} measure */
  const each = (among, measure) =>
    new Map(
      among.flatMap((place, step) => {
        const progress = measure(place, step);
        return progress === null ? [] : [/** @type {[string, number]} */ ([place.id, progress])];
      }),
    );
  switch (wave.effect) {
    case "glow":
      return each(lit, () => 0);
    case "comet":
      return each(lit, (_, step) => step / Math.max(1, lit.length - 1));
    case "sparkle":
      return each(lit, (_, step) => ((step + 1) ** 2 * (wave.at + 1) * GOLDEN_RATIO) % 1);
    case "sweep": {
      const along = lit.map(({ x, y }) => x * Math.cos(angle) + y * Math.sin(angle));
      const [first, last] = [Math.min(...along), Math.max(...along)];
      return each(lit, (_, step) => (along[step] - first) / (last - first || 1));
    }
    case "spin":
      return each(places, ({ x, y }) => {
        const turns = (Math.atan2(y - start.y, x - start.x) - angle) / TURN;
        return turns - Math.floor(turns);
      });
    case "beam": {
      const [across, down] = [end.x - start.x, end.y - start.y];
      const width = BEAM_WIDTH * Math.hypot(right - left, bottom - top);
      return each(places, ({ x, y }) => {
        const along = clamp(((x - start.x) * across + (y - start.y) * down) / (across ** 2 + down ** 2 || 1));
        return Math.hypot(x - start.x - along * across, y - start.y - along * down) <= width ? along : null;
      });
    }
    default: {
      const away = places.map(({ x, y }) => Math.min(...anchors.map((to) => Math.hypot(x - to.x, y - to.y))));
      const limit = Math.max(...away) * wave.reach || 1;
      return each(places, (_, step) => {
        if (away[step] > limit) return null;
        return wave.effect === "ripple" ? away[step] / limit : 1 - away[step] / limit;
      });
    }
  }
}

// The ending of the game that is on the table: its recap, with the replay and the rematch.
/** @import { Context } from "../../lib/types.js" */
/** @import { GameClient } from "../../table/game-client.js" */
/** @import { EndingView, Recap } from "../../types/ending.js" */
/** @import { Tab } from "./recap.js" */
import { ApiError } from "../../lib/api.js";
import { attempt, blockDoubleTap } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";
import { prefersReducedMotion } from "../../lib/preferences.js";
import { RatingLine } from "../playtest/rating.js";
import { openRecap, recapView, toolButton } from "./recap.js";

const RETRY_MS = 3000;
// The win's own scene has the lights until then.
const REPLAY_AFTER_MS = 5000;
/** The table screen turns its own pages once, within the 20 s that a convention leaves it. @type {[number, Tab][]} */
const TOUR = [
  [9000, "awards"],
  [15_000, "story"],
  [24_000, "podium"],
];

/** @type {{recap: Recap | null, own: number[], rating: RatingLine | null} | null} */
let lastPlayed = null;

/** A convention throws a game away soon after its end, but a phone that played in it still has its recap.
 * @param {Context} context */
export function lastGameButton(context) {
  const rating = context.remember("last rating", { asked: false });
  if (!rating.asked) attempt(catchUpOnRating(context), [0, 429]);
  rating.asked = true;
  if (!lastPlayed) return null;
  const { recap, own } = lastPlayed;
  return [
    recap && h("button", { key: "last", onclick: () => openRecap(recap, own) }, "See your last game"),
    lastPlayed.rating?.draw(),
  ];
}

/** A phone that slept through the ending, or was reloaded since, has lost the recap but may still rate the game.
 * @param {Context} context */
async function catchUpOnRating({ api, redraw }) {
  const known = lastPlayed;
  const rating = await RatingLine.load(api, redraw);
  if (!rating || lastPlayed !== known || rating.own.sitting === known?.rating?.own.sitting) return;
  lastPlayed = { recap: null, own: [], rating };
  redraw();
}

/** One for each game. */
export class LiveEnding {
  /** @type {Recap | null} */
  #recap = null;
  #wanted = "";
  /** @type {Tab} */
  #tab = "podium";
  #touched = false;

  /** @param {GameClient} client */
  constructor(client) {
    this.client = client;
  }

  /** Asks for it if need be. Null until it has come. */
  recap() {
    const { version, winner, extensions } = this.client.view;
    if (!extensions.ending) return null;
    const wanted = `${version} ${extensions.ending.edition}`;
    if (wanted !== this.#wanted) this.#fetch(wanted);
    return this.#recap?.winner === winner ? this.#recap : null;
  }

  /** Null until the recap has come. */
  draw() {
    const { view, place } = this.client;
    const ending = view.extensions.ending;
    const recap = this.recap();
    if (!ending || !recap) return null;
    const playing = view.role === "seat" || view.role === "screen";
    return recapView(recap, {
      tab: this.#tab,
      pick: (tab) => this.#pick(tab),
      own: view.seat === null ? [] : [view.seat],
      replaying: ending.replay !== null,
      keepable: place === "phone",
      rating: view.seat !== null && lastPlayed?.recap === recap && lastPlayed.rating?.draw(),
      actions: playing && [
        toolButton("play", "Replay", "Replay on the lights", () => this.#replay()),
        ending.rematch &&
          view.role === "screen" &&
          view.policy.screen_starts &&
          toolButton("plus", "New", "New game", this.client.chooseGame),
        ending.rematch && this.#rematch(ending.rematch),
      ],
    });
  }

  /** @param {string} wanted */
  async #fetch(wanted) {
    const { api, view } = this.client;
    this.#wanted = wanted;
    try {
      // Together, so that the stars do not move the buttons by coming late.
      const [recap, rating] = await Promise.all([
        api.get(`/api/games/${view.sitting}/recap`),
        view.seat === null ? null : RatingLine.load(api, this.client.redraw),
      ]);
      if (this.#wanted !== wanted) return;
      if (!this.#recap && view.role === "screen") this.#present();
      this.#recap = recap;
      if (view.seat !== null)
        lastPlayed = {
          recap,
          own: [view.seat],
          rating: rating?.own.sitting === view.sitting ? rating : null,
        };
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      // A game that cannot be read never will be, and the plain ending stands in for it.
      if (![0, 409, 429].includes(error.status)) return;
      await new Promise((done) => setTimeout(done, RETRY_MS));
      if (this.#wanted === wanted) this.#wanted = "";
    }
    this.client.redraw();
  }

  /** Only after a win that this screen saw, and never after a reload. */
  #present() {
    const { client } = this;
    const { sitting, winner, lit, extensions } = client.view;
    if (!client.sawTheWin || extensions.scenes?.mode === "quiet" || prefersReducedMotion()) return;
    /** @param {number} delay @param {() => unknown} act */
    const later = (delay, act) =>
      setTimeout(() => {
        if (!this.#touched && client.view.sitting === sitting && client.view.winner === winner) act();
      }, delay);
    if (lit)
      later(REPLAY_AFTER_MS, () => attempt(client.api.post(`/api/games/${sitting}/replay`), [404, 409]));
    for (const [delay, tab] of TOUR)
      later(delay, () => {
        this.#tab = tab;
        client.redraw();
      });
  }

  /** @param {Tab} tab */
  #pick(tab) {
    [this.#tab, this.#touched] = [tab, true];
    this.client.redraw();
  }

  #replay() {
    this.#pick("story");
    attempt(this.client.api.post(`/api/games/${this.client.view.sitting}/replay`));
  }

  /** @param {NonNullable<EndingView["rematch"]>} rematch */
  #rematch({ ready, needed }) {
    const { view, api } = this.client;
    if (view.role === "screen" && !view.policy.screen_starts) return null;
    const waiting = view.seat !== null && ready.includes(view.seat) && ready.length < needed.length;
    const onclick = () => {
      blockDoubleTap();
      attempt(
        api.post(view.role === "screen" ? "/api/screen/again" : "/api/rematch", { sitting: view.sitting }),
        [409],
      );
    };
    return h(
      "button",
      { key: "rematch", class: "rematch primary", disabled: waiting, onclick },
      waiting ? "Waiting" : "Rematch",
      ready.length > 0 && h("small", null, `${ready.length} of ${needed.length} ready`),
    );
  }
}

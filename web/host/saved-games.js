// The host's list of saved games, a page at a time.
/** @import { Api } from "../lib/api.js" */
/** @import { GameInfo } from "../lib/types.js" */

import { openSavedRecap } from "../features/ending/recap.js";
import { attempt, blockDoubleTap, confirmDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { section } from "./frame.js";

/**
 * @typedef {object} SavedGame
 * @property {number} id
 * @property {string} game
 * @property {string[]} players
 * @property {number} started
 * @property {number | null} winner
 * @property {boolean} current
 * @property {Record<string, string>} options
 * @property {{name: string, points: number, text: string}[]} scores
 */

const PAGE = 50;

export class SavedGameList {
  /** @type {SavedGame[]} */
  #games = [];
  #more = false;
  #requests = 0;

  /** @param {Api} api @param {GameInfo[]} catalogue @param {() => void} redraw */
  constructor(api, catalogue, redraw) {
    this.api = api;
    this.catalogue = catalogue;
    this.redraw = redraw;
  }

  /** Fetch the newest page, or with `before` the one that follows that game. @param {number} [before] */
  async load(before) {
    const request = ++this.#requests;
    /** @type {SavedGame[]} */
    const page = await this.api.get("/api/games", before ? { before } : undefined);
    if (request !== this.#requests) return;
    this.#games = [...this.#games.filter(({ id }) => before && id >= before), ...page];
    this.#more = page.length === PAGE;
    this.redraw();
  }

  draw() {
    const rows = this.#games.filter(({ current }) => !current).map((saved) => this.#row(saved));
    const older = () => attempt(this.load(this.#games.at(-1)?.id));
    return (
      (rows.length > 0 || this.#more) &&
      section(
        "Saved games",
        h("ul", { class: "list long saved" }, rows),
        this.#more && h("button", { onclick: older }, "Show older games"),
      )
    );
  }

  /** @param {SavedGame} saved */
  #row(saved) {
    const info = this.catalogue.find(({ id }) => id === saved.game);
    const title = info?.title ?? saved.game;
    const when = new Date(saved.started * 1000).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const winner =
      saved.winner === null ? null : (saved.scores[saved.winner]?.name ?? saved.players[saved.winner]);
    const standing = saved.scores.map(({ name, points }) => `${name}\u00a0${points}`).join(" · ");
    const resume = () => {
      blockDoubleTap();
      attempt(this.api.post(`/api/games/${saved.id}/resume`));
    };
    const remove = async () => {
      const detail = `${title} of ${when}, with ${saved.players.join(", ")}, will be gone for good.`;
      if (!(await confirmDialog("Delete this game?", detail, "Delete"))) return;
      blockDoubleTap();
      await attempt(this.#delete(saved.id));
    };
    return h(
      "li",
      { key: saved.id },
      h(
        "span",
        null,
        h("b", null, title),
        h("small", null, info && modeOf(info, saved.options)),
        h("small", null, standing || saved.players.join(", ")),
        h("small", null, when, winner ? ` · ${winner} won` : " · unfinished"),
      ),
      h(
        "div",
        { class: "row" },
        winner &&
          h(
            "button",
            {
              "aria-label": `Recap of ${title} of ${when}`,
              onclick: () => openSavedRecap(this.api, saved.id),
            },
            "Recap",
          ),
        h("button", { "aria-label": `Resume ${title} of ${when}`, onclick: resume }, "Resume"),
        h(
          "button",
          { class: "danger", "aria-label": `Delete ${title} of ${when}`, onclick: remove },
          "Delete",
        ),
      ),
    );
  }

  /** @param {number} id */
  async #delete(id) {
    await this.api.delete(`/api/games/${id}`);
    this.#games = this.#games.filter((saved) => saved.id !== id);
    this.redraw();
  }
}

/** Quick or full, and each main setting that was not left as it was.
 * @param {GameInfo} info @param {Record<string, string>} options */
function modeOf({ quick, settings }, options) {
  const isQuick =
    Object.keys(quick).length > 0 && Object.entries(quick).every(([id, v]) => options[id] === v);
  const changed = settings
    .filter(({ id, advanced }) => !advanced && id in options && !(isQuick && id in quick))
    .filter(({ id, choices }) => options[id] !== Object.keys(choices)[0])
    .map(({ id, label, choices }) => `${label}: ${choices[options[id]] ?? options[id]}`);
  return [isQuick ? "Quick game" : "Full game", ...changed].join(" · ");
}

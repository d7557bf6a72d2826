/** @import { Api } from "../../lib/api.js" */
/** @import { Live, Pawn } from "./types.js" */
import { section } from "../../host/frame.js";
import { attempt, blockDoubleTap, confirmDialog } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";
import { selectField } from "../../lib/fields.js";
import { icon } from "../../lib/icons.js";
import { colour } from "../../lib/seats.js";
import { list } from "./widgets.js";

/** Each game's pawns, with their tags and a button that enrols another. */
export class PawnList {
  /** @type {{id: string, title: string, pawns: Pawn[]}[]} */
  #games = [];
  /** The id of the game whose pawns are shown. */
  game = "";

  /** @param {Api} api @param {() => void} redraw @param {() => Promise<void>} refresh fetches `Live` again */
  constructor(api, redraw, refresh) {
    this.api = api;
    this.redraw = redraw;
    this.refresh = refresh;
  }

  /** @param {string} [usual] the game to show if none is on the table */
  async load(usual) {
    const [games, view] = await Promise.all([this.api.get("/api/doctor/pawns"), this.api.get("/api/view")]);
    [this.#games, this.game] = [games, view.game ?? usual ?? games[0]?.id];
    this.redraw();
  }

  /** @param {string} label */
  gameField(label) {
    const titles = Object.fromEntries(this.#games.map(({ id, title }) => [id, title]));
    return selectField(label, titles, this.game, (id) => {
      this.game = id;
      this.redraw();
    });
  }

  /** @param {Live} live */
  draw(live) {
    const pieces = this.#games.find(({ id }) => id === this.game)?.pawns ?? [];
    return section(
      "Pawns",
      this.gameField("Game"),
      h("p", { class: live.refusal ? "problem" : "aside", role: "status" }, enrolment(live)),
      list(
        pieces.map((pawn) => this.#row(pawn, live)),
        "Finding the games' pawns…",
      ),
    );
  }

  /** @param {Pawn} pawn @param {Live} live */
  #row({ id, label, colour: tint, names }, live) {
    const waiting = live.enrolling === id;
    const tags = names
      .flatMap((name) => live.tags[name] ?? [])
      .map((uid) =>
        h(
          "button",
          { class: "quiet", "aria-label": `Forget tag ${uid}`, onclick: () => this.#forget(uid, id) },
          uid,
          icon("close"),
        ),
      );
    return h(
      "li",
      { key: id, "data-pawn": id },
      h("i", { class: "swatch", style: { "--tint": colour(tint) } }),
      h(
        "span",
        null,
        label,
        h("small", null, waiting ? "Tap it now…" : `${id}${tags.length ? "" : ", no tag"}`),
      ),
      h(
        "button",
        { class: waiting ? "primary" : "", onclick: () => this.#enrol(waiting ? null : id) },
        waiting ? "Cancel" : "Enrol",
      ),
      tags.length > 0 && h("div", { class: "tags" }, tags),
    );
  }

  /** @param {string | null} pawn */
  #enrol(pawn) {
    blockDoubleTap();
    return attempt(this.api.post("/api/doctor/enrol", { pawn }).then(this.refresh));
  }

  /** @param {string} uid @param {string} pawn */
  async #forget(uid, pawn) {
    if (await confirmDialog("Forget this tag?", `${uid} will no longer be ${pawn}, in any game.`, "Forget")) {
      await attempt(this.api.delete(`/api/doctor/tags/${encodeURIComponent(uid)}`).then(this.refresh));
    }
  }
}

/** @param {Live} live */
function enrolment({ enrolling, enrolled, refusal }) {
  if (enrolling) return `Tap ${enrolling} on any reader now. The game will ignore it.`;
  if (!enrolled) return refusal || "Press Enrol, then tap that pawn on a reader.";
  const before = enrolled.taken_from ? ` It is no longer ${enrolled.taken_from}.` : "";
  return `Tag ${enrolled.uid} is now ${enrolled.pawn}.${before}`;
}

// Going through a real deck card by card, and noting the tag or sticker on each.
/** @import { Api } from "../../lib/api.js" */
import { attempt } from "../../lib/dialogs.js";
import { h, onEdit, onSubmit } from "../../lib/dom.js";
import { selectField } from "../../lib/fields.js";
import { photoButton } from "../../lib/photo-button.js";

/** @typedef {{id: string, title: string, text: string, code: string}} Card */
/** @typedef {{game: string, deck: string, card: string}} CardName */
/** @typedef {{mark: {kind: string, value: string}, card: CardName}} Marked */
/** @typedef {{marks: Marked[], waiting: CardName | null, done: CardName | null, refusal: string}} Enrolment */

const POLL_MS = 400;
const MAX_LISTED = 300;

export class EnrolmentForm {
  #game = "";
  #deck = "";
  #address = "";
  /** @type {Record<string, string>} */
  #decks = {};
  /** @type {Card[]} */
  #cards = [];
  #picked = "";
  #filter = "";
  #typed = "";
  #message = "";
  #listening = false;
  /** Rises with each change, so that a poll that was overtaken is dropped. */
  #changes = 0;
  /** @type {Enrolment} */
  #enrolment = { marks: [], waiting: null, done: null, refusal: "" };

  /** @param {Api} api @param {() => void} redraw */
  constructor(api, redraw) {
    this.api = api;
    this.redraw = redraw;
    addEventListener("pagehide", () => this.close());
    setInterval(() => this.#listening && attempt(this.#poll(), [0]), POLL_MS);
  }

  /** @param {string} game @param {Record<string, string>} decks @param {string} deck @param {string} address */
  async open(game, decks, deck, address) {
    const path = `/api/print/${game}/${encodeURIComponent(deck)}`;
    [this.#cards, this.#enrolment] = await Promise.all([this.api.get(path), this.api.get("/api/enrolment")]);
    [this.#game, this.#decks, this.#deck, this.#address] = [game, decks, deck, address];
    this.#filter = this.#message = "";
    await this.#pick((this.#nextUnenrolled() ?? this.#cards[0])?.id ?? "");
  }

  close() {
    if (this.#listening) attempt(this.#listen(false));
    this.#cards = [];
  }

  /** @param {Card} card */
  #marksOn(card) {
    return this.#enrolment.marks.filter(
      ({ card: on }) => on.card === card.id && on.deck === this.#deck && on.game === this.#game,
    );
  }

  #enrolledIds() {
    const here = this.#enrolment.marks.filter(
      ({ card }) => card.deck === this.#deck && card.game === this.#game,
    );
    return new Set(here.map(({ card }) => card.card));
  }

  #nextUnenrolled() {
    const [enrolled, at] = [this.#enrolledIds(), this.#cards.findIndex(({ id }) => id === this.#picked)];
    return [...this.#cards.slice(at + 1), ...this.#cards].find(({ id }) => !enrolled.has(id));
  }

  /** @param {Promise<Enrolment>} request */
  async #change(request) {
    this.#changes += 1;
    try {
      this.#enrolment = await request;
    } finally {
      this.#changes += 1;
      this.redraw();
    }
  }

  /** @param {string} [sticker] */
  #enrol(sticker) {
    const card = { game: this.#game, deck: this.#deck, card: this.#picked };
    return this.#change(this.api.post("/api/enrolment", { ...card, sticker }));
  }

  /** @param {string} id */
  async #pick(id) {
    this.#picked = id;
    if (this.#listening) await this.#listen(true);
    this.redraw();
  }

  /** @param {boolean} on */
  async #listen(on) {
    this.#listening = false;
    await (on ? this.#enrol() : this.#change(this.api.delete("/api/enrolment/waiting")));
    this.#listening = on;
    this.redraw();
  }

  async #poll() {
    const changes = this.#changes;
    const known = await this.api.get("/api/enrolment");
    if (changes !== this.#changes || !this.#listening) return;
    this.#enrolment = known;
    if (known.done) return this.#advance();
    this.#listening = known.waiting !== null;
    this.redraw();
  }

  async #advance() {
    const next = this.#nextUnenrolled();
    const title = this.#cards.find(({ id }) => id === this.#picked)?.title;
    this.#message = next ? `Enrolled ${title}.` : "Every card of this deck is enrolled.";
    this.#typed = "";
    if (!next && this.#listening) await this.#listen(false);
    await this.#pick(next?.id ?? this.#picked);
  }

  /** @param {string} code */
  async #enrolSticker(code) {
    await this.#enrol(code);
    await this.#advance();
  }

  draw() {
    const card = this.#cards.find(({ id }) => id === this.#picked);
    if (!card) return null;
    const enrolled = this.#enrolledIds();
    /** @param {string} deck */
    const pickDeck = (deck) => attempt(this.open(this.#game, this.#decks, deck, this.#address));
    const count = this.#cards.filter(({ id }) => enrolled.has(id)).length;
    return h(
      "div",
      { key: "enrolling", class: "stack" },
      selectField("Deck to enrol", this.#decks, this.#deck, pickDeck),
      this.#cardSearch(enrolled),
      h(
        "div",
        { class: "print-card" },
        h("h3", null, card.title),
        h("p", { class: "aside" }, card.text),
        h(
          "ul",
          { class: "list" },
          this.#marksOn(card).map((marked) => this.#markRow(marked)),
        ),
      ),
      h(
        "p",
        { key: "news", role: "status" },
        `${this.#message} ${count} of ${this.#cards.length} cards have a tag or sticker.`,
      ),
      this.#enrolControls(),
      h(
        "p",
        { key: "link", class: "aside" },
        "For phones to tap, write this link to an NFC sticker with any NFC app: ",
        h("span", { class: "print-link" }, `${this.#address}/#card=${card.code}`),
      ),
    );
  }

  /** @param {Set<string>} enrolled */
  #cardSearch(enrolled) {
    const wanted = this.#filter.toLowerCase();
    const rows = this.#cards.map(({ id, title, text }, n) => ({
      id,
      label: `${n + 1}. ${title}${enrolled.has(id) ? " ✓" : ""}`,
      fits: `${title} ${text}`.toLowerCase().includes(wanted),
    }));
    const fitting = rows.filter(({ fits }) => fits).slice(0, MAX_LISTED);
    const listed = [...rows.filter((row) => row.id === this.#picked && !fitting.includes(row)), ...fitting];
    const oninput = onEdit((text) => {
      this.#filter = text;
      const found = this.#cards.find((card) =>
        `${card.title} ${card.text}`.toLowerCase().includes(text.toLowerCase()),
      );
      attempt(this.#pick(found?.id ?? this.#picked));
    });
    return h(
      "div",
      { class: "print-fields" },
      h(
        "label",
        { key: "find" },
        "Find a card",
        h("input", { type: "search", value: this.#filter, oninput }),
      ),
      selectField(
        "Card",
        listed.map(({ id, label }) => /** @type {[string, string]} */ ([id, label])),
        this.#picked,
        (id) => attempt(this.#pick(id)),
      ),
    );
  }

  /** @param {Marked} marked */
  #markRow({ mark }) {
    const path = `/api/enrolment/${mark.kind}/${encodeURIComponent(mark.value)}`;
    const remove = h("button", { onclick: () => attempt(this.#change(this.api.delete(path))) }, "Remove");
    return h(
      "li",
      { key: mark.value },
      h("span", null, `${mark.kind === "tag" ? "Tag" : "Sticker"} ${mark.value}`),
      remove,
    );
  }

  #enrolControls() {
    const listening = this.#listening;
    const field = h("input", {
      name: "code",
      "aria-label": "The sticker's code",
      placeholder: "Or type the sticker's code",
      required: true,
      autocomplete: "off",
      autocapitalize: "characters",
      value: this.#typed,
      oninput: onEdit((text) => {
        this.#typed = text;
        this.redraw();
      }),
    });
    const onsubmit = onSubmit(({ code }) => attempt(this.#enrolSticker(code)));
    return [
      h(
        "button",
        { key: "tags", "aria-pressed": listening, onclick: () => attempt(this.#listen(!listening)) },
        listening ? "Waiting: tap this card on the reader" : "Tap tags on the table's reader",
      ),
      h("p", { class: "problem", role: "alert" }, listening && this.#enrolment.refusal),
      photoButton("Photograph its sticker", "", (photo) =>
        attempt(this.api.post("/api/upload/sticker", photo).then(({ code }) => this.#enrolSticker(code))),
      ),
      h("form", { class: "inline", onsubmit }, field, h("button", null, "Enrol")),
    ];
  }
}

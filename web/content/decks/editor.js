// A saved deck: its questions searched, added, corrected and deleted.
/** @import { Api } from "../../lib/api.js" */
/** @import { Deck, Tasks } from "./page.js" */
/** @import { Category } from "./symbols.js" */
import { section } from "../../host/frame.js";
import { ApiError } from "../../lib/api.js";
import { confirmDialog, toast } from "../../lib/dialogs.js";
import { h, onEdit, onSubmit } from "../../lib/dom.js";
import { pluralize } from "../../lib/text.js";
import { sample } from "./preview.js";
import { symbolPicker } from "./symbols.js";

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {string[]} answers
 * @property {string[]} wrong
 * @property {string} category
 * @property {string} difficulty
 * @property {string} subject
 * @property {string} picture
 * @property {string} sound
 */
/** @typedef {{place: number[] | null, question: Draft}} Entry */
/**
 * @typedef {object} Listing
 * @property {string} revision
 * @property {number} total
 * @property {number} page_size
 * @property {Category[]} categories
 * @property {Record<string, string>} symbols
 * @property {Entry[]} questions
 */

/** @type {Draft} */
const BLANK = {
  ...{ text: "", answers: [], wrong: [], category: "" },
  ...{ difficulty: "medium", subject: "", picture: "", sound: "" },
};

export class DeckEditor {
  /** @type {Listing | null} */
  listing = null;
  /** @type {Entry | null} the question in the form */
  editing = null;
  search = "";
  start = 0;
  /** @type {Map<string, string>} a blob's address for each picture and sound, which take the host's key */
  media = new Map();

  /** @param {Api} api @param {Tasks} tasks @param {Deck} deck @param {(next?: string) => void} close */
  constructor(api, tasks, deck, close) {
    this.api = api;
    this.tasks = tasks;
    this.deck = deck;
    this.close = close;
    this.path = `/api/decks/${deck.name}`;
  }

  async load() {
    /** @type {Listing} */
    const listing = await this.api.get(`${this.path}/questions`, { search: this.search, start: this.start });
    this.listing = listing;
    for (const { question } of listing.questions) await this.fetchMedia(question.picture);
  }

  /** A file that is missing only leaves a gap. @param {string} name */
  async fetchMedia(name) {
    if (!name || this.media.has(name)) return;
    const reply = await this.api.send("GET", `/api/media/${name}`).catch(() => null);
    if (reply) this.media.set(name, URL.createObjectURL(await reply.blob()));
  }

  /** After a conflict the form keeps its words, and is aimed at wherever its question now is.
   * @param {object} edit */
  save(edit) {
    return this.tasks.run("Saving…", async () => {
      const place = String(this.editing?.place);
      const before = this.listing?.questions.find((entry) => String(entry.place) === place)?.question;
      try {
        await this.api.post(`${this.path}/edits`, { revision: this.listing?.revision, ...edit });
      } catch (error) {
        if (!(error instanceof ApiError && error.status === 409)) throw error;
        await this.load();
        const now = this.listing?.questions.find(({ question }) => question.text === before?.text);
        if (this.editing) this.editing.place = now?.place ?? null;
        throw error;
      }
      this.editing = null;
      toast("Saved.");
      await this.load();
    });
  }

  /** @param {string} search @param {number} start */
  find(search, start) {
    [this.search, this.start] = [search, start];
    return this.tasks.run("Searching…", () => this.load());
  }

  /** @param {Entry | null} entry */
  open(entry) {
    this.editing = entry && structuredClone(entry);
    scrollTo(0, 0);
    return this.tasks.run("Opening…", () => this.fetchMedia(entry?.question.sound ?? ""));
  }

  draw() {
    return section(this.deck.title, this.editing ? this.form(this.editing) : this.list());
  }

  list() {
    const { listing, deck, tasks, search, start } = this;
    const button = tasks.button;
    const copy = () =>
      tasks.run("Copying…", async () => this.close((await this.api.post(`${this.path}/copy`)).name));
    const last = listing?.questions.at(-1)?.question;
    const add = () =>
      this.open({ place: null, question: { ...BLANK, category: last?.category ?? "", subject: "" } });
    const row = (/** @type {Entry} */ entry) => {
      const { question } = entry;
      const label = { "aria-label": `Edit: ${question.text}`, disabled: tasks.busy() };
      return sample(
        { ...question, picture: this.media.get(question.picture) ?? "" },
        !deck.shipped && h("button", { ...label, onclick: () => this.open(entry) }, "Edit"),
      );
    };
    return [
      h(
        "div",
        { class: "row" },
        button("All decks", () => this.close()),
        deck.shipped ? button("Make a copy to change", copy) : button("Add a question", add, "primary"),
      ),
      listing &&
        symbolPicker(listing.categories, listing.symbols, tasks.busy(), (name, symbols) =>
          this.save({ symbols: { [name]: symbols } }),
        ),
      h(
        "form",
        { class: "inline", role: "search", onsubmit: onSubmit((fields) => this.find(fields.search, 0)) },
        h("input", { name: "search", type: "search", "aria-label": "Words to find", value: search }),
        h("button", { disabled: tasks.busy() }, "Search"),
      ),
      tasks.progress(),
      listing && [
        h("p", { class: "aside" }, pluralize(listing.total, "question"), search && ` with “${search}”`),
        h("ul", { class: "list" }, listing.questions.map(row)),
        h(
          "div",
          { key: "pages", class: "row" },
          start > 0 && button("Earlier", () => this.find(search, start - listing.page_size)),
          start + listing.page_size < listing.total &&
            button("Later", () => this.find(search, start + listing.page_size)),
        ),
      ],
    ];
  }

  /** @param {Entry} entry */
  form(entry) {
    const { question, place } = entry;
    const button = this.tasks.button;
    /** @param {"text" | "category" | "subject" | "difficulty"} name */
    const bound = (name) => ({
      value: question[name],
      oninput: onEdit((value) => Object.assign(question, { [name]: value })),
    });
    /** @param {"answers" | "wrong"} name */
    const lines = (name) => ({
      value: question[name].join("\n"),
      rows: 3,
      oninput: onEdit((value) => Object.assign(question, { [name]: value.split("\n") })),
    });
    const remove = async () => {
      if (await confirmDialog("Delete this question?", question.text, "Delete")) this.save({ place });
    };
    const own = this.listing?.categories.map(({ name }) => name) ?? [];
    const known = own.length ? own : Object.values(this.listing?.symbols ?? {});
    const options = (/** @type {string[]} */ names) => names.map((name) => h("option", null, name));
    return h(
      "form",
      { key: "question", class: "stack", onsubmit: onSubmit(() => this.save(entry)) },
      h("h3", null, place ? "Edit a question" : "Add a question"),
      h("label", null, "Question", h("textarea", { ...bound("text"), rows: 3, required: true })),
      h("label", null, "Right answer, then other spellings, one a line", h("textarea", lines("answers"))),
      h("label", null, "Wrong choices, one a line", h("textarea", lines("wrong"))),
      h(
        "div",
        { class: "fields" },
        h("label", null, "Category", h("input", { ...bound("category"), list: "known", maxlength: 80 })),
        h("label", null, "Difficulty", h("select", bound("difficulty"), options(["easy", "medium", "hard"]))),
      ),
      h("datalist", { id: "known" }, options(known)),
      h("label", null, "Card's subject", h("input", { ...bound("subject"), placeholder: this.deck.title })),
      this.attachment(question, "picture"),
      this.attachment(question, "sound"),
      this.tasks.progress(),
      h(
        "div",
        { key: "actions", class: "row" },
        h("button", { class: "primary", disabled: this.tasks.busy() }, "Save question"),
        button("Cancel", () => this.open(null)),
        place && button("Delete question", remove, "danger"),
      ),
    );
  }

  /** @param {Draft} question @param {"picture" | "sound"} kind */
  attachment(question, kind) {
    const src = this.media.get(question[kind]);
    const upload = (/** @type {File[]} */ [file]) =>
      this.tasks.run(`Sending ${file.name}…`, async () => {
        const query = new URLSearchParams({ filename: file.name, kind });
        question[kind] = (await this.api.post(`/api/upload/media?${query}`, file)).name;
        await this.fetchMedia(question[kind]);
      });
    const remove = () => this.tasks.run("", async () => void Object.assign(question, { [kind]: "" }));
    const accept = kind === "picture" ? "image/jpeg,image/png,image/webp" : "audio/*";
    return h(
      "div",
      { key: kind, class: "row" },
      src && kind === "picture" && h("img", { class: "thumbnail", src, alt: "The question's picture" }),
      src && kind === "sound" && h("audio", { src, controls: true }),
      question[kind]
        ? this.tasks.button(`Remove the ${kind}`, remove)
        : this.tasks.fileButton(`Add a ${kind}`, { accept }, upload),
    );
  }
}

// Event cards on the Decks page: read from a sheet or from photos, previewed, saved and put into a game.
/** @import { Api } from "../../lib/api.js" */
/** @import { Mapping } from "./mapping.js" */
/** @import { Tasks } from "./page.js" */
/** @import { Preview } from "./preview.js" */
import { section } from "../../host/frame.js";
import { attempt, confirmDialog } from "../../lib/dialogs.js";
import { h, onEdit, onSubmit } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { pluralize } from "../../lib/text.js";
import { columns, doubts, withoutFlags } from "./mapping.js";

/** @typedef {{title: string, text?: string, picture: string, copies?: number, choices?: {label: string, text?: string}[]}} Card */
/** @typedef {Omit<Preview, "samples"> & {samples: Card[]}} CardsPreview */
/** @typedef {{name: string, title: string, cards: number, problem: string}} Deck */
/** @typedef {{id: string, title: string, shipped?: boolean, places?: Record<string, string>}} Game */
/** @typedef {{files: File[], mapping: Mapping}} Request */

const PICTURE_PIXELS = 1200;
const SMALL_PICTURE_BYTES = 400_000;

export class EventDecks {
  library = {
    decks: /** @type {Deck[]} */ ([]),
    games: /** @type {Game[]} */ ([]),
    encounters: /** @type {Game[]} */ ([]),
  };
  /** @type {Request & {preview: CardsPreview, title: string} | null} */
  upload = null;
  /** @type {{deck: Deck, game: string, place: string} | null} */
  placing = null;
  done = "";
  /** The game that the cards were last put into. */
  placedIn = "";
  /** Once they have been worked on they come first, so that the result is in sight on a phone. */
  leads = false;

  /** @param {Api} api @param {Tasks} tasks @param {() => void} redraw */
  constructor(api, tasks, redraw) {
    this.api = api;
    this.tasks = tasks;
    this.redraw = redraw;
  }

  async load() {
    this.library = await this.api.get("/api/event-decks");
  }

  /** @param {string} doing @param {() => Promise<void>} job */
  run(doing, job) {
    this.done = "";
    return this.tasks.run(doing, job, this);
  }

  /** What takes the whole page, if anything does. */
  draw() {
    if (this.upload) return this.previewSections(this.upload);
    return this.placing && this.placingSection(this.placing);
  }

  listSection() {
    const sheetButton = (/** @type {Game} */ { id, title }) =>
      this.tasks.button(`Get the sheet of ${title}'s encounters`, () =>
        attempt(this.api.download(`/api/encounters/${id}/sheet.csv`, "My encounters.csv")),
      );
    return section(
      "Event cards",
      this.done &&
        h(
          "div",
          { class: "notice", role: "status" },
          icon("tick"),
          h("p", null, this.done),
          h(
            "a",
            { class: "button primary", href: `/host?game=${encodeURIComponent(this.placedIn)}` },
            "Start a game",
          ),
        ),
      h(
        "p",
        { class: "aside" },
        "Choose a sheet of titles, texts and choices together with its pictures, or just photos of real cards.",
      ),
      h(
        "div",
        { class: "row" },
        this.tasks.fileButton("Add event cards", { multiple: true }, (files) => this.addFiles(files)),
        this.library.encounters.map(sheetButton),
      ),
      this.tasks.progress(this),
      h(
        "ul",
        { class: "list" },
        this.library.decks.map((deck) => this.deckRow(deck)),
      ),
    );
  }

  /** @param {Deck} deck */
  deckRow(deck) {
    const { name, title, cards, problem } = deck;
    const remove = async () => {
      if (!(await confirmDialog(`Remove ${title}?`, "Games that have these cards keep them.", "Remove")))
        return;
      await this.run("Removing…", () =>
        this.api.delete(`/api/event-decks/${name}`).finally(() => this.load()),
      );
    };
    const use = () => {
      this.startPlacing(deck);
      this.redraw();
    };
    return h(
      "li",
      { key: name, class: "deck" },
      h("span", null, h("b", null, title), h("small", null, problem || pluralize(cards, "card"))),
      h(
        "div",
        { class: "row" },
        h("button", { class: "danger", "aria-label": `Remove ${title}`, onclick: remove }, "Remove"),
        !problem && h("button", { "aria-label": `Use ${title}`, onclick: use }, "Use"),
      ),
    );
  }

  /** They join the files that are already being previewed. @param {File[]} picked */
  addFiles(picked) {
    this.run(`Reading ${pluralize(picked.length, "file")}…`, async () => {
      const files = this.upload?.files.filter(({ name }) => picked.every((file) => file.name !== name)) ?? [];
      // One at a time, as a phone has memory for few decoded photos.
      for (const file of picked) files.push(await shrunk(file));
      await this.showPreview({ files, mapping: this.upload?.mapping ?? {} });
    });
  }

  /** @param {string} path @param {Request} request @param {Record<string, string>} [more] */
  send(path, { files, mapping }, more) {
    const form = new FormData();
    for (const file of files) form.append("file", file);
    return this.api.post(
      `${path}?${new URLSearchParams({ mapping: JSON.stringify(mapping), ...more })}`,
      form,
    );
  }

  /** @param {Request} request */
  async showPreview(request) {
    const preview = await this.send("/api/upload/event-decks/preview", request);
    this.upload = { ...request, preview, title: this.upload?.title ?? preview.title };
  }

  /** @param {NonNullable<EventDecks["upload"]>} upload */
  previewSections(upload) {
    const { files, preview, mapping, title } = upload;
    const { button, fileButton, progress, busy } = this.tasks;
    const replace = this.library.decks.some(
      (deck) => deck.title.toLowerCase() === title.trim().toLowerCase(),
    );
    const correct = (/** @type {Mapping} */ changes) =>
      this.run("Reading it again…", () => this.showPreview({ files, mapping: { ...mapping, ...changes } }));
    const save = () =>
      this.run("Saving…", async () => {
        const deck = await this.send("/api/upload/event-decks", upload, { title, replace: String(replace) });
        await this.load();
        this.upload = null;
        this.startPlacing(deck);
      });
    const oninput = onEdit((value) => {
      upload.title = value;
      this.redraw();
    });
    const usable = preview.cards > 0;
    const sheet = { ...preview, samples: [] };
    const reading =
      preview.table &&
      section("How it is read", doubts(sheet, busy(), correct), columns(sheet, mapping, busy(), correct));
    const notes = [...preview.notes, ...preview.skipped.map(({ where, why }) => `Skipped ${where}: ${why}`)];
    const result = section(
      "Preview",
      h("p", { class: "lead" }, h("b", null, usable ? pluralize(preview.cards, "card") : "No usable card")),
      notes.length > 0 &&
        h(
          "ul",
          { class: "notes" },
          notes.map((note) => h("li", null, withoutFlags(note))),
        ),
      h(
        "div",
        { class: "row" },
        fileButton("Add pictures", { multiple: true }, (more) => this.addFiles(more)),
      ),
      h("ul", { class: "list" }, preview.samples.map(sample)),
      preview.cards > preview.samples.length &&
        h("p", { class: "aside" }, `And ${preview.cards - preview.samples.length} more.`),
      h(
        "form",
        { class: "stack", onsubmit: onSubmit(save) },
        usable &&
          h("label", null, "Title", h("input", { value: title, required: true, maxlength: 60, oninput })),
        usable && replace && h("p", { class: "aside" }, "A deck has this title. Change it to keep both."),
        h(
          "div",
          { class: "row" },
          usable &&
            h(
              "button",
              { class: replace ? "danger" : "primary", disabled: busy() },
              replace ? "Replace it" : "Save cards",
            ),
          button("Cancel", () => this.close()),
        ),
      ),
      progress(this),
    );
    return [reading, result];
  }

  close() {
    this.run("", async () => {
      [this.upload, this.placing] = [null, null];
    });
  }

  games() {
    const { games, encounters } = this.library;
    return [...games.filter((game) => !game.shipped), ...games.filter((game) => game.shipped), ...encounters];
  }

  /** @param {Deck} deck */
  startPlacing(deck, game = this.games()[0]) {
    this.leads = true;
    this.placing = { deck, game: game.id, place: Object.keys(game.places ?? {})[0] ?? "" };
  }

  /** @param {NonNullable<EventDecks["placing"]>} placing */
  placingSection(placing) {
    const { deck, place } = placing;
    const named = (/** @type {string} */ id) => this.games().find((each) => each.id === id);
    const game = named(placing.game);
    /** @param {string} label @param {string[][]} options @param {string} value @param {(value: string) => void} use */
    const picker = (label, options, value, use) => {
      const onchange = onEdit((chosen) => {
        use(chosen);
        this.redraw();
      });
      const listed = options.map(([id, name]) => h("option", { value: id }, name));
      return h(
        "label",
        null,
        label,
        h("select", { key: `${placing.game} ${value}`, value, onchange }, listed),
      );
    };
    const use = () =>
      this.run("Adding the cards…", async () => {
        const placed = await this.api.post(`/api/event-decks/${deck.name}/use`, {
          game: placing.game,
          place,
        });
        await this.load();
        this.placing = null;
        this.placedIn = placed.game;
        this.done = [`The cards are in ${placed.title}.`, ...placed.notes].join(" ");
      });
    const titles = this.games().map(({ id, title }) => [id, title]);
    return section(
      `Put ${deck.title} into a game`,
      h(
        "form",
        { class: "stack", onsubmit: onSubmit(use) },
        picker("Game", titles, placing.game, (id) => this.startPlacing(deck, named(id))),
        game?.places &&
          picker("Draw a card", Object.entries(game.places), place, (chosen) => {
            placing.place = chosen;
          }),
        h("p", { class: "aside" }, consequence(game)),
        h(
          "div",
          { class: "row" },
          h("button", { class: "primary", disabled: this.tasks.busy() }, "Add the cards"),
          this.tasks.button("Not now", () => this.close()),
        ),
      ),
      this.tasks.progress(this),
    );
  }
}

/** @param {Game} [game] */
function consequence(game) {
  if (!game?.places) return "Each encounter takes the title, words and picture of the card that has its id.";
  return game.shipped
    ? "You get a copy of this game with your cards in it."
    : "If the game has these cards already, they keep their effects.";
}

/** @param {Card} card */
function sample({ title, text, picture, copies = 1, choices = [] }) {
  return h(
    "li",
    { class: "sample" },
    picture && h("img", { class: "thumbnail", src: picture, alt: `The picture of ${title}` }),
    h("h3", null, title, copies > 1 && ` × ${copies}`),
    text && h("p", null, text),
    choices.map((choice) =>
      h("p", { class: "aside" }, h("b", null, choice.label), choice.text && ` → ${choice.text}`),
    ),
  );
}

/** A camera's photos would fill an upload after a few cards, and the table keeps them no larger than this.
 * @param {File} file */
async function shrunk(file) {
  if (file.type !== "image/jpeg" || file.size <= SMALL_PICTURE_BYTES) return file;
  // The table says what is wrong with one that the browser cannot decode.
  const photo = await createImageBitmap(file).catch(() => null);
  if (!photo) return file;
  const scale = Math.min(1, PICTURE_PIXELS / Math.max(photo.width, photo.height));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [Math.ceil(photo.width * scale), Math.ceil(photo.height * scale)];
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.imageSmoothingQuality = "high";
  pen.drawImage(photo, 0, 0, canvas.width, canvas.height);
  photo.close();
  const blob = await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.9));
  return blob ? new File([blob], file.name) : file;
}

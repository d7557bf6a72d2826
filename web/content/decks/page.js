/** @import { Mapping } from "./mapping.js" */
/** @import { Preview } from "./preview.js" */

import { openHostPage, section } from "../../host/frame.js";
import { ApiError } from "../../lib/api.js";
import { attempt, confirmDialog, toast } from "../../lib/dialogs.js";
import { h, onEdit, onSubmit, render } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { pluralize } from "../../lib/text.js";
import { DeckEditor } from "./editor.js";
import { EventDecks } from "./event-decks.js";
import { columns, doubts } from "./mapping.js";
import { details, totals } from "./preview.js";
import { symbolPicker } from "./symbols.js";

/** @typedef {{name: string, title: string, shipped: boolean, questions: number, media: boolean}} Deck */
/** @typedef {{files: File[], mapping: Mapping, symbols: Record<string, string[]>}} Request */
/** @typedef {typeof tasks} Tasks */

const EXAMPLE = "1. Which planet is largest?\nAnswer: Jupiter";

const { api, main } = await openHostPage();
let library = { decks: /** @type {Deck[]} */ ([]), largest_file: 0, media: false };
/** @type {Request & {preview: Preview, title: string} | null} */
let upload = null;
/** @type {DeckEditor | null} */
let editor = null;
/** @type {{name: string, title: string, questions: number} | null} */
let saved = null;
let step = "";
let busy = "";
let problem = "";
/** @type {object | undefined} the part of the page that began the latest task */
let taskOwner;
const tasks = { run: runTask, progress, button, fileButton, busy: () => busy !== "" };
const events = new EventDecks(api, tasks, draw);

await attempt(events.load());
await attempt(refresh());

async function refresh() {
  library = await api.get("/api/decks");
  draw();
}

function draw() {
  const list = section(
    "Decks",
    h("ul", { class: "list" }, library.decks.map(deckRow)),
    library.media && h("div", { class: "row" }, button("Delete unused pictures and sounds", tidy)),
  );
  const home = () =>
    events.leads
      ? [events.listSection(), uploadSection(), list]
      : [uploadSection(), list, events.listSection()];
  const page = editor?.draw() ?? events.draw() ?? (upload ? previewSections(upload) : home());
  render(main, h("div", { class: "columns" }, page));
  // Each step begins at its top, wherever the button that led to it was.
  const now = [editor, upload, events.upload, events.placing].map(Boolean).join();
  if (step && now !== step) scrollTo(0, 0);
  step = now;
}

/** @param {string} label @param {() => unknown} onclick */
function button(label, onclick, kind = "") {
  return h("button", { key: label, type: "button", class: kind, disabled: busy !== "", onclick }, label);
}

/** @param {string} label @param {object} props @param {(files: File[]) => unknown} use */
function fileButton(label, props, use) {
  return h("label", { key: label, class: "button file-button" }, label, fileInput(props, use));
}

/** @param {object} props @param {(files: File[]) => unknown} use */
function fileInput(props, use) {
  const onchange = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    const files = [...(input.files ?? [])];
    if (files.length) use(files);
    input.value = "";
  };
  return h("input", { ...props, type: "file", disabled: busy !== "", onchange });
}

/** @param {string} [name] of the deck to open, or none for the list */
async function openDeck(name) {
  editor = null;
  await attempt(refresh());
  const deck = library.decks.find((each) => each.name === name);
  if (!deck) return;
  const opened = new DeckEditor(api, tasks, deck, openDeck);
  editor = opened;
  await runTask("Opening…", () => opened.load());
}

/** An error stays on the page, as it says how to mend the file.
 * @param {string} doing @param {() => Promise<void>} job @param {object} [owner] */
async function runTask(doing, job, owner) {
  [busy, problem, saved, taskOwner] = [doing, "", null, owner];
  draw();
  try {
    await job();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    problem = error.message;
  } finally {
    busy = "";
    draw();
  }
}

/** @param {object} [owner] */
function progress(owner) {
  if (owner !== taskOwner) return null;
  return [
    h("p", { class: busy ? "aside" : "unseen", role: "status" }, busy),
    h("p", { class: "problem", role: "alert" }, problem),
  ];
}

function sizeLimit() {
  return `${library.largest_file / 2 ** 20} MB`;
}

/** @param {string} path @param {Request} request @param {Record<string, string>} [more] */
function send(path, { files, mapping, symbols }, more) {
  const form = new FormData();
  for (const file of files) form.append("file", file);
  const corrections = { mapping: JSON.stringify(mapping), symbols: JSON.stringify(symbols) };
  return api.post(`${path}?${new URLSearchParams({ ...corrections, ...more })}`, form);
}

/** What is on the page changes only once the table has read the file that way. @param {Request} request */
async function showPreview(request) {
  const preview = await send("/api/upload/decks/preview", request);
  upload = { ...request, preview, title: upload?.title ?? preview.title };
}

/** They join the files that are already being previewed. @param {File[]} picked */
function addFiles(picked) {
  runTask(`Reading ${picked[0].name}…`, async () => {
    const kept = upload?.files.filter(({ name }) => picked.every((file) => file.name !== name)) ?? [];
    if ([...kept, ...picked].reduce((total, { size }) => total + size, 0) > library.largest_file) {
      throw new ApiError(
        413,
        `That is more than the limit of ${sizeLimit()}. Split it, or shrink the pictures.`,
      );
    }
    // Copies, so that what is saved is what was previewed even if a file is edited meanwhile.
    const copies = picked.map(async (file) => {
      const bytes = await file.arrayBuffer().catch(() => {
        throw new ApiError(0, `${file.name} cannot be opened. Choose a file that is on this device.`);
      });
      return new File([bytes], file.name);
    });
    await showPreview({
      mapping: {},
      symbols: {},
      ...upload,
      files: [...kept, ...(await Promise.all(copies))],
    });
  });
}

function uploadSection() {
  return section(
    "Add your own questions",
    saved &&
      h(
        "div",
        { class: "notice", role: "status" },
        icon("tick"),
        h("p", null, `Saved ${saved.title}: ${pluralize(saved.questions, "question")}.`),
        h(
          "a",
          { class: "button primary", href: `/host?game=trivia&deck=${encodeURIComponent(saved.name)}` },
          "Start a game",
        ),
      ),
    h(
      "label",
      { class: "drop" },
      h("span", { class: saved ? "button" : "button primary" }, "Choose a question file"),
      h("small", null, `or drop it here with its pictures and sounds, up to ${sizeLimit()} in all.`),
      fileInput({ multiple: true }, addFiles),
    ),
    h(
      "details",
      null,
      h("summary", null, "Or paste questions"),
      h(
        "form",
        { class: "stack", onsubmit: onSubmit(({ text }) => addFiles([new File([text], "My quiz.txt")])) },
        h("textarea", {
          name: "text",
          rows: 8,
          required: true,
          "aria-label": "Pasted questions",
          placeholder: EXAMPLE,
        }),
        h("button", { disabled: busy !== "" }, "Read them"),
      ),
    ),
    progress(),
    h(
      "p",
      { class: "aside" },
      "Any spreadsheet with questions and answers will do. So will quiz text, JSON, and files from Anki, " +
        "Quizlet, Moodle, Kahoot, Quizizz and Blooket. You see what was read, and can correct it, before " +
        "anything is saved.",
    ),
  );
}

/** @param {NonNullable<typeof upload>} chosen */
function previewSections(chosen) {
  const { files, preview, title, mapping } = chosen;
  const plain = (/** @type {string} */ text) => text.trim().replace(/\s+/g, " ").toLowerCase();
  const clash = library.decks.find((deck) => plain(deck.title) === plain(title));
  const disabled = busy !== "";
  const save = (/** @type {string} */ replace) =>
    runTask("Saving…", async () => {
      saved = await send("/api/upload/decks", chosen, { title, replace });
      events.leads = false;
      upload = null;
      await refresh();
    });
  const oninput = onEdit((value) => {
    chosen.title = value;
    draw();
  });
  const cancel = () => {
    [upload, problem] = [null, ""];
    draw();
  };
  const usable = preview.questions > 0;
  const reread = (/** @type {Partial<Request>} */ changes) =>
    runTask("Reading it again…", () => showPreview({ ...chosen, ...changes }));
  // Another reading may have other categories.
  const correct = (/** @type {Mapping} */ changes) =>
    reread({ mapping: { ...mapping, ...changes }, symbols: {} });
  const reading = section(
    "How it is read",
    h("h3", null, files[0].name, files.length > 1 && ` and ${pluralize(files.length - 1, "more file")}`),
    doubts(preview, disabled, correct),
    columns(preview, mapping, disabled, correct),
    h(
      "div",
      { class: "row" },
      fileButton("Add pictures or sounds", { multiple: true }, addFiles),
      Object.keys(mapping).length > 0 &&
        button("Undo my corrections", () => reread({ mapping: {}, symbols: {} })),
    ),
    progress(),
  );
  const result = section(
    "Preview",
    totals(preview),
    details(preview),
    symbolPicker(preview.categories, preview.choices.symbols, disabled, (name, picked) =>
      reread({
        symbols: {
          ...Object.fromEntries(preview.categories.map((c) => [c.name, c.symbols])),
          [name]: picked,
        },
      }),
    ),
    h(
      "form",
      { class: "stack", onsubmit: onSubmit(() => save("")) },
      usable &&
        h("label", null, "Title", h("input", { value: title, required: true, maxlength: 80, oninput })),
      usable &&
        clash &&
        h(
          "div",
          { class: "notice warning", role: "status" },
          h(
            "p",
            null,
            `There is already a deck called ${clash.title}, with ${pluralize(clash.questions, "question")}.`,
          ),
        ),
      h(
        "div",
        { class: "row" },
        usable && h("button", { class: "primary", disabled }, clash ? "Keep both" : "Save deck"),
        usable && clash && !clash.shipped && button("Replace it", () => save(clash.name), "danger"),
        button(usable ? "Cancel" : "Choose another file", cancel),
      ),
      h("p", { class: "problem" }, problem),
    ),
  );
  return [reading, result];
}

async function tidy() {
  const detail = "Any that a deck, a game or a saved game still uses are kept.";
  if (!(await confirmDialog("Delete unused pictures and sounds?", detail, "Delete"))) return;
  const report = (/** @type {{deleted: number, freed_bytes: number, recent: number}} */ done) => {
    const freed = `Deleted ${pluralize(done.deleted, "file")}, ${(done.freed_bytes / 2 ** 20).toFixed(1)} MB.`;
    const kept = done.recent ? ` Kept ${pluralize(done.recent, "unused file")} from the last hour.` : "";
    toast(done.deleted || done.recent ? freed + kept : "They are all in use.");
  };
  await attempt(api.post("/api/media/tidy", {}).then(report));
}

/** @param {Deck} deck */
function deckRow({ name, title, shipped, questions, media }) {
  const path = `/api/decks/${name}`;
  const exporting = (/** @type {string} */ label) => {
    const ending = label.toLowerCase();
    const onclick = () => {
      toast(`Writing ${title}…`);
      attempt(api.download(`${path}/export.${ending}`, `${title}.${ending}`));
    };
    return h("button", { "aria-label": `Export ${title} as ${label}`, onclick }, label);
  };
  const remove = async () => {
    const detail = "Games already started keep their questions. Export it first if you have no copy.";
    if (!(await confirmDialog(`Remove ${title}?`, detail, "Remove"))) return;
    saved = null;
    await attempt(api.delete(path).finally(refresh));
  };
  return h(
    "li",
    { key: name, class: "deck" },
    h(
      "span",
      null,
      h("b", null, title),
      h("small", null, pluralize(questions, "question"), shipped && ", built in"),
    ),
    h(
      "div",
      { class: "row" },
      !shipped &&
        h("button", { class: "danger", "aria-label": `Remove ${title}`, onclick: remove }, "Remove"),
      h("button", { "aria-label": `Open ${title}`, onclick: () => openDeck(name) }, "Open"),
      exporting(media ? "zip" : "xlsx"),
      exporting("CSV"),
    ),
  );
}

/** @import { Preview } from "./preview.js" */

import { openHostPage, section } from "../../host/frame.js";
import { ApiError } from "../../lib/api.js";
import { attempt, confirmDialog, toast } from "../../lib/dialogs.js";
import { h, onEdit, onSubmit, render } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { pluralize } from "../../lib/text.js";
import { details, totals } from "./preview.js";

/** @typedef {{name: string, title: string, shipped: boolean, questions: number}} Deck */

const { api, main } = await openHostPage();
let library = { decks: /** @type {Deck[]} */ ([]), largest_file: 0 };
/** @type {{file: File, preview: Preview, title: string} | null} */
let upload = null;
/** @type {{title: string, questions: number} | null} */
let saved = null;
let busy = "";
let problem = "";

await attempt(refresh());

async function refresh() {
  library = await api.get("/api/decks");
  draw();
}

function draw() {
  const list = section("Decks", h("ul", { class: "list" }, library.decks.map(deckRow)));
  render(main, h("div", { class: "columns" }, upload ? previewSection(upload) : uploadSection(), list));
}

/** An error stays on the page, as it says how to mend the file.
 * @param {string} doing @param {() => Promise<void>} job */
async function runTask(doing, job) {
  [busy, problem, saved] = [doing, "", null];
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

function progress() {
  return [
    h("p", { class: busy ? "aside" : "unseen", role: "status" }, busy),
    h("p", { class: "problem", role: "alert" }, problem),
  ];
}

function sizeLimit() {
  return `${library.largest_file / 2 ** 20} MB`;
}

/** @param {Event} event */
function onFileChosen(event) {
  const input = /** @type {HTMLInputElement} */ (event.currentTarget);
  const picked = input.files?.[0];
  if (!picked) return;
  runTask(`Reading ${picked.name}…`, async () => {
    input.value = "";
    if (picked.size > library.largest_file) {
      throw new ApiError(413, `${picked.name} is larger than the limit of ${sizeLimit()}. Split it.`);
    }
    // A copy, so that what is saved is what was previewed even if the file is edited meanwhile.
    const bytes = await picked.arrayBuffer().catch(() => {
      throw new ApiError(0, `${picked.name} cannot be opened. Choose a file that is on this device.`);
    });
    const file = new File([bytes], picked.name);
    const query = new URLSearchParams({ filename: file.name });
    const preview = await api.post(`/api/upload/decks/preview?${query}`, file);
    upload = { file, preview, title: preview.title };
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
        h(
          "p",
          null,
          `Saved ${saved.title}: ${pluralize(saved.questions, "question")}. Any colour can take it.`,
        ),
        h("a", { class: "button primary", href: "/host" }, "Start a game"),
      ),
    h(
      "label",
      { class: "drop" },
      h("span", { class: saved ? "button" : "button primary" }, "Choose a question file"),
      h("small", null, `or drop it here, up to ${sizeLimit()}. You see what was read before it is saved.`),
      h("input", { type: "file", disabled: busy !== "", onchange: onFileChosen }),
    ),
    progress(),
    h(
      "p",
      { class: "aside" },
      "A spreadsheet (xlsx or CSV) needs only the columns Question and Answer. Add Wrong 1, Wrong 2 and " +
        "Wrong 3 for multiple choice, or export a deck to see every column.",
    ),
    h(
      "p",
      { class: "aside" },
      "Files from Kahoot, Quizizz, Blooket, Open Trivia DB, The Trivia API, OpenTriviaQA, Aiken and Red " +
        "are read as they are.",
    ),
  );
}

/** @param {NonNullable<typeof upload>} chosen */
function previewSection(chosen) {
  const { file, preview, title } = chosen;
  const plain = (/** @type {string} */ text) => text.trim().replace(/\s+/g, " ").toLowerCase();
  const clash = library.decks.find((deck) => plain(deck.title) === plain(title));
  const disabled = busy !== "";
  const save = (/** @type {string} */ replace) =>
    runTask("Saving…", async () => {
      const query = new URLSearchParams({ filename: file.name, title, replace });
      saved = await api.post(`/api/upload/decks?${query}`, file);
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
  const button = (/** @type {string} */ label, /** @type {() => unknown} */ onclick, kind = "") =>
    h("button", { key: label, type: "button", class: kind, disabled, onclick }, label);
  const usable = preview.questions > 0;
  return section(
    "Preview",
    h("h3", null, file.name),
    totals(preview),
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
      progress(),
    ),
    details(preview),
  );
}

/** @param {Deck} deck */
function deckRow({ name, title, shipped, questions }) {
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
      exporting("xlsx"),
      exporting("CSV"),
    ),
  );
}

// /make: the list of games, or with ?edit the one game that this device is working on.
/** @import { Files, Listing, GameList } from "./types.js" */
import { Draft } from "../../content/boards/draft.js";
import { rejectIfTooLarge, withProgressDialog } from "../../content/boards/progress.js";
import { choosePhoto } from "../../content/boards/straighten.js";
import { button, fileButton, undoByKey } from "../../content/boards/widgets.js";
import { openHostPage, section } from "../../host/frame.js";
import { attempt, confirmDialog } from "../../lib/dialogs.js";
import { h, render } from "../../lib/dom.js";
import { GameEditor } from "./editor.js";
import { hint } from "./fields.js";
import { blankFiles, withDefaults } from "./files.js";
import { exportButton, playLink, showSaved } from "./save.js";

// No game's id has an underscore, so this cannot be the draft of a board.
const [DRAFT_GAME, DRAFT_FILE] = ["data_game", "files"];

const { api, main } = await openHostPage();
/** @type {GameEditor | null} */
let editor = null;

/** @param {boolean} editing */
async function navigate(editing) {
  history.pushState(null, "", editing ? "?edit" : location.pathname);
  await attempt(open());
  scrollTo(0, 0);
}

async function open() {
  /** @type {GameList} */
  const library = await api.get("/api/data-games");
  const draft = Draft.load(api, DRAFT_GAME, DRAFT_FILE);
  if (editor) editor.draft.onChange = () => {};
  const editing = draft && new URLSearchParams(location.search).has("edit");
  if (editing) await catchUp(draft, library.games);
  editor = editing ? new GameEditor(main, draft, library.question_decks, () => navigate(false)) : null;
  document.body.classList.toggle("editing", Boolean(editor));
  main.replaceChildren();
  if (!editor) return render(main, gameList(library.games, draft));
  editor.draft.onChange = () => editor?.draw();
  editor.draft.check();
  editor.draw();
}

/** With no work to lose, take up whatever another page or device has saved since.
 * @param {Draft<Files>} draft @param {Listing[]} games */
async function catchUp(draft, games) {
  const id = draft.editorState.board;
  if (draft.unsaved || !games.some((game) => game.id === id && !game.problem)) return;
  const { files, revision } = await api.get(`/api/data-games/${id}`);
  if (revision === draft.revision) return;
  const values = withDefaults(files);
  draft.rebase({ values, revision }, values);
}

/** Whether the editor was opened. @param {Files} files */
async function start(files, { id = "", revision = "", template = "" } = {}) {
  const old = Draft.load(api, DRAFT_GAME, DRAFT_FILE);
  const warning = `Your unsaved work on "${old?.values.game.title}" will be lost.`;
  if (old?.unsaved && !(await confirmDialog("Start afresh?", warning, "Start afresh"))) return false;
  const draft = new Draft(api, DRAFT_GAME, DRAFT_FILE, files, id);
  draft.revision = revision;
  draft.editorState.template = template;
  draft.persist();
  await navigate(true);
  return true;
}

/** A shipped game is a template for a new one. @param {Listing} game */
async function edit({ id, title, shipped }) {
  const { files, revision } = await api.get(`/api/data-games/${id}`);
  if (!shipped) return start(withDefaults(files), { id, revision });
  // With no summary, the table writes one from the rules as they come to be.
  Object.assign(files.game, { title: `${title}, my way`, summary: [] });
  return start(withDefaults(files), { template: id });
}

/** @param {File} file */
async function startFromPhoto(file) {
  if (!rejectIfTooLarge(file) && (await start(blankFiles())) && editor) await choosePhoto(editor, file, true);
}

/** @param {File} file */
async function importGame(file) {
  if (rejectIfTooLarge(file)) return;
  const path = `/api/upload/data-games?${new URLSearchParams({ name: file.name })}`;
  const result = await withProgressDialog("Importing", api.post(path, file));
  if (!result) return;
  await attempt(open());
  showSaved("Imported", api, result);
}

/** @param {Listing} game */
async function remove({ id, title }) {
  if (!(await confirmDialog(`Delete "${title}"?`, "Export it first if you may want it again.", "Delete")))
    return;
  await attempt(api.delete(`/api/data-games/${id}`).then(open));
}

/** @param {Listing[]} games @param {Draft<Files> | null} draft */
function gameList(games, draft) {
  const templates = games.filter(({ shipped }) => shipped);
  const own = games.filter(({ shipped }) => !shipped);
  return h(
    "div",
    { class: "stack" },
    h("p", { class: "lead" }, "Put a game from your shelf on the table, or invent one."),
    draft?.unsaved &&
      h(
        "div",
        { class: "notice warning" },
        h("p", null, `"${draft.values.game.title}" is not saved yet.`),
        button("Carry on", () => navigate(true), { class: "primary" }),
      ),
    h(
      "div",
      { class: "columns" },
      section(
        "New game",
        fileButton("Start from a photo", "image/jpeg,image/png,image/webp", startFromPhoto, "primary"),
        hint("Or start from a template:"),
        button("An empty board", () => start(blankFiles())),
        templates.map((game) => button(game.title, () => attempt(edit(game)))),
      ),
      section(
        "Your games",
        own.length
          ? h("ul", { class: "list" }, own.map(gameRow))
          : hint("The games that you save are listed here."),
        fileButton("Import a game", "", importGame),
      ),
    ),
  );
}

/** @param {Listing} game */
function gameRow(game) {
  const { id, title, problem } = game;
  return h(
    "li",
    { "data-game": id },
    h("span", null, title, problem && h("small", { class: "problem" }, problem)),
    h(
      "div",
      { class: "row" },
      !problem && [playLink(id), button("Edit", () => attempt(edit(game))), exportButton(api, id)],
      button("Delete", () => remove(game), { class: "danger" }),
    ),
  );
}

addEventListener("popstate", () => attempt(open()));
addEventListener("keydown", (event) => editor && undoByKey(editor.draft, event));
attempt(open());

// The first screen: every game's boards and corrected files.
/** @import { Api } from "../../lib/api.js" */
/** @import { Plan, GameContent, SaveResult } from "./types.js" */
import { section } from "../../host/frame.js";
import { attempt, confirmDialog, openDialog, toast } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";
import { BUILT_IN_BOARD, Draft, fetchSaved } from "./draft.js";
import { rejectIfTooLarge, withProgressDialog } from "./progress.js";
import { exportBoard, nextSteps, showSaveResult } from "./save.js";
import { button, fileButton, humanize } from "./widgets.js";

/** @typedef {{api: Api, go(game?: string, file?: string): void, refresh(): void}} Page */

/** @param {Page} page @param {GameContent[]} games */
export function library(page, games) {
  const corrections = h("input", { type: "checkbox" });
  const take = async (/** @type {File} */ file) => {
    if (rejectIfTooLarge(file)) return;
    const query = new URLSearchParams({ name: file.name, corrections: corrections.checked ? "yes" : "no" });
    /** @type {SaveResult | null} */
    const result = await withProgressDialog(
      "Bots are trying the board",
      page.api.post(`/api/upload/boards?${query}`, file),
    );
    if (!result) return;
    page.refresh();
    showSaveResult("Imported", result, nextSteps(page.api, result));
  };
  const importing = section(
    "From another table",
    h("p", { class: "aside" }, "An exported board is one file, with its photos."),
    h("label", { class: "check" }, corrections, "Take its corrected cards too, in place of mine"),
    fileButton("Import a board", "", take),
  );
  // Made afresh each time, as `take` reads this very tick box.
  return h(
    "div",
    { key: `${performance.now()}`, class: "stack" },
    h("p", { class: "lead" }, "The shipped boards and cards are stand-ins. Make them match your own box."),
    h(
      "div",
      { class: "columns" },
      games.map((game) => gameSection(page, game)),
      importing,
    ),
  );
}

/** @param {Page} page @param {GameContent} game */
function gameSection(page, game) {
  const unsaved = Draft.load(page.api, game.id, "board");
  return section(
    game.title,
    unsaved?.unsaved &&
      h(
        "div",
        { class: "notice warning" },
        h("p", null, `"${unsaved.values.name}" is not saved yet.`),
        button("Carry on", () => page.go(game.id, "board"), { class: "primary" }),
      ),
    h(
      "ul",
      { class: "list" },
      game.boards.map((board) => boardRow(page, game, board)),
      game.box.map((file) => dataFileRow(page, game, file)),
    ),
  );
}

/** @param {Page} page @param {GameContent} game @param {GameContent["boards"][0]} board */
function boardRow(page, game, { name, title }) {
  const edit = (empty = false) => attempt(startDraft(page, game, name, empty));
  const remove = async () => {
    if (
      !(await confirmDialog(
        `Delete "${title}"?`,
        "Games that were saved on it can still be played.",
        "Delete",
      ))
    )
      return;
    await attempt(page.api.delete(`/api/boards/${game.id}/${name}`));
    page.refresh();
  };
  const own = [
    button("Edit", edit),
    button("Export", () => exportBoard(page.api, game.id, name)),
    button("Delete", remove, { class: "danger" }),
  ];
  const shipped = [
    button("Start from it", edit),
    button("Start from nothing", () => edit(true)),
    game.box.some(({ corrected }) => corrected) &&
      button("Export with my corrections", () => exportBoard(page.api, game.id, name)),
  ];
  return h(
    "li",
    { "data-board": name },
    h("span", null, name === BUILT_IN_BOARD ? "The shipped board" : title),
    h("div", { class: "row" }, name === BUILT_IN_BOARD ? shipped : own),
  );
}

/** @param {Page} page @param {GameContent} game @param {GameContent["box"][0]} entry */
function dataFileRow(page, game, { file, holds, corrected }) {
  const draft = Draft.load(page.api, game.id, file);
  const restore = async () => {
    const question = `Back to the shipped ${file}?`;
    if (!(await confirmDialog(question, "Your corrections are deleted. Saved games keep theirs.", "Go back")))
      return;
    const reply = await withProgressDialog("Going back", page.api.delete(`/api/boxes/${game.id}/${file}`));
    if (!reply) return;
    draft?.discard();
    page.refresh();
    if (reply.notes.length)
      openDialog("Check your boards", ...reply.notes.map((/** @type {string} */ note) => h("p", null, note)));
    else toast(`The shipped ${file} will be used.`);
  };
  const state = draft?.unsaved ? "Not saved" : corrected && "Corrected";
  return h(
    "li",
    { "data-file": file },
    h(
      "span",
      null,
      humanize(file),
      " ",
      state && h("span", { class: "tag" }, state),
      h("small", null, humanize(holds.join(", "))),
    ),
    h(
      "div",
      { class: "row" },
      button("Correct", () => page.go(game.id, file)),
      (corrected || draft?.unsaved) && button("Back to the shipped one", restore),
    ),
  );
}

/** An empty board keeps the shipped one's sheets, so that its sizes and shapes are a start.
 * @param {Page} page @param {GameContent} game @param {string} board @param {boolean} empty */
async function startDraft({ api, go }, game, board, empty) {
  const old = Draft.load(api, game.id, "board");
  const warning = `Your unsaved work on "${old?.values.name}" will be lost.`;
  if (old?.unsaved && !(await confirmDialog("Start afresh?", warning, "Start afresh"))) return;
  /** @type {{values: Plan, revision: string}} */
  const { values: plan, revision } = await fetchSaved(api, game.id, "board", board);
  if (board === BUILT_IN_BOARD) plan.name = "My board";
  for (const sheet of plan.sheets) {
    sheet.spaces = empty ? [] : (sheet.spaces ?? []);
    sheet.links = empty ? [] : (sheet.links ?? []);
  }
  const draft = new Draft(api, game.id, "board", plan, board);
  draft.revision = revision;
  if (old?.editorState.board === board && board !== BUILT_IN_BOARD)
    draft.editorState.shots = old.editorState.shots;
  draft.persist();
  go(game.id, "board");
}

/** @import { Api } from "../../lib/api.js" */
/** @import { Child, Unchecked } from "../../lib/types.js" */
/** @import { SavedFile, SaveResult } from "./types.js" */
/** @import { Draft } from "./draft.js" */
import { ApiError } from "../../lib/api.js";
import { confirmDialog, openDialog } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";
import { combine, confirmCopy } from "./conflict.js";
import { BUILT_IN_BOARD, fetchSaved } from "./draft.js";
import { labelFault } from "./labels.js";
import { withProgressDialog } from "./progress.js";
import { stripPattern } from "./schema-form.js";
import { button } from "./widgets.js";

const MAX_FAULTS_SHOWN = 6;

/** Null unless it was saved; the reason is then on the screen.
 * @param {Draft<Unchecked>} draft @param {{board?: string, unproven?: boolean}} [how]
 * @returns {Promise<SaveResult | null>} */
export async function save(draft, how = {}) {
  const title = how.unproven ? "Saving" : "Bots are playing a few games";
  /** @type {{result?: SaveResult, newer?: SavedFile} | null} */
  const outcome = await withProgressDialog(title, send(draft, how));
  if (outcome?.newer && draft.file === "board")
    return (await confirmCopy()) ? save(draft, { ...how, board: BUILT_IN_BOARD }) : null;
  if (outcome?.newer) return (await combine(draft, outcome.newer)) ? save(draft, how) : null;
  const result = outcome?.result ?? null;
  if (!result || result.saved) return result;
  if (result.trial) {
    const detail = `${result.trial.problem} Your work is kept on this device either way.`;
    const anyway = await confirmDialog("The bots could not finish", detail, "Save it anyway");
    return anyway ? save(draft, { ...how, unproven: true }) : null;
  }
  const faults = result.faults
    .slice(0, MAX_FAULTS_SHOWN)
    .map(({ file, text }) =>
      h(
        "li",
        null,
        file === draft.file && file !== "board" ? labelFault(stripPattern(text), draft.values) : text,
      ),
    );
  openDialog(
    "It cannot be played yet",
    h("ul", { class: "stack" }, faults),
    result.faults.length > MAX_FAULTS_SHOWN &&
      h("p", null, `And ${result.faults.length - MAX_FAULTS_SHOWN} more.`),
    h("p", { class: "aside" }, "Your work is kept on this device until you have put that right."),
  );
  return null;
}

/** The table's reply, or the newer file if another device has saved one.
 * @param {Draft<Unchecked>} draft @param {{board?: string, unproven?: boolean}} how */
async function send(draft, how) {
  const request = { ...draft.request, ...how };
  try {
    return { result: await draft.api.post(`/api/upload/boards/${draft.game}/save`, request) };
  } catch (error) {
    if (!(error instanceof ApiError) || error.status !== 409 || !draft.revision) throw error;
    // A table that is busy with another job answers 409 too.
    if (draft.file === "board" && request.board === BUILT_IN_BOARD) throw error;
    const newer = await fetchSaved(draft.api, draft.game, draft.file, request.board);
    if (newer.revision === draft.revision) throw error;
    return { newer };
  }
}

/** @param {string} title @param {SaveResult} result @param {...Child} next */
export function showSaveResult(title, { trial, notes }, ...next) {
  const games = trial?.games.map(({ players, winner, turns }) =>
    h("li", null, `${players} bots: ${winner} won on turn ${turns}.`),
  );
  return openDialog(
    title,
    games && [h("p", null, "Bots played it to the end."), h("ul", { class: "trial" }, games)],
    notes.map((note) => h("p", { class: "notice warning" }, note)),
    ...next,
  );
}

/** What to do with a board that has just been saved. @param {Api} api @param {SaveResult} result */
export function nextSteps(api, { game, board, title }) {
  if (board === BUILT_IN_BOARD) return h("p", null, "Its corrections are used from the next new game on.");
  const query = new URLSearchParams({ game, board });
  return [
    h(
      "p",
      null,
      `Pick "${title}" under Board when you start a game. If it has lights or sensors, map them first.`,
    ),
    h(
      "div",
      { class: "row" },
      h("a", { class: "button primary", href: `/wiring?${query}` }, "Map the wiring"),
      h("a", { class: "button", href: "/host" }, "Start a game"),
      button("Export", () => exportBoard(api, game, board)),
    ),
  ];
}

/** @param {Api} api @param {string} game @param {string} board */
export function exportBoard(api, game, board) {
  return withProgressDialog(
    "Exporting",
    api.download(`/api/boards/${game}/${board}/export`, `${game}-${board}.board.json`),
  );
}

/** @import { Api } from "../../lib/api.js" */
/** @import { Unchecked } from "../../lib/types.js" */
/** @import { Draft } from "../../content/boards/draft.js" */
/** @import { Files } from "./types.js" */
import { confirmCopy } from "../../content/boards/conflict.js";
import { withProgressDialog } from "../../content/boards/progress.js";
import { button } from "../../content/boards/widgets.js";
import { ApiError } from "../../lib/api.js";
import { openDialog } from "../../lib/dialogs.js";
import { h, onSubmit } from "../../lib/dom.js";
import { hint } from "./fields.js";
import { sendFiles } from "./requests.js";

const MAX_FAULTS_SHOWN = 6;
const COPY = " (copy)";

/** A game is asked for its name the first time. @param {Draft<Files>} draft */
export function openSaveDialog(draft) {
  if (draft.editorState.board) return save(draft, draft.editorState.board);
  const onsubmit = onSubmit(({ title }) => {
    dialog.close();
    draft.values.game.title = title.trim();
    draft.commit();
    save(draft, "");
  });
  const name = h("input", { name: "title", value: draft.values.game.title, maxlength: 60, required: true });
  const dialog = openDialog(
    "Save the game",
    h(
      "form",
      { class: "stack", onsubmit },
      h("label", null, "Name", name),
      h("button", { class: "primary" }, "Save it"),
    ),
  );
  name.select();
}

/** @param {Draft<Files>} draft @param {string} id @returns {Promise<void>} */
async function save(draft, id) {
  const result = await withProgressDialog("Saving", send(draft, id));
  if (!result) return;
  if (result.stale) {
    if (!(await confirmCopy("game"))) return;
    const { game } = draft.values;
    game.title = game.title.slice(0, 60 - COPY.length) + COPY;
    draft.commit();
    return save(draft, "");
  }
  if (!result.saved) {
    openDialog(
      "It cannot be played yet",
      notices(result.faults),
      hint("Your work is kept on this device until you have put that right."),
    );
    return;
  }
  draft.editorState.board = result.id;
  draft.markSaved({ revisions: { [draft.file]: result.revision } });
  showSaved("Saved", draft.api, result);
}

/** @param {Draft<Files>} draft @param {string} id */
async function send(draft, id) {
  const { api, revision } = draft;
  const copy_of = draft.editorState.board || draft.editorState.template || "";
  try {
    return await sendFiles(draft, "save", { id, revision, copy_of });
  } catch (error) {
    if (!(error instanceof ApiError) || error.status !== 409 || !id) throw error;
    // A table that is busy with another job answers 409 too.
    if ((await api.get(`/api/data-games/${id}`)).revision === revision) throw error;
    return { stale: true };
  }
}

/** @param {string} title @param {Api} api @param {Unchecked} result */
export function showSaved(title, api, { id, findings }) {
  openDialog(
    title,
    h("p", null, "It is on the table's list of games. If its board has lights or sensors, map them first."),
    notices(findings),
    h(
      "div",
      { class: "row" },
      playLink(id, "primary"),
      h("a", { class: "button", href: `/wiring?game=${id}&board=standard` }, "Map the wiring"),
      exportButton(api, id),
    ),
  );
}

/** @param {string} id */
export function playLink(id, look = "") {
  return h("a", { class: `button ${look}`, href: `/host?game=${id}` }, "Play it");
}

/** @param {Api} api @param {string} id */
export function exportButton(api, id) {
  return button("Export", () =>
    withProgressDialog("Exporting", api.download(`/api/data-games/${id}/export`, `${id}.game.json`)),
  );
}

/** @param {{text: string}[]} faults */
function notices(faults) {
  return faults.slice(0, MAX_FAULTS_SHOWN).map(({ text }) => h("p", { class: "notice warning" }, text));
}

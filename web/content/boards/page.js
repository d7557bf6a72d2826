// /boards. The address says what is open, so that a reload and the back button both work.
/** @import { Unchecked } from "../../lib/types.js" */
/** @import { GameContent } from "./types.js" */
import { openHostPage } from "../../host/frame.js";
import { attempt } from "../../lib/dialogs.js";
import { render } from "../../lib/dom.js";
import { DataFileEditor } from "./data-editor.js";
import { BUILT_IN_BOARD, Draft, fetchSaved } from "./draft.js";
import { BoardEditor } from "./editor.js";
import { library } from "./library.js";
import { undoByKey } from "./widgets.js";

const { api, main } = await openHostPage();
/** @type {BoardEditor | DataFileEditor | null} */
let editor = null;

function navigate(game = "", file = "") {
  history.pushState(null, "", game ? `?${new URLSearchParams({ game, file })}` : location.pathname);
  refresh();
  scrollTo(0, 0);
}

function refresh() {
  attempt(open());
}

async function open() {
  /** @type {GameContent[]} */
  const games = await api.get("/api/boards");
  const query = new URLSearchParams(location.search);
  const game = games.find(({ id }) => id === query.get("game"));
  if (editor) editor.draft.onChange = () => {};
  editor = null;
  try {
    if (game) editor = await createEditor(game, query.get("file") ?? "board");
  } finally {
    document.body.classList.toggle("editing", Boolean(editor));
    main.replaceChildren();
    if (!editor) render(main, library({ api, go: navigate, refresh }, games));
  }
  if (!editor) return;
  editor.draft.onChange = () => editor?.draw();
  editor.draft.check();
  editor.draw();
}

/** @param {GameContent} game @param {string} file */
async function createEditor(game, file) {
  /** @type {Draft<Unchecked> | null} */
  let draft = Draft.load(api, game.id, file);
  if (draft && !game.boards.some(({ name }) => name === draft?.editorState.board))
    draft.editorState.board = BUILT_IN_BOARD;
  if (file === "board") return draft && new BoardEditor(main, game, draft, navigate);
  const { schema, values, revision } = await fetchSaved(api, game.id, file, BUILT_IN_BOARD);
  if (!draft?.unsaved) {
    draft = new Draft(api, game.id, file, values, draft?.editorState.board ?? BUILT_IN_BOARD);
    draft.revision = revision;
  }
  return new DataFileEditor(main, game, draft, schema, navigate);
}

addEventListener("popstate", refresh);
addEventListener("keydown", (event) => {
  if (editor && undoByKey(editor.draft, event) && editor instanceof BoardEditor) editor.onKeyDown(event);
});
refresh();

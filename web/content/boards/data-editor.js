// The editor of a game's other files: cards, tokens and costs.
/** @import { Unchecked } from "../../lib/types.js" */
/** @import { GameContent } from "./types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Schema } from "./schema.js" */
import { h, render } from "../../lib/dom.js";
import { labelFault } from "./labels.js";
import { save, showSaveResult } from "./save.js";
import { schemaFields, stripPattern } from "./schema-form.js";
import { editorBar, humanize, selectField } from "./widgets.js";

const MAX_FAULTS_SHOWN = 3;

export class DataFileEditor {
  /** @type {Set<string>} */
  #open = new Set();

  /** @param {HTMLElement} main @param {GameContent} game @param {Draft<Unchecked>} draft
   * @param {Schema} schema @param {() => void} leave */
  constructor(main, game, draft, schema, leave) {
    this.main = main;
    this.game = game;
    this.draft = draft;
    this.schema = schema;
    this.leave = leave;
    const parts = Object.keys(schema.properties).filter((name) => name !== "version");
    if (parts.length === 1) this.#open.add(parts[0]);
  }

  draw() {
    const { draft, game, schema } = this;
    const faults = draft.faults ?? [];
    const own = faults.filter(({ file }) => file === draft.file).map(({ text }) => text);
    const sheaf = {
      root: schema,
      values: draft.values,
      faults: own,
      open: this.#open,
      redraw: () => this.draw(),
    };
    /** @param {Unchecked} values @param {string} [typingIn] */
    const set = (values, typingIn) => {
      draft.values = values;
      draft.commit(typingIn);
    };
    const against = (/** @type {string} */ board) => {
      draft.editorState.board = board;
      draft.check();
      draft.commit();
    };
    const boards = Object.entries(Object.fromEntries(game.boards.map(({ name, title }) => [name, title])));
    const texts = faults.map(({ file, text }) =>
      file === draft.file ? labelFault(stripPattern(text), draft.values) : `${humanize(file)}: ${text}`,
    );
    render(
      this.main,
      h(
        "div",
        { class: "box stack" },
        editorBar(humanize(draft.file), draft, this.leave, () => this.#save()),
        h("p", { class: "aside" }, `Make these match your box. They serve every new game of ${game.title}.`),
        boards.length > 1 && selectField("Check them on the board", boards, draft.editorState.board, against),
        schemaFields(sheaf, { schema, value: draft.values, label: "", path: "", set }),
        h(
          "div",
          {
            class: `check-result ${texts.length ? "notice warning" : ""}`,
            role: "status",
            "aria-busy": draft.checking,
          },
          texts.slice(0, MAX_FAULTS_SHOWN).map((text) => h("p", null, text)),
          texts.length > MAX_FAULTS_SHOWN && h("p", null, `And ${texts.length - MAX_FAULTS_SHOWN} more.`),
        ),
      ),
    );
  }

  async #save() {
    const result = await save(this.draft);
    if (!result) return;
    this.draft.markSaved(result);
    showSaveResult("Saved", result, h("p", null, "They are used from the next new game on."));
  }
}

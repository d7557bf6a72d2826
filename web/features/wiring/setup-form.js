/** @import { Api } from "../../lib/api.js" */
/** @import { GameInfo } from "../../lib/types.js" */
/** @import { Choice, BoardInfo, State } from "./types.js" */
import { section } from "../../host/frame.js";
import { ApiError } from "../../lib/api.js";
import { attempt, confirmDialog } from "../../lib/dialogs.js";
import { h, onEdit } from "../../lib/dom.js";
import { pluralize } from "../../lib/text.js";

const PARTS = { both: "Lights and sensors", lights: "Lights only", sensors: "Sensors only" };
const ANCHORS = { slots: "Fixed in the table, under the slots", tiles: "On each tile, and moves with it" };

/** The form that picks a board, and starts or resumes its mapping. */
export class SetupForm {
  /** @type {BoardInfo | null} */
  #boardInfo = null;
  #problem = "";

  /** @param {Api} api @param {GameInfo[]} catalogue @param {() => void} redraw
   * @param {(choice: Choice, resume: boolean) => void} begin */
  constructor(api, catalogue, redraw, begin) {
    this.api = api;
    this.catalogue = catalogue;
    this.redraw = redraw;
    this.begin = begin;
    /** @type {Choice} */
    this.choice = { game: catalogue[0].id, board: "standard", parts: "both", anchor: "slots" };
  }

  /** An unknown game or board gives way to the first. @param {Partial<Choice>} change */
  async pick(change) {
    const choice = { ...this.choice, ...change };
    if (!this.catalogue.some(({ id }) => id === choice.game)) choice.game = this.catalogue[0].id;
    this.choice = choice;
    if (!(choice.board in this.#boards())) choice.board = "standard";
    // A reload then comes back to this board.
    history.replaceState(null, "", `?${new URLSearchParams({ game: choice.game, board: choice.board })}`);
    [this.#boardInfo, this.#problem] = [null, ""];
    this.redraw();
    const reply = await this.api.get(this.#path()).catch((error) => {
      if (!(error instanceof ApiError)) throw error;
      return error;
    });
    if (this.choice !== choice) return;
    if (reply instanceof ApiError) this.#problem = reply.message;
    else this.#boardInfo = reply;
    this.redraw();
  }

  /** @param {State} state */
  draw({ can, simulated }) {
    if (!can.length) {
      return section(
        "Map the wiring",
        h("p", null, "This rig has no lights or sensors. The screens do it all."),
      );
    }
    const facts = this.#boardInfo;
    const games = Object.fromEntries(this.catalogue.map(({ id, title }) => [id, title]));
    const set = (/** @type {Partial<Choice>} */ change) => {
      Object.assign(this.choice, change);
      this.redraw();
    };
    return section(
      "Map the wiring",
      h(
        "p",
        null,
        "Show the table which LED and which sensor lies under each space. Lay the board on the table, " +
          "clear it, and have one pawn at hand. Each board keeps its own mapping.",
      ),
      h(
        "div",
        { class: "grid" },
        select("Game", games, this.choice.game, (game) => this.pick({ game, board: "standard" })),
        select("Board", this.#boards(), this.choice.board, (board) => this.pick({ board })),
        can.length > 1 && select("Map", PARTS, this.choice.parts, (parts) => set({ parts })),
        facts?.tiles && select("The wiring is", ANCHORS, this.choice.anchor, (anchor) => set({ anchor })),
      ),
      h("p", { class: "problem", role: "alert" }, this.#problem),
      facts && this.#actions(facts),
      simulated &&
        h(
          "p",
          { class: "aside" },
          "This table is simulated, and is shown beside the wizard. To miswire it, start it with --scramble 7.",
        ),
    );
  }

  /** @param {BoardInfo} facts */
  #actions({ draft, mapped, learned, dark, spaces }) {
    const drop = async (/** @type {string} */ query, /** @type {[string, string, string]} */ question) => {
      if ((await confirmDialog(...question)) && (await attempt(this.api.delete(this.#path() + query))))
        this.pick({});
    };
    const discard = () =>
      drop("?only=draft", ["Discard it?", "The saved mapping stays as it is.", "Discard"]);
    const forget = () =>
      drop("", ["Forget this board's mapping?", "The rig file or the default wiring then counts.", "Forget"]);
    const source = this.choice.board === "standard" ? "the rig file" : "the shipped board or the rig file";
    const otherwise = mapped ? `with the mapping of ${source}` : "with the default wiring";
    const buttons = draft
      ? [
          h(
            "button",
            { key: "resume", class: "primary", onclick: () => this.begin(draft.choice, true) },
            "Resume",
          ),
          h("button", { key: "discard", onclick: discard }, "Discard"),
        ]
      : h(
          "button",
          { key: "start", class: "primary", onclick: () => this.begin(this.choice, false) },
          "Start",
        );
    return [
      h(
        "p",
        { class: "aside" },
        `${spaces} spaces, ${learned ? "mapped already" : otherwise}. `,
        dark > 0 && `The mapping leaves ${pluralize(dark, "space")} dark. `,
        draft && `A mapping is under way. LEDs done: ${draft.leds}. Sensors done: ${draft.sensors}.`,
      ),
      h(
        "div",
        { class: "row" },
        buttons,
        learned && h("button", { class: "danger", onclick: forget }, "Forget mapping"),
      ),
    ];
  }

  #path() {
    return `/api/wiring/boards/${this.choice.game}/${this.choice.board}`;
  }

  #boards() {
    const game = this.catalogue.find(({ id }) => id === this.choice.game);
    return game?.settings.find(({ id }) => id === "board")?.choices ?? {};
  }
}

/** @param {string} label @param {Record<string, string>} choices @param {string} value @param {(value: string) => unknown} use */
function select(label, choices, value, use) {
  const options = Object.entries(choices).map(([value, text]) => h("option", { key: value, value }, text));
  return h(
    "label",
    { key: label },
    label,
    h("select", { "aria-label": label, value, onchange: onEdit(use) }, options),
  );
}

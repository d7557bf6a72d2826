/** @import { Answer, Board, Context, LogEntry, Extension, GameInfo, Panels, Prompt, Space, Unchecked, View } from "../lib/types.js" */
/** @import { Api } from "../lib/api.js" */

import { attempt, blockDoubleTap, toast } from "../lib/dialogs.js";
import { applyPreferences } from "../lib/preferences.js";
import { ViewStream } from "../lib/stream.js";
import { Announcer } from "./announcer.js";
import { GameBoard } from "./board/board.js";
import { spaceOptions } from "./controls.js";
import { Lessons } from "./lessons.js";
import { callGuarded, loadExtension, loadPanels } from "./plugins.js";

/** @typedef {{seat: number, mine: Unchecked, log: LogEntry[]}} Peek */

/** Follows the view and sends answers. The phone page and the table screen each draw from one. */
export class GameClient {
  view = /** @type {View} */ (/** @type {unknown} */ (null));
  /** @type {GameInfo[]} */
  catalogue = [];
  /** @type {Panels} */
  panels = {};
  /** The secrets behind the prompt that is open on the table screen. @type {Peek | null} */
  revealedSecrets = null;
  board = new GameBoard();
  lessons = new Lessons();
  /** Where to draw the pawns. */
  pawnPositions = () => this.view.pawns;

  #announcer = new Announcer();
  /** @type {Map<string, Panels>} */
  #panelsByGame = new Map();
  /** @type {Map<string, Extension>} */
  #extensions = new Map();
  /** Drafts by prompt id, and whatever else panels keep. @type {Map<string, Unchecked>} */
  #drafts = new Map();
  /** @type {Set<string>} */
  #answeredIds = new Set();
  /** The id of the prompt that was last opened by hand. */
  #expandedId = "";
  /** @type {View | null} */
  #pendingView = null;
  #loading = false;

  /** @param {"phone" | "table"} place @param {Api} api @param {() => void} draw @param {() => unknown} [onRevoked] */
  constructor(place, api, draw, onRevoked) {
    this.place = place;
    this.api = api;
    this.draw = draw;
    this.stream = new ViewStream(api, (view) => this.#onView(view), onRevoked);
    this.board.tapped = (space, pawn) => this.#onBoardTap(space, pawn);
    applyPreferences();
  }

  get game() {
    return this.catalogue.find(({ id }) => id === this.view.game);
  }

  /** @param {Peek | null} [peek] @returns {Context} */
  context(peek = null) {
    const { view, place, api, catalogue, remember, redraw, answer } = this;
    const { seat, mine } = peek ?? view;
    return { view, place, api, catalogue, remember, redraw, answer, seat, mine, spaces: this.board.spaces };
  }

  /** @type {Context["remember"]} */
  remember = (name, initial) => {
    if (!this.#drafts.has(name)) this.#drafts.set(name, initial);
    return this.#drafts.get(name);
  };

  redraw = () => {
    if (!this.view) return;
    const focused = document.activeElement;
    this.draw();
    const targets = new Map(this.#boardTargets().map(({ space, number }) => [space, number]));
    const markers = this.view.game && this.callPanels((panels) => panels.markers?.(this.context()));
    this.board.draw({ view: this.view, targets, markers, places: this.pawnPositions() });
    if (!this.idleContent().length) this.#announcer.afterRender(this, focused);
  };

  /** @param {Prompt} prompt @param {Answer} answer */
  answer = async (prompt, answer) => {
    if (this.#answeredIds.has(prompt.id)) return false;
    this.#answeredIds.add(prompt.id);
    blockDoubleTap();
    const request = this.api.post("/api/actions", { prompt: prompt.id, answer });
    const saved = await attempt(request, [409]);
    if (!saved) this.#answeredIds.delete(prompt.id);
    return saved;
  };

  /** @template T @param {(panels: Panels) => T} ask */
  callPanels(ask) {
    return callGuarded(() => ask(this.panels));
  }

  /** @template T @param {(extension: Extension) => T} ask */
  callExtensions(ask) {
    const present = [...this.#extensions].filter(([name]) => this.view.extensions[name]);
    return present.map(([, extension]) => callGuarded(() => ask(extension))).filter(Boolean);
  }

  /** What to draw in place of a game that is only a demonstration. Empty for a real one. */
  idleContent() {
    return this.view.game ? this.callExtensions((extension) => extension.idle?.(this.context())) : [];
  }

  /** @param {Prompt} prompt */
  isCovered(prompt) {
    return this.place === "table" && prompt.secret && prompt.id !== this.#expandedId;
  }

  /** The prompts whose controls show: required ones (but one move only), and an optional one if opened. */
  expandedPrompts() {
    const { prompts, focus, paused } = this.view;
    const visible = paused ? [] : prompts.filter((prompt) => !this.isCovered(prompt));
    const moves = visible.filter((prompt) => prompt.kind === "move" && prompt.required);
    const move =
      moves.find(({ id }) => id === this.#expandedId) ??
      moves.find((prompt) => prompt.kind === "move" && prompt.pawn === focus) ??
      moves[0];
    return visible.filter((prompt) =>
      moves.includes(prompt) ? prompt === move : prompt.required || prompt.id === this.#expandedId,
    );
  }

  /** @param {Prompt | null} prompt null folds and covers everything */
  async expand(prompt) {
    this.revealedSecrets = null;
    if (prompt?.secret && this.place === "table") {
      blockDoubleTap();
      this.revealedSecrets = await this.peek(prompt.seat);
      if (!this.revealedSecrets) return;
    }
    this.#expandedId = prompt?.id ?? "";
    if (prompt?.kind === "move" && !prompt.secret)
      attempt(this.api.post("/api/focus", { prompt: prompt.id }), [409]);
    this.lessons.update(this.game, this.expandedPrompts(), []);
    this.redraw();
  }

  /** @param {number} seat @returns {Promise<Peek | null>} */
  async peek(seat) {
    const request = this.api.get("/api/peek", { seat });
    return (await attempt(request)) ? { ...(await request), seat } : null;
  }

  /** What a tap on the board would answer. An optional prompt that was opened has the board to itself. */
  #boardTargets() {
    const unfolded = this.expandedPrompts();
    const each = [...unfolded.filter((prompt) => !prompt.required), ...unfolded].map((prompt) =>
      spaceOptions(prompt).map((spot) => ({ ...spot, prompt })),
    );
    return each.find((found) => found.length) ?? [];
  }

  /** @param {Space | null} space @param {string} pawn */
  async #onBoardTap(space, pawn) {
    const unfolded = this.expandedPrompts();
    const hits = this.#boardTargets().filter((spot) => spot.space === space?.id);
    if (hits.length === 1) return this.answer(hits[0].prompt, hits[0].option.id);
    if (hits.length) return toast(`There is more than one choice for ${space?.label}. Pick from the list.`);
    for (const prompt of this.view.prompts) {
      if (prompt.kind === "move" && prompt.pawn === pawn && !this.isCovered(prompt))
        return this.expand(prompt);
      const about =
        prompt.kind === "choose" && pawn ? prompt.options.filter((option) => option.pawn === pawn) : [];
      if (about.length === 1 && unfolded.includes(prompt)) return this.answer(prompt, about[0].id);
    }
    const move = unfolded.findLast((prompt) => prompt.kind === "move");
    if (!space) return;
    if (!move) return toast(space.label);
    const why = this.api.get("/api/why-not", { prompt: move.id, space: space.id });
    return attempt(
      why.then(({ text }) => toast(text)),
      [409],
    );
  }

  /** @param {View} view */
  async #onView(view) {
    this.#pendingView = view;
    if (this.#loading) return;
    this.#loading = true;
    while (this.#pendingView) {
      /** @type {View} */
      const next = this.#pendingView;
      this.#pendingView = null;
      try {
        await this.#loadAssets(next);
      } catch {
        this.#pendingView ??= next;
        await new Promise((done) => setTimeout(done, 1000));
        continue;
      }
      callGuarded(() => this.#applyView(next));
    }
    this.#loading = false;
  }

  /** Fetch what this view needs before it can be drawn. @param {View} view */
  async #loadAssets(view) {
    for (const name of Object.keys(view.extensions)) {
      if (!this.#extensions.has(name)) this.#extensions.set(name, await loadExtension(name));
    }
    if (this.view && view.sitting === this.view.sitting) return;
    /** @type {[GameInfo[], Board | null, Panels]} */
    const [catalogue, board, panels] = await Promise.all([
      this.catalogue.length ? this.catalogue : this.api.get("/api/catalogue"),
      view.game ? this.api.get("/api/board") : null,
      view.game ? (this.#panelsByGame.get(view.game) ?? loadPanels(view.game)) : {},
    ]);
    this.catalogue = catalogue;
    this.panels = panels;
    if (view.game) this.#panelsByGame.set(view.game, panels);
    if (board) this.board.load(board);
    this.#drafts.clear();
    this.lessons.current = null;
  }

  /** @param {View} view */
  #applyView(view) {
    const before = this.view;
    const newEntries =
      before?.sitting === view.sitting ? view.log.filter(({ version }) => version > before.version) : [];
    const open = new Set(view.prompts.map(({ id }) => id));
    for (const { id } of before?.prompts ?? []) {
      if (open.has(id)) continue;
      for (const name of this.#drafts.keys())
        if (name === id || name.startsWith(`${id} `)) this.#drafts.delete(name);
      this.#answeredIds.delete(id);
    }
    // Lifting a real pawn overrules the one picked on screen.
    const picked = view.prompts.find(({ id }) => id === this.#expandedId);
    const overruled =
      picked?.kind === "move" && view.focus && view.focus !== before.focus && view.focus !== picked.pawn;
    if (!picked || overruled) [this.#expandedId, this.revealedSecrets] = ["", null];
    this.view = view;
    this.board.flash(newEntries);
    if (view.winner !== null) this.lessons.current = null;
    else if (view.role === "seat" || view.role === "screen")
      this.lessons.update(this.game, this.expandedPrompts(), newEntries);
    if (!this.idleContent().length) this.#announcer.announceChanges(this, before, newEntries);
    this.redraw();
  }
}

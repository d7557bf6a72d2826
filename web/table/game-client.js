/** @import { Answer, Board, Context, LogEntry, Extension, GameInfo, Panels, Prompt, Space, Staging, Unchecked, View } from "../lib/types.js" */
/** @import { Attention, Sheet } from "./attention.js" */
/** @import { Api } from "../lib/api.js" */

import { applyBranding, loadBranding } from "../features/branding/follow.js";
import { attempt, blockDoubleTap, toast } from "../lib/dialogs.js";
import { applyPreferences } from "../lib/preferences.js";
import { ViewStream } from "../lib/stream.js";
import { ScenePlayer } from "../scenes/player.js";
import { Announcer } from "./announcer.js";
import { decide } from "./attention.js";
import { GameBoard } from "./board/board.js";
import { spaceOptions } from "./controls.js";
import { Lessons } from "./lessons.js";
import { callGuarded, loadExtension, loadPanels } from "./plugins.js";
import { Results } from "./results.js";

/** @typedef {{seat: number, mine: Unchecked, log: LogEntry[]}} Peek */

const MAX_HOLD_MS = 1000;
const MAX_ACTED_OUT = 12;

/** Follows the view and sends answers. The phone page and the table screen each draw from one. */
export class GameClient {
  view = /** @type {View} */ (/** @type {unknown} */ (null));
  /** @type {GameInfo[]} */
  catalogue = [];
  /** @type {Panels} */
  panels = {};
  /** The secrets behind the prompt that is open on the table screen. @type {Peek | null} */
  revealedSecrets = null;
  /** What is on the stage. It is decided afresh for each redraw. */
  attention = /** @type {Attention} */ (/** @type {unknown} */ (null));
  /** Each is given the new log entries once their view is drawn, and never old ones after a reload.
   * @type {((entries: LogEntry[]) => void)[]} */
  eventListeners = [];
  /** The game was won while this page was open. */
  sawTheWin = false;
  board = new GameBoard();
  lessons = new Lessons();
  /** The table screen sets this to open its way of starting a game. */
  chooseGame = () => {};
  /** Where to draw the pawns. */
  pawnPositions = () => this.view.pawns;

  #scenes;
  #announcer;
  /** @type {Map<string, Panels>} */
  #panelsByGame = new Map();
  /** @type {Map<string, Extension>} */
  #extensions = new Map();
  /** Drafts by prompt id, and whatever else panels keep. @type {Map<string, Unchecked>} */
  #drafts = new Map();
  /** @type {Set<string>} */
  #answeredIds = new Set();
  /** The prompt that was last opened by hand. @type {Prompt | null} */
  #opened = null;
  /** @type {Set<string>} */
  #putOff = new Set();
  /** @type {Sheet} */
  #sheet = "";
  #results;
  /** Resolves when the finger that is on a button has lifted. */
  #fingerUp = Promise.resolve();
  /** @type {View | null} */
  #pendingView = null;
  #loading = false;

  /** @param {"phone" | "table"} place @param {Api} api @param {() => void} draw @param {() => unknown} [onRevoked] */
  constructor(place, api, draw, onRevoked) {
    this.place = place;
    this.api = api;
    this.draw = draw;
    this.#scenes = new ScenePlayer(place, api);
    this.#announcer = new Announcer(this.#scenes);
    this.stream = new ViewStream(api, (view) => this.#onView(view), onRevoked);
    this.board.tapped = (space, pawn) => this.#onBoardTap(space, pawn);
    this.#results = new Results(place);
    addEventListener("pointerdown", ({ target }) => {
      if (target instanceof Element && target.closest("#side button")) this.#fingerUp = tapEnded();
    });
    applyPreferences();
  }

  get game() {
    return this.catalogue.find(({ id }) => id === this.view.game);
  }

  /** @param {Peek | null} [peek] @returns {Context} */
  context(peek = null) {
    const { view, place, api, catalogue, remember, redraw, answer } = this;
    const { seat, mine } = peek ?? view;
    const open = (/** @type {Prompt} */ prompt) => this.open(prompt);
    return {
      view,
      place,
      api,
      catalogue,
      remember,
      redraw,
      answer,
      open,
      seat,
      mine,
      spaces: this.board.spaces,
    };
  }

  /** @type {Context["remember"]} */
  remember = (name, initial) => {
    if (!this.#drafts.has(name)) this.#drafts.set(name, initial);
    return this.#drafts.get(name);
  };

  redraw = () => {
    if (!this.view) return;
    const focused = document.activeElement;
    this.attention = this.#decide();
    document.body.dataset.version = String(this.view.version);
    this.draw();
    const targets = new Map(this.#boardTargets().map(({ space, number }) => [space, number]));
    const markers = this.view.game && this.callPanels((panels) => panels.markers?.(this.context()));
    const movable = this.view.prompts.flatMap((prompt) => (prompt.kind === "move" ? prompt.pawn : []));
    this.board.draw({ view: this.view, targets, movable, markers, places: this.pawnPositions() });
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
    return this.place === "table" && prompt.secret && prompt.id !== this.#opened?.id;
  }

  /** The seats that this page answers for. */
  ownSeats() {
    const { role, seat, seats } = this.view;
    const own = seats.filter((each) => (role === "screen" ? !each.bot && !each.phone : each.seat === seat));
    return own.map((each) => each.seat);
  }

  /** @param {Prompt} prompt @returns {Staging} */
  staging(prompt) {
    return this.callPanels((panels) => panels.staging?.(this.context(), prompt)) || {};
  }

  /** The prompts that can be answered without opening anything. */
  shownPrompts() {
    const claimed = this.view.prompts.filter((prompt) => prompt.required && this.#isClaimed(prompt));
    return [...this.attention.prompts, ...(this.view.paused ? [] : claimed)].filter(
      (prompt) => !this.isCovered(prompt),
    );
  }

  /** Bring a prompt to the stage, and uncover it. @param {Prompt} prompt */
  async open(prompt) {
    this.revealedSecrets = null;
    if (!prompt.required || prompt.secret) blockDoubleTap();
    if (prompt.secret && this.place === "table") {
      this.revealedSecrets = await this.peek(prompt.seat);
      if (!this.revealedSecrets) return;
    }
    this.#opened = prompt;
    if (this.#sheet !== "map") this.#sheet = "";
    // The same request makes the bots wait while an optional form is filled in.
    if (prompt.kind === "move" || (prompt.kind === "amounts" && !prompt.required)) this.#light(prompt);
    this.#teach([]);
    this.redraw();
  }

  /** Go back from whatever was opened, or came up by itself. */
  close() {
    blockDoubleTap();
    if (this.#sheet) return this.showSheet("");
    const [closed] = this.attention.prompts;
    if (closed) this.#putOff.add(closed.id);
    [this.#opened, this.revealedSecrets] = [null, null];
    this.redraw();
    const beneath = this.view.prompts.find(({ required }) => required);
    if (closed?.kind === "move" && beneath) this.#light(beneath);
  }

  /** Asking for the sheet that is showing puts it away. @param {Sheet} sheet */
  showSheet(sheet) {
    this.#sheet = sheet === this.#sheet ? "" : sheet;
    this.redraw();
  }

  /** The result on the stage has been read. */
  markRead() {
    blockDoubleTap();
    if (this.attention.result) this.#results.markRead(this.attention.result.version);
    this.#teach([]);
    this.redraw();
  }

  #decide() {
    const { view } = this;
    const context = this.context();
    const listed = view.prompts.filter((prompt) => !this.#isClaimed(prompt));
    return decide({
      view,
      prompts: listed.map((prompt) => ({ ...this.staging(prompt), prompt })),
      opened: this.#opened?.id ?? "",
      putOff: this.#putOff,
      sheet: this.#sheet,
      ...this.#results.pending(this.ownSeats(), (entry) =>
        this.callPanels((panels) => panels.result?.(context, entry)),
      ),
      featured: Boolean(view.game && this.callPanels((panels) => panels.featured?.(context))),
      // A map whose pawns can be dragged stands in for the cardboard, so it is never put away.
      lit: view.lit && !this.board.dragHandler,
    });
  }

  /** @param {Prompt} prompt */
  #isClaimed(prompt) {
    if (this.place === "table" && prompt.secret) return false;
    return this.callPanels((panels) => panels.claims?.(this.context(), prompt));
  }

  /** Have the table light this prompt's stops, and no other's. @param {Prompt} prompt */
  #light(prompt) {
    if (!prompt.secret) attempt(this.api.post("/api/focus", { prompt: prompt.id }), [409]);
  }

  /** @param {LogEntry[]} newEntries */
  #teach(newEntries) {
    this.attention = this.#decide();
    if (this.view.winner !== null) this.lessons.current = null;
    else if (this.ownSeats().length) this.lessons.update(this.game, this.shownPrompts(), newEntries);
  }

  /** @param {number} seat @returns {Promise<Peek | null>} */
  async peek(seat) {
    const request = this.api.get("/api/peek", { seat });
    return (await attempt(request)) ? { ...(await request), seat } : null;
  }

  /** What a tap on the board would answer. */
  #boardTargets() {
    const each = this.shownPrompts().map((prompt) =>
      spaceOptions(prompt).map((spot) => ({ ...spot, prompt })),
    );
    return each.find((found) => found.length) ?? [];
  }

  /** @param {Space | null} space @param {string} pawn */
  async #onBoardTap(space, pawn) {
    const shown = this.shownPrompts();
    const hits = this.#boardTargets().filter((spot) => spot.space === space?.id);
    if (hits.length === 1) return this.answer(hits[0].prompt, hits[0].option.id);
    if (hits.length) return toast(`There is more than one choice for ${space?.label}. Pick from the list.`);
    for (const prompt of this.view.prompts) {
      if (prompt.kind === "move" && prompt.pawn === pawn && !this.isCovered(prompt)) return this.open(prompt);
      const about =
        prompt.kind === "choose" && pawn ? prompt.options.filter((option) => option.pawn === pawn) : [];
      if (about.length === 1 && shown.includes(prompt)) return this.answer(prompt, about[0].id);
    }
    const move = shown.findLast((prompt) => prompt.kind === "move");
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
      let newEntries;
      try {
        await this.#loadAssets(next);
        newEntries = await this.#entriesSince(next);
      } catch {
        this.#pendingView ??= next;
        await new Promise((done) => setTimeout(done, 1000));
        continue;
      }
      await this.#fingerUp;
      callGuarded(() => this.#applyView(next, newEntries));
    }
    this.#loading = false;
  }

  /** Fetch what this view needs before it can be drawn. @param {View} view */
  async #loadAssets(view) {
    for (const name of Object.keys(view.extensions)) {
      if (!this.#extensions.has(name)) this.#extensions.set(name, await loadExtension(name));
    }
    if (await loadBranding(this.api, view)) applyBranding(document.documentElement);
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
    this.#sheet = "";
    this.lessons.current = null;
  }

  /** A view holds only the log's last lines, so after a busy moment the rest are fetched. @param {View} view */
  async #entriesSince(view) {
    const before = this.view;
    if (before?.sitting !== view.sitting) return [];
    const isNew = (/** @type {LogEntry} */ { version }) =>
      version > before.version && version <= view.version;
    if (!before.log.length || !view.log.length || !view.log.every(isNew)) return view.log.filter(isNew);
    /** @type {LogEntry[]} */
    const log = await this.api.get("/api/log").catch(() => view.log);
    return log.filter(isNew);
  }

  /** @param {View} view @param {LogEntry[]} newEntries */
  #applyView(view, newEntries) {
    const before = this.view;
    const closed = (before?.prompts ?? []).filter(({ id }) => !view.prompts.some((each) => each.id === id));
    const ownDoing = closed.some(({ id }) => this.#answeredIds.has(id));
    // To play on, by the screen or on the board, is to have read what came before.
    const movedOn = closed.some(({ required }) => required) && before.sitting === view.sitting;
    if (movedOn && this.attention.result) this.#results.markRead(this.attention.result.version);
    if (movedOn && this.attention.subject === "result") this.#results.markRead(before.version);
    this.sawTheWin = before?.sitting === view.sitting && (this.sawTheWin || before.winner !== view.winner);
    this.view = view;
    this.#followOpened(before);
    for (const { id } of closed) {
      for (const name of this.#drafts.keys())
        if (name === id || name.startsWith(`${id} `)) this.#drafts.delete(name);
      this.#answeredIds.delete(id);
      this.#putOff.delete(id);
    }
    this.#results.follow(view, newEntries);
    // A page that has slept keeps the results that it missed, but does not act out everything.
    const recent = newEntries.slice(-MAX_ACTED_OUT);
    this.board.flash(recent);
    this.#teach(recent);
    this.#scenes.follow(view, this.idleContent().length > 0);
    if (!this.idleContent().length) this.#announcer.announceChanges(this, before, recent);
    const layout = ownDoing ? [] : [...buttonPositions()];
    this.redraw();
    // A finger may be on its way to a button that has just moved or gone.
    const now = layout.length ? buttonPositions() : null;
    if (layout.some(([button, at]) => now?.get(button) !== at)) blockDoubleTap();
    for (const listener of this.eventListeners) callGuarded(() => listener(recent));
  }

  /** Keep open what the viewer opened, until it is answered or something needs them more. @param {View | null} before */
  #followOpened(before) {
    const { prompts, focus, winner } = this.view;
    const arrived = prompts.filter(({ id }) => !before?.prompts.some((each) => each.id === id));
    const needed = arrived.some(({ required }) => required);
    const won = winner !== null && winner !== before?.winner;
    if (needed || won || arrived.some((prompt) => this.staging(prompt).urgent)) this.#sheet = "";
    const opened = this.#opened;
    if (!opened) return;
    const { stays } = this.staging(opened);
    const again = arrived.find(({ seat, key }) => seat === opened.seat && key === opened.key);
    const follows = !opened.required && !this.revealedSecrets && (stays || !this.#answeredIds.has(opened.id));
    const current = prompts.find(({ id }) => id === opened.id) ?? (follows ? again : undefined);
    // Lifting a real pawn overrules the one picked on screen.
    const overruled = opened.kind === "move" && focus && focus !== before?.focus && focus !== opened.pawn;
    const displaced = needed && !opened.required && !stays;
    this.#opened = current && !overruled && !displaced ? current : null;
    if (!this.#opened) this.revealedSecrets = null;
  }
}

/** Resolves just after the click that ends the present touch, or once it has been held too long. @returns {Promise<void>} */
function tapEnded() {
  return new Promise((done) => {
    const ended = new AbortController();
    const finish = () => {
      ended.abort();
      done();
    };
    for (const name of ["click", "pointercancel"]) addEventListener(name, finish, { signal: ended.signal });
    setTimeout(finish, MAX_HOLD_MS);
  });
}

function buttonPositions() {
  const buttons = [...document.querySelectorAll("#side button")];
  return new Map(
    buttons.map((button) => {
      const { x, y } = button.getBoundingClientRect();
      return [button, `${Math.round(x)} ${Math.round(y)}`];
    }),
  );
}

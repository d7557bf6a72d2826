/** @import { Child, Invitation, Seat } from "../lib/types.js" */
/** @import { Peek } from "./game-client.js" */
import { Api } from "../lib/api.js";
import { attempt, openDialog } from "../lib/dialogs.js";
import { byId, h, render } from "../lib/dom.js";
import { icon, iconButton, logo } from "../lib/icons.js";
import { openSettings } from "../lib/preferences.js";
import { badge } from "../lib/seats.js";
import { storeTokensFromUrl } from "../lib/storage.js";
import { claimQuestion } from "./claims.js";
import { spaceOptions } from "./controls.js";
import { GameClient } from "./game-client.js";
import { invitation } from "./invitation.js";
import { notices } from "./notices.js";
import { promptList } from "./prompts.js";
import {
  banner,
  dataOutline,
  helpButton,
  lessonNote,
  logList,
  openLog,
  publicPanel,
  scores,
  takeBackButton,
} from "./widgets.js";

/** The screen that everyone shares. The simulator is this with simulated hardware added. */
export class TableScreen {
  api = new Api("screen");
  host = new Api("key");
  client = new GameClient(
    "table",
    this.api,
    () => this.#draw(),
    () => this.#requestScreenToken(),
  );
  /** @type {Invitation | null} */
  #invitation = null;
  #invitationCode = "";
  /** The seat whose peek button is down. @type {number | null} */
  #peekingSeat = null;
  /** @type {Peek | null} */
  #peek = null;

  /** @param {{lobby?(): Child, tools?(): Child, drawn?(): void}} [hooks] */
  constructor(hooks = {}) {
    this.hooks = hooks;
  }

  async open() {
    const connect = async () => {
      if (!this.api.token) await this.#requestScreenToken();
      this.client.stream.open();
    };
    storeTokensFromUrl(connect);
    byId("board").append(this.client.board);
    addEventListener("blur", () => this.#setPeek(null));
    await connect();
  }

  /** A browser that holds the host's key may make itself the table screen. */
  async #requestScreenToken() {
    if (!this.host.token) return;
    await attempt(this.host.post("/api/screens").then(({ token }) => Object.assign(this.api, { token })));
  }

  #draw() {
    const { client } = this;
    const { view } = client;
    const context = client.context();
    const idle = client.idleContent();
    const playing = view.game !== null && !idle.length;
    this.#fetchInvitation();
    const join = this.#invitation;
    render(
      byId("bar"),
      h("h1", { class: playing ? "unseen" : "" }, !playing && logo(), view.title ?? "Tabletop Companion"),
      playing && banner(view),
      this.hooks.tools?.(),
      playing &&
        join &&
        iconButton("join", "Join with a phone", () => openDialog("Join with a phone", invitation(join))),
      playing && iconButton("log", "Ship's log", () => openLog(client)),
      helpButton(client),
      iconButton("settings", "Settings", () => openSettings()),
    );
    render(
      byId("top"),
      claimQuestion(context),
      client.callExtensions((extension) => extension.top?.(context)),
    );
    byId("lobby").hidden = view.game !== null;
    byId("stage").hidden = view.game === null;
    byId("stage").classList.toggle("idle", idle.length > 0);
    render(byId("lobby"), view.game === null && this.#lobby());
    render(
      byId("side"),
      idle,
      playing && [
        notices(context),
        view.winner !== null && this.#victory(view.seats[view.winner]),
        client.callExtensions((extension) => extension.card?.(context)),
        publicPanel(client),
        promptList(client),
        takeBackButton(client),
        lessonNote(client),
        client.callExtensions((extension) => extension.side?.(context)),
        h("div", { class: "recent" }, logList(view, view.log), join && invitation(join)),
      ],
    );
    const openPrompts = client
      .expandedPrompts()
      .filter((prompt) => prompt.required && prompt.kind !== "roll");
    byId("stage").dataset.asking = openPrompts.some((prompt) => spaceOptions(prompt).length)
      ? "board"
      : openPrompts.length
        ? "words"
        : "";
    render(byId("scores"), playing && scores(client, (seat) => this.#peekButton(seat)));
    render(byId("peek"), this.#peek && playing && this.#secrets(this.#peek));
    // A finger that is holding a button cannot scroll, so the secrets shrink to fit.
    const secrets = byId("peek").querySelector("div");
    if (secrets)
      byId("peek").style.setProperty("--fit", String(Math.min(1, innerHeight / secrets.offsetHeight)));
    this.hooks.drawn?.();
  }

  #fetchInvitation() {
    const code = this.client.view.join_code ?? "";
    if (code === this.#invitationCode) return;
    this.#invitationCode = code;
    this.#invitation = null;
    if (!code) return;
    this.api.get("/api/join").then(
      (join) => {
        this.#invitation = join;
        this.client.redraw();
      },
      () => {
        this.#invitationCode = "";
      },
    );
  }

  #lobby() {
    const { client } = this;
    const { people, role } = client.view;
    const replaced = client.callExtensions((extension) => extension.lobby?.(client.context()));
    if (replaced.length) return replaced;
    const words =
      role === "screen"
        ? "Scan the code to play on your phone, or play right here. The host starts the game."
        : "This screen is only watching. To play on it, open the table screen's link, which the host has.";
    return h(
      "div",
      { class: "welcome" },
      this.hooks.lobby?.() ||
        h("div", { class: "hero" }, logo(), h("h2", null, "All hands to the table"), h("p", null, words)),
      this.#invitation &&
        h(
          "div",
          { class: "panel stack" },
          invitation(this.#invitation),
          people.length > 0 &&
            h(
              "ul",
              { class: "chips", "aria-label": "Aboard" },
              people.map(({ name }) => h("li", null, name)),
            ),
        ),
      notices(client.context()),
    );
  }

  /** @param {Seat} seat */
  #victory(seat) {
    return h(
      "div",
      { class: "victory panel" },
      badge(seat),
      h("h2", null, seat.name),
      h("p", { class: "eyebrow" }, "Mission accomplished"),
    );
  }

  /** @param {Seat} seat */
  #peekButton(seat) {
    const { view, panels } = this.client;
    // A game with panels but none for secrets has nothing to peek at.
    const secretless = Object.keys(panels).length > 0 && !panels.secrets;
    if (view.role !== "screen" || seat.bot || seat.phone || secretless) return null;
    const release = () => this.#setPeek(null);
    const label = `Hold to peek: ${seat.name}`;
    return h(
      "button",
      {
        class: "square peek",
        "data-peek": seat.seat,
        "aria-label": label,
        title: label,
        onpointerdown: () => this.#setPeek(seat.seat),
        onkeydown: (/** @type {KeyboardEvent} */ { key }) => {
          if (key === " " || key === "Enter") this.#setPeek(seat.seat);
        },
        onpointerup: release,
        onpointerleave: release,
        onpointercancel: release,
        onkeyup: release,
        onblur: release,
        oncontextmenu: () => false,
      },
      icon("eye"),
    );
  }

  /** @param {number | null} seat */
  async #setPeek(seat) {
    if (seat === this.#peekingSeat) return;
    this.#peekingSeat = seat;
    const peek = seat === null ? null : await this.client.peek(seat);
    if (this.#peekingSeat !== seat) return;
    this.#peek = peek;
    this.client.redraw();
  }

  /** @param {Peek} peek */
  #secrets(peek) {
    const { client } = this;
    const seat = client.view.seats[peek.seat];
    const secrets =
      client.callPanels((panels) => panels.secrets?.(client.context(peek))) ||
      (!client.panels.secrets && dataOutline(peek.mine));
    return h(
      "div",
      { class: "panel stack" },
      h("h2", { class: "row" }, badge(seat), `Only for ${seat.name}`),
      secrets || h("p", null, "You hold no secrets just now."),
      logList(client.view, peek.log.slice(-4)),
    );
  }
}

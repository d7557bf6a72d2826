/** @import { Child, Invitation, Seat } from "../lib/types.js" */
/** @import { MenuItem } from "./menu.js" */
/** @import { Peek } from "./game-client.js" */
import { linkCode } from "../features/branding/widgets.js";
import { Api } from "../lib/api.js";
import { emblem, pageTitle } from "../lib/branding.js";
import { attempt, openDialog } from "../lib/dialogs.js";
import { byId, h, render } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { Polled } from "../lib/polled.js";
import { openSettings } from "../lib/preferences.js";
import { badge } from "../lib/seats.js";
import { storeTokensFromUrl } from "../lib/storage.js";
import { claimQuestion } from "./claims.js";
import { fit } from "./fit.js";
import { GameClient } from "./game-client.js";
import { invitation } from "./invitation.js";
import { helpButton, menuButton } from "./menu.js";
import { notices } from "./notices.js";
import { GameSetup } from "./setup.js";
import { drawStage, fitStage, replaceStage, watchStage } from "./stage.js";
import { banner, dataOutline, logList, scores, sheetButton, takeBackButton } from "./widgets.js";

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
  #setup = new GameSetup(this.client);
  /** @type {Polled<Invitation>} */
  #invitation = new Polled(() => this.api.get("/api/join"), this.client.redraw);
  #invitationInDialog = h("div");
  /** The seat whose peek button is down. @type {number | null} */
  #peekingSeat = null;
  /** @type {Peek | null} */
  #peek = null;

  /** @param {{lobby?(): Child, tools?(): Child, drawn?(): void}} [hooks] */
  constructor(hooks = {}) {
    this.hooks = hooks;
    this.client.chooseGame = () => this.#setup.open();
  }

  async open() {
    const connect = async () => {
      if (!this.api.token) await this.#requestScreenToken();
      this.client.stream.open();
    };
    storeTokensFromUrl(connect);
    watchStage(this.client);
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
    if (!this.#mayStart()) this.#setup.step = "";
    const setup = this.#setup.step !== "";
    const lobby = setup || view.game === null;
    const playing = !lobby && !idle.length;
    this.#invitation.follow(view.join_code ?? "");
    render(this.#invitationInDialog, this.#invitation.value && invitation(this.#invitation.value));
    render(
      byId("bar"),
      h(
        "h1",
        { class: playing ? "unseen" : "" },
        !playing && emblem(),
        setup ? "New game" : pageTitle(view.title),
      ),
      playing && banner(view, client.attention.subject === "result"),
      this.hooks.tools?.(),
      playing && [takeBackButton(client), sheetButton(client, "map", "map", "Map")],
      !setup && helpButton(client),
      menuButton(client, () => this.#menuItems()),
    );
    render(
      byId("top"),
      claimQuestion(context),
      client.callExtensions((extension) => extension.top?.(context)),
    );
    byId("lobby").hidden = !lobby;
    byId("stage").hidden = lobby;
    byId("stage").classList.toggle("idle", idle.length > 0);
    render(byId("lobby"), setup ? this.#setup.draw() : lobby && this.#lobby());
    byId("stage").classList.toggle("live", playing);
    if (playing)
      drawStage(
        client,
        client.callExtensions((extension) => extension.side?.(context)),
      );
    else replaceStage(idle);
    const code = idle.length > 0 && linkCode();
    byId("exhibitor").hidden = !code;
    render(byId("exhibitor"), code);
    render(byId("scores"), playing && scores(client, (seat) => this.#peekButton(seat)));
    render(byId("peek"), this.#peek && playing && this.#secrets(this.#peek));
    // A finger that is holding a button cannot scroll, so the secrets shrink to fit.
    const secrets = byId("peek").querySelector("div");
    if (secrets)
      byId("peek").style.setProperty("--fit", String(Math.min(1, innerHeight / secrets.offsetHeight)));
    this.hooks.drawn?.();
    if (playing) fitStage(client);
    else if (setup) fit(byId("lobby"), "none");
  }

  #mayStart() {
    const { role, policy } = this.client.view;
    return role === "screen" && policy.screen_starts;
  }

  #menuItems() {
    const join = () => openDialog("Join with a phone", this.#invitationInDialog);
    /** @type {MenuItem[]} */
    const items = [["settings", "Settings", () => openSettings()]];
    if (this.#invitation.value) items.unshift(["join", "Join with a phone", join]);
    if (this.#mayStart()) items.push(["plus", "New game", this.client.chooseGame]);
    return items;
  }

  #lobby() {
    const { client } = this;
    const { people, role } = client.view;
    const replaced = client.callExtensions((extension) => extension.lobby?.(client.context()));
    if (replaced.length) return replaced;
    const words =
      role !== "screen"
        ? "This screen is only watching. To play on it, open the table screen's link, which the host has."
        : this.#mayStart()
          ? "Play on this screen alone, or scan the code to hold your cards on a phone."
          : "Scan the code to join. The host starts the game, or can let this screen do it: see Table on the host's page.";
    const start =
      this.#mayStart() &&
      h("button", { class: "primary big", onclick: client.chooseGame }, "Play right here");
    return h(
      "div",
      { class: "welcome" },
      this.hooks.lobby?.() ||
        h(
          "div",
          { class: "hero" },
          emblem(),
          h("h2", null, "All hands to the table"),
          h("p", null, words),
          start,
          linkCode(),
        ),
      this.#invitation.value &&
        h(
          "div",
          { class: "panel stack" },
          invitation(this.#invitation.value),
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
  #peekButton(seat) {
    const { view, panels } = this.client;
    // A game with panels but none for secrets has nothing to peek at.
    const secretless =
      (Object.keys(panels).length > 0 && !panels.secrets) ||
      this.client.callPanels((each) => each.hasSecrets?.(this.client.context())) === false;
    if (view.role !== "screen" || seat.bot || seat.phone || secretless) return null;
    const release = () => this.#setPeek(null);
    const label = `Hold to peek: ${seat.name}`;
    return h(
      "button",
      {
        class: "peek",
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

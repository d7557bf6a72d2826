/** @import { Api } from "../lib/api.js" */
/** @import { Claim } from "./claims.js" */
/** @import { GameClient } from "./game-client.js" */
import { ApiError } from "../lib/api.js";
import { emblem } from "../lib/branding.js";
import { blockDoubleTap, toast } from "../lib/dialogs.js";
import { h, onSubmit } from "../lib/dom.js";
import { readStored, writeStored } from "../lib/storage.js";

/** How a phone gets its token: by joining, or by claiming the place that its owner has already. */
export class JoinForm {
  /** Set by a join, until the page has drawn the newcomer once. */
  wantsSeat = false;
  #problem = "";
  #busy = false;
  /** A refusal draws the form anew, and should not empty it. */
  #typedCode = "";
  /** The last join that was refused because somebody here has the name. @type {Record<string, string> | null} */
  #nameTaken = null;
  /** A token that is good only if the claim is allowed. @type {{claim: number, token: string} | null} */
  #promised = null;
  /** This phone's claim, as the last view showed it. @type {Claim | undefined} */
  #claim;

  /** @param {Api} api @param {GameClient} client */
  constructor(api, client) {
    this.api = api;
    this.client = client;
  }

  /** @param {boolean} playing */
  draw(playing) {
    const scanned = readStored("join");
    const name = {
      name: "name",
      required: true,
      maxlength: 40,
      autocomplete: "nickname",
      enterkeyhint: "go",
    };
    const code = {
      name: "code",
      required: true,
      autocomplete: "off",
      autocapitalize: "characters",
      spellcheck: "false",
    };
    const taken = this.#nameTaken;
    const form = h(
      "form",
      { key: "form", class: "stack", onsubmit: onSubmit((fields) => this.#join(fields, "refuse")) },
      !scanned &&
        h(
          "label",
          { key: "code" },
          "Code on the table screen",
          h("input", { ...code, value: this.#typedCode }),
        ),
      h(
        "label",
        { key: "name" },
        "Your name",
        h("input", { ...name, value: readStored("name"), autofocus: Boolean(scanned) }),
      ),
      h("p", { class: "problem", role: "alert" }, this.#problem),
      taken &&
        h(
          "button",
          { key: "claim", type: "button", onclick: () => this.#join(taken, "claim") },
          h("span", null, "I am that ", h("bdi", null, taken.name), ": use this phone"),
        ),
      h("button", { key: "join", class: "primary big" }, "Join"),
    );
    if (playing && !scanned && !this.#problem) {
      return h("details", { class: "panel" }, h("summary", null, "You are watching. Join with a code"), form);
    }
    const welcome = [
      emblem(),
      h("h2", null, "Welcome aboard"),
      h("p", null, "No rules to read: this phone tells you what to do."),
    ];
    // On a small phone, the welcome would push a refusal and its remedy off the screen.
    const hero = !this.#problem && h("div", { key: "hero", class: "hero" }, welcome);
    return h("section", { key: "join", class: "panel stack" }, hero, form);
  }

  /** This phone's claim, for as long as it waits for an answer. Call it for each view. */
  followClaim() {
    const { claims, me, role, seats } = this.client.view;
    const before = this.#claim;
    this.#claim = claims.find(({ id, guest }) => (me ? guest === me.id : id === this.#promised?.claim));
    if (before && !this.#claim) {
      if (!me) this.#tryPromisedToken();
      else if (role === "guest" && seats.some(({ name }) => name === before.name))
        toast(`${before.name} keeps the seat.`);
    }
    return this.#claim;
  }

  /** @param {Record<string, string>} fields @param {"refuse" | "claim"} ifTaken */
  async #join({ name, code = readStored("join") ?? "" }, ifTaken) {
    if (this.#busy) return;
    // Already in, a moment ago or in another tab.
    if (this.api.token) return this.client.stream.open();
    this.#busy = true;
    const wanted = { code: code.trim(), name: name.trim() };
    writeStored("name", wanted.name);
    this.#typedCode = wanted.code;
    blockDoubleTap();
    try {
      const { token, claim } = await this.api.post("/api/join", {
        ...wanted,
        secret: joinSecret(),
        if_taken: ifTaken,
      });
      if (claim) this.#promised = { claim, token };
      else this.#enter(token, ifTaken === "refuse");
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#problem = error.message;
      this.#nameTaken = error.status === 409 && this.#isHere(wanted.name) ? wanted : null;
      if (error.status === 401 || error.status === 403) writeStored("join", null);
    } finally {
      this.#busy = false;
    }
    this.client.redraw();
  }

  async #tryPromisedToken() {
    const token = this.#promised?.token;
    this.#promised = null;
    if (!token) return;
    const headers = { Authorization: `Bearer ${token}` };
    const reply = await fetch("/api/view", { headers, cache: "no-store" }).catch(() => null);
    if (reply?.ok) return this.#enter(token, false);
    this.#problem = "The table did not confirm that. Ask again, or join with another name.";
    this.client.redraw();
  }

  /** @param {string} token @param {boolean} wantsSeat */
  #enter(token, wantsSeat) {
    this.api.token = token;
    writeStored("join-secret", null);
    [this.#problem, this.#nameTaken, this.wantsSeat] = ["", null, wantsSeat];
    this.client.stream.open();
  }

  /** @param {string} name */
  #isHere(name) {
    const { people, seats } = this.client.view;
    const names = [...people, ...seats.filter((seat) => !seat.bot)].map((each) => each.name);
    return names.some((other) => other.localeCompare(name, undefined, { sensitivity: "accent" }) === 0);
  }
}

/** Kept until a join succeeds, so that sending it again after a lost reply gives the same place. */
function joinSecret() {
  const secret = readStored("join-secret") ?? crypto.getRandomValues(new Uint8Array(16)).join("-");
  writeStored("join-secret", secret);
  return secret;
}

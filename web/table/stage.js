// The stage, which the phone and the table screen share: it draws large whatever `decide` has picked.
/** @import { Child } from "../lib/types.js" */
/** @import { GameClient } from "./game-client.js" */
import { byId, h, render } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { badge, colour } from "../lib/seats.js";
import { dieFace } from "./dice.js";
import { ending } from "./ending.js";
import { fit } from "./fit.js";
import { notices } from "./notices.js";
import { paged } from "./paging.js";
import { actionButton, actionButtons, stagedPrompt } from "./prompts.js";
import { resultCard } from "./results.js";
import { headline, lessonNote, logList, publicPanel, secretsPanel } from "./widgets.js";

const MAX_ACTIONS = 3;
const RECENT_LINES = 3;
// Beyond this many letters to an action, they are too wordy to stand side by side.
const MAX_LETTERS_ABREAST = 60;

/** Fit the stage again when its room or a list's page changes. @param {GameClient} client */
export function watchStage(client) {
  addEventListener("resize", client.redraw);
  addEventListener("refit", client.redraw);
  addEventListener("toggle", () => fitStage(client), { capture: true });
  byId("board").append(client.board);
}

/** Call it once everything else on the page has been drawn. @param {GameClient} client */
export function fitStage(client) {
  if (client.view?.game) fit(byId("side"), client.attention.map);
}

/** @param {GameClient} client @param {Child} [more] what the page adds below the prompts */
export function drawStage(client, more) {
  const { view, attention } = client;
  const { subject, result, prompts } = attention;
  const context = client.context();
  const seat = view.seats[prompts[0]?.seat ?? result?.about ?? -1] ?? headline(view).seat;
  const sheet = ["map", "secrets", "actions"].includes(subject);
  const quiet = subject === "watch" || subject === "roll";
  render(
    byId("side"),
    notices(context),
    client.place === "phone" &&
      h(
        "div",
        { id: "glance" },
        client.callPanels((panels) => panels.glance?.(context)),
      ),
    subject === "paused" && h("div", { class: "waiting" }, h("h2", null, "The host has paused the table.")),
    subject === "ending" && ending(client),
    !sheet && client.callExtensions((extension) => extension.card?.(context)),
    result && resultCard(view, result),
    publicPanel(client, sheet || result !== null),
    subject === "watch" && !result && waiting(client),
    quiet && !result && recent(client),
    lessonNote(client),
    subject !== "map" && prompts.map((prompt) => stagedPrompt(client, prompt)),
    subject === "result" &&
      h("button", { class: "primary big", "data-read": true, onclick: () => client.markRead() }, "OK"),
    subject === "actions" &&
      paged(
        "options",
        attention.actions.map((prompt) => actionButton(client, prompt)),
      ),
    client.place === "phone" && secretsPanel(client),
    !sheet && more,
    tray(client),
  );
  // Last, because taking away the button that has the focus makes a browser restyle what has changed so far.
  Object.assign(byId("stage").dataset, { subject, map: attention.map });
  byId("side").style.setProperty("--seat", seat ? colour(seat.colour) : "var(--rim)");
  // A :has() on the body would restyle the whole page after every change to it.
  document.body.toggleAttribute("data-recap", byId("side").querySelector(":scope > .recap") !== null);
}

/** For when no game is being played. @param {Child} [content] */
export function replaceStage(content) {
  render(byId("side"), content);
  document.body.removeAttribute("data-recap");
}

/** Who everyone is waiting for, for when there is no map to look at, or nothing has happened yet.
 * @param {GameClient} client */
function waiting({ view }) {
  const { title, seat } = headline(view);
  const look = view.log.some(({ text }) => text) ? "waiting" : "waiting alone";
  return h("div", { class: look, "aria-hidden": true }, seat && badge(seat), h("h2", null, title));
}

/** The last few things that happened, with the dice if they were among them. @param {GameClient} client */
function recent({ view }) {
  const entries = view.log.filter(({ text }) => text).slice(-RECENT_LINES);
  const roll = entries.findLast(({ kind }) => kind === "dice.rolled");
  return h(
    "div",
    { class: "latest" },
    roll && h("div", { key: roll.version, class: "thrown" }, roll.facts.faces?.map(dieFace)),
    logList(view, entries),
  );
}

/** The way back, and the optional actions. @param {GameClient} client */
function tray(client) {
  const { subject, actions, closable, prompts } = client.attention;
  const revealed = client.revealedSecrets !== null;
  const offered = ["actions", "secrets"].includes(subject) ? [] : actions;
  const buttons = actionButtons(client, offered);
  const room = client.attention.map === "needed" || innerWidth < 420 ? MAX_ACTIONS - 1 : MAX_ACTIONS;
  const wordy = buttons
    .slice(0, room)
    .some(({ textContent }) => (textContent ?? "").length > MAX_LETTERS_ABREAST);
  const shown = buttons.length <= (wordy ? 1 : room) ? buttons : buttons.slice(0, wordy ? 0 : room - 1);
  const unasked = prompts.some((prompt) => client.staging(prompt).urgent) && subject === "prompt";
  return h(
    "div",
    { id: "tray", role: "group", "aria-label": "Other things to do" },
    (closable || revealed) &&
      h(
        "button",
        { key: "back", class: "back", "data-back": true, onclick: () => client.close() },
        icon(closable ? "back" : "lock"),
        closable ? (unasked ? "Later" : "Back") : "Cover",
      ),
    shown,
    shown.length < buttons.length &&
      h(
        "button",
        { key: "more", class: "more", "data-more": true, onclick: () => client.showSheet("actions") },
        shown.length ? "More…" : "Other choices…",
      ),
  );
}

// The table screen's part.
/** @import { Context } from "../../lib/types.js" */
import { attempt, blockDoubleTap, openDialog, toast } from "../../lib/dialogs.js";
import { h, onSubmit } from "../../lib/dom.js";
import { writeStored } from "../../lib/storage.js";
import { WAITING_FOR_NETWORK } from "../../table/invitation.js";
import { onScreenKeys } from "../../table/keys.js";
import { alerts } from "./alerts.js";
import { codesInDialog, countdown, joinInfo, qrCodes, stripScheme } from "./join-info.js";
import { lobbySeats, startButton, startCountdown } from "./lobby.js";
import { resultsNotice } from "./results.js";
import {
  conventionView,
  gameClock,
  gameInfo,
  gameSummary,
  leaderboard,
  tableNotice,
  teaser,
  waitingList,
} from "./widgets.js";

const DIALOG_TIMEOUT_MS = 45_000;
const kiosk = { timer: 0, stage: "" };

function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** Strangers walk away from open dialogs, and each newcomer needs the lessons again. @param {Context} context */
function resetForNextVisitor(context) {
  const touched = () => {
    clearTimeout(kiosk.timer);
    kiosk.timer = setTimeout(closeDialogs, DIALOG_TIMEOUT_MS);
  };
  if (!kiosk.timer) {
    for (const name of ["pointerdown", "keydown"]) addEventListener(name, touched);
    touched();
  }
  // A dialog must not outlive the join code that it shows, or cover a call.
  const { stage } = conventionView(context);
  if (stage !== kiosk.stage && (stage === "results" || kiosk.stage === "results")) closeDialogs();
  kiosk.stage = stage;
  const taught = context.remember("taught", { names: "" });
  const game = context.catalogue.find(({ id }) => id === context.view.game);
  const here = context.view.seats.filter((seat) => !seat.bot && !seat.phone).map(({ name }) => name);
  if (game && (!here.length || here.some((name) => !taught.names.includes(name))))
    for (const lesson of Object.keys(game.lessons)) writeStored(`learned.${game.id}.${lesson}`, null);
  taught.names = here.join("\n");
}

/** @param {Context} context */
export function statusBar(context) {
  resetForNextVisitor(context);
  const { stage, open = [], ends } = conventionView(context);
  if (stage === "attract" || stage === "lobby") return tableNotice(context);
  const { address, join, waiting } = joinInfo(context) ?? {};
  const label = open.length ? "Take a seat" : "Join in";
  return [
    h(
      "div",
      { class: "strip" },
      gameClock(context),
      stage === "results" && ends && h("span", null, "Next game in ", countdown(ends)),
      waitingList(context, 3),
      h(
        "p",
        { class: "where" },
        waiting
          ? WAITING_FOR_NETWORK
          : [stripScheme(address), join && [" ", h("b", { class: "code" }, join.code)]],
      ),
      context.view.role === "screen" &&
        h("button", { onclick: () => openSignUpDialog(context, label) }, label),
    ),
    alerts(context),
    resultsNotice(context),
  ];
}

/** @param {Context} context @param {string} title */
function openSignUpDialog(context, title) {
  const gathering = ["attract", "lobby"].includes(conventionView(context).stage);
  /** @type {HTMLDialogElement} */
  let dialog;
  let sending = false;
  const onsubmit = onSubmit(async ({ name }) => {
    if (sending) return;
    sending = true;
    blockDoubleTap();
    const request = context.api.post("/api/convention/line", { name });
    sending = await attempt(request);
    if (!sending) return;
    dialog.close();
    const { name: given, seated } = await request;
    if (given && (!gathering || context.view.paused))
      toast(
        seated
          ? `You are playing as ${given}.`
          : `You are on the list as ${given}. This screen will call you.`,
      );
  });
  const label = "Your name, or leave it empty";
  const props = {
    name: "name",
    maxlength: 16,
    autocomplete: "off",
    autocapitalize: "words",
    inputmode: "none",
  };
  const send = h("button", { class: "primary" }, "Play with no phone");
  if (!gathering) {
    const field = h("label", null, label, h("input", props));
    dialog = openDialog(title, codesInDialog, h("form", { class: "sign-up", onsubmit }, field, send));
    return;
  }
  // The codes are on the screen behind, which leaves room here for the keys.
  const field = h("input", { ...props, "aria-label": label, placeholder: label });
  const row = h("div", { class: "inline" }, field, send);
  dialog = openDialog(title, h("form", { class: "typing", onsubmit }, row, onScreenKeys()));
  dialog.classList.add("wide");
  field.focus();
}

/** @param {Context} context */
export function attractScreen(context) {
  const play = [h("span", null, "Play here", h("small", null, "or throw the die, or press a button"))];
  return h(
    "div",
    { class: "attract" },
    teaser(context),
    leaderboard(context, 5),
    qrCodes(context),
    context.view.role === "screen" &&
      h("button", { class: "primary", onclick: () => openSignUpDialog(context, "Who is playing?") }, play),
  );
}

/** @param {Context} context */
export function lobby(context) {
  const screen = context.view.role === "screen";
  const full = conventionView(context).places?.every(({ ticket }) => ticket !== null);
  const label = full ? "Sign up" : "Add a player";
  return h(
    "div",
    { class: "lobby" },
    h(
      "div",
      { class: "stack" },
      h("h2", null, gameInfo(context)?.title),
      h("p", { class: "aside" }, gameSummary(context)),
      lobbySeats(context),
      h("p", { class: "aside" }, "Put your pawn on the space that is lit in your colour."),
      waitingList(context, 4),
      startCountdown(context),
      screen &&
        h(
          "div",
          { class: "row" },
          startButton(context),
          h("button", { onclick: () => openSignUpDialog(context, label) }, label),
        ),
    ),
    qrCodes(context),
  );
}

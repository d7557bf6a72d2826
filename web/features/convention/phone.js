// A visitor's phone.
/** @import { Context } from "../../lib/types.js" */

import { h } from "../../lib/dom.js";
import { pluralize } from "../../lib/text.js";
import { openHowToPlay } from "../../table/widgets.js";
import { lastGameButton } from "../ending/live.js";
import { alerts } from "./alerts.js";
import { countdown, joinInfo } from "./join-info.js";
import { lobbySeats, startButton, startCountdown } from "./lobby.js";
import { resultsNotice } from "./results.js";
import {
  actionButton,
  conventionView,
  crowdLeaderboard,
  gameClock,
  gameInfo,
  gameSummary,
  leaderboard,
  tableNotice,
  teaser,
} from "./widgets.js";

/** @param {Context} context */
function ownTicket(context) {
  return conventionView(context).line.find(({ person }) => person === context.view.me?.id);
}

/** @param {Context} context */
export function statusBar(context) {
  joinInfo(context);
  const { stage, quick, clock } = conventionView(context);
  if (stage === "results")
    return [resultsNotice(context), context.view.role === "seat" && queueStatus(context)];
  if (stage !== "playing") return context.view.paused && tableNotice(context);
  return [(quick || clock) && h("div", { class: "strip" }, gameClock(context)), alerts(context)];
}

/** Where somebody with no seat stands, and what they can do about it. @param {Context} context */
export function queueStatus(context) {
  const { line, calls, away = [], open = [], crowd, stage, ends } = conventionView(context);
  const ticket = ownTicket(context);
  const alerted = calls.some((call) => call.ticket === ticket?.ticket && call.seat !== null);
  if (alerted || away.some(({ person }) => person === context.view.me?.id)) return [];
  const frame = { key: "standing", class: "panel stack" };
  if (!ticket)
    return h(
      "section",
      frame,
      h("h2", null, stage === "results" ? "Thanks for playing" : "Fancy a game?"),
      actionButton(context, stage === "results" ? "Play again" : "Count me in", "line", {}, "primary big"),
      stage !== "results" && lastGameButton(context),
      !crowd && h("p", { class: "aside" }, "Finished? Please leave this Wi-Fi: it holds only a few phones."),
    );
  const ahead = line.indexOf(ticket);
  return h(
    "section",
    frame,
    h("h2", null, ahead ? `${pluralize(ahead, "player")} ahead of you` : "You are next"),
    stage === "results" && ends && h("p", null, "The next game gathers in ", countdown(ends)),
    h("p", null, "The table screen and the lights will call you."),
    h(
      "div",
      { class: "row" },
      open.length > 0 && actionButton(context, "Take a bot's seat", "here"),
      actionButton(context, "Give up my place", "step-out", {}, "quiet"),
    ),
  );
}

/** @param {Context} context */
export function lobby(context) {
  const { places: seats = [], calls } = conventionView(context);
  const [ticket, game] = [ownTicket(context)?.ticket, gameInfo(context)];
  const placed = seats.some((seat) => seat.ticket === ticket);
  const called = calls.some((call) => call.ticket === ticket);
  return [
    context.view.me && !placed && queueStatus(context),
    h(
      "section",
      { key: "lobby", class: "panel stack" },
      h("h2", null, game?.title),
      h("p", null, gameSummary(context)),
      called ? actionButton(context, "I'm here", "here", {}, "primary big") : placed && startButton(context),
      startCountdown(context),
      lobbySeats(context),
      game && h("button", { class: "quiet", onclick: () => openHowToPlay(game) }, "How to play"),
    ),
  ];
}

/** @param {Context} context */
export function attractScreen(context) {
  return [context.view.me && queueStatus(context), teaser(context), leaderboards(context)];
}

/** @param {Context} context */
export function leaderboards(context) {
  return [leaderboard(context, 5), crowdLeaderboard(context, 5)];
}

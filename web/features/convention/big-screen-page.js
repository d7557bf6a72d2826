// For a projector or a television. It holds no token, so it can neither play nor show a secret.
/** @import { Context } from "../../lib/types.js" */

import { AnonymousApi } from "../../lib/api.js";
import { emblem, pageTitle } from "../../lib/branding.js";
import { byId, h, render } from "../../lib/dom.js";
import { iconButton } from "../../lib/icons.js";
import { openSettings } from "../../lib/preferences.js";
import { colour } from "../../lib/seats.js";
import { GameClient } from "../../table/game-client.js";
import { banner, logList, publicPanel, scores } from "../../table/widgets.js";
import { linkCode } from "../branding/widgets.js";
import { LiveEnding } from "../ending/live.js";
import { podium } from "../ending/podium.js";
import { alerts } from "./alerts.js";
import { qrCodes } from "./join-info.js";
import { lobbySeats } from "./lobby.js";
import { voteSummary } from "./play-along.js";
import { resultsNotice } from "./results.js";
import {
  conventionView,
  crowdLeaderboard,
  gameClock,
  gameInfo,
  gameSummary,
  leaderboard,
  teaser,
  waitingList,
} from "./widgets.js";

const client = new GameClient("table", new AnonymousApi(), draw);
byId("board").append(client.board);
client.stream.open();

function draw() {
  const { view } = client;
  const context = client.context();
  const convened = Boolean(view.extensions.convention);
  const stage = convened ? conventionView(context).stage : "";
  const playing = view.game !== null && stage !== "attract";
  const title = (convened && gameInfo(context)?.title) || view.title;
  const recap = playing && view.winner !== null && client.remember("ending", new LiveEnding(client)).recap();
  render(
    byId("bar"),
    h("h1", { class: playing ? "unseen" : "" }, emblem(), pageTitle(title)),
    playing && banner(view),
    playing && convened && h("div", { class: "strip" }, gameClock(context)),
    iconButton("settings", "Settings", () => openSettings()),
  );
  render(byId("top"), convened && playing && [alerts(context), resultsNotice(context)]);
  byId("board").hidden = view.game === null;
  render(
    byId("side"),
    stage === "attract" && [h("p", { class: "pitch" }, gameSummary(context)), teaser(context, true)],
    stage === "lobby" && [h("p", { class: "pitch" }, "The next game is gathering"), lobbySeats(context)],
    recap &&
      h(
        "div",
        { class: "recap-page", style: { "--winner": colour(recap.ranking[0].colour) } },
        podium(recap, []),
      ),
    playing && !recap && [publicPanel(client), convened && voteSummary(context)],
    convened && waitingList(context, 6),
    playing && !recap && h("div", { class: "recent" }, logList(view, view.log)),
    !convened && !playing && h("p", { class: "pitch" }, "The next game will appear here."),
  );
  const code = (!playing || view.winner !== null) && linkCode();
  byId("exhibitor").hidden = !code;
  render(byId("exhibitor"), code);
  byId("day").hidden = !convened;
  render(byId("day"), convened && dailyLists(context));
  render(byId("scores"), playing && scores(client));
}

/** @param {Context} context */
function dailyLists(context) {
  return [
    leaderboard(context, 5),
    crowdLeaderboard(context, 5),
    conventionView(context).crowd && qrCodes(context),
  ];
}

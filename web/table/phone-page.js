/** @import { Seat } from "../lib/types.js" */

import { linkButton } from "../features/branding/widgets.js";
import { followCardLinks } from "../features/cards/card-links.js";
import { Api } from "../lib/api.js";
import { emblem, pageTitle } from "../lib/branding.js";
import { attempt, blockDoubleTap, confirmDialog, toast } from "../lib/dialogs.js";
import { byId, h, render } from "../lib/dom.js";
import { openSettings } from "../lib/preferences.js";
import { badge, describeController } from "../lib/seats.js";
import { storeTokensFromUrl } from "../lib/storage.js";
import { claimQuestion, claimStatus } from "./claims.js";
import { GameClient } from "./game-client.js";
import { JoinForm } from "./join-form.js";
import { helpButton, menuButton } from "./menu.js";
import { notices } from "./notices.js";
import { drawStage, fitStage, replaceStage, watchStage } from "./stage.js";
import { banner, scores, sheetButton, takeBackButton } from "./widgets.js";

const api = new Api("person");
const client = new GameClient("phone", api, draw, () =>
  toast("This phone has left the table. You can join again."),
);
const joinForm = new JoinForm(api, client);

storeTokensFromUrl(client.redraw);
followCardLinks(api);
watchStage(client);
client.stream.open();

function draw() {
  const { view } = client;
  const context = client.context();
  const idle = client.idleContent();
  const playing = view.game !== null && !idle.length;
  const seating =
    view.role === "guest" ? client.callExtensions((extension) => extension.guest?.(context)) : [];
  if (view.role === "guest" && !seating.length) autoTakeSeat();
  const claim = joinForm.followClaim();
  if (view.me) joinForm.wantsSeat = false;
  render(
    byId("bar"),
    !playing && emblem(),
    h("h1", { class: playing ? "unseen" : "" }, pageTitle(view.title)),
    playing && banner(view),
    helpButton(client),
    menuButton(client, () => [["settings", "Settings", openPhoneSettings]]),
  );
  const lobby = view.game ? idle : client.callExtensions((extension) => extension.lobby?.(context));
  render(
    byId("top"),
    client.callExtensions((extension) => extension.top?.(context)),
    claimQuestion(context),
    claim && claimStatus(claim),
    view.role === "spectator" && !claim && joinForm.draw(playing),
    view.role === "guest" &&
      playing &&
      !claim &&
      (seating.length ? seating : view.winner === null && seatPicker()),
    !playing && (lobby.length ? lobby : view.role === "guest" && waitingRoom()),
    !view.game && notices(context),
    !playing && linkButton(),
  );
  byId("stage").hidden = !playing;
  byId("phone").classList.toggle("playing", playing);
  if (playing) drawStage(client);
  else replaceStage();
  render(byId("scores"), playing && scores(client));
  render(
    byId("tools"),
    playing && [
      sheetButton(client, "map", "map", "Map"),
      document.getElementById("secrets") && sheetButton(client, "secrets", "cards", "Your cards"),
      takeBackButton(client),
    ],
  );
  render(byId("rest"), !idle.length && client.callExtensions((extension) => extension.side?.(context)));
  if (playing) fitStage(client);
}

function openSeats() {
  return client.view.winner === null ? client.view.seats.filter((seat) => seat.bot || !seat.phone) : [];
}

/** Only a bot's, and only on arrival: someone whose seat the host has handed over must not snatch it back. */
function autoTakeSeat() {
  const open = openSeats();
  if (joinForm.wantsSeat && open.length === 1 && open[0].bot)
    attempt(api.post("/api/seat", { seat: open[0].seat }), [403, 409, 422]);
}

function seatPicker() {
  /** @param {Seat} seat */
  const offer = (seat) => {
    const onclick = () => {
      blockDoubleTap();
      attempt(api.post("/api/seat", { seat: seat.seat, ask_first: true }));
    };
    const words = h(
      "span",
      { class: "words" },
      `Play as ${seat.name}`,
      h("small", null, `Now ${seat.bot ? "a bot" : describeController(seat)} · ${seat.score.text}`),
      !seat.bot && h("small", null, `${seat.name} is asked first`),
    );
    return h(
      "button",
      { key: seat.seat, class: "option", "data-take": seat.seat, onclick },
      badge(seat),
      words,
    );
  };
  const open = openSeats();
  return h(
    "section",
    { key: "seats", class: "panel stack" },
    h("h2", null, open.length ? "Pick a seat" : "Every seat is taken"),
    open.length ? open.map(offer) : h("p", null, "Watch this game. The host can seat you in the next one."),
    h(
      "p",
      { class: "aside" },
      "Playing already? Leave the table under Settings, then join with the name on your seat.",
    ),
  );
}

function waitingRoom() {
  const { me, people } = client.view;
  return h(
    "section",
    { key: "lobby", class: "panel stack" },
    h(
      "div",
      { class: "hero" },
      emblem(),
      h("h2", null, "You are aboard, ", h("bdi", null, me?.name)),
      h("p", null, "The host starts the game. It will appear here."),
    ),
    h("h3", { class: "eyebrow" }, "Crew"),
    h(
      "ul",
      { class: "chips" },
      people.map(({ name }) => h("li", null, name)),
    ),
  );
}

function openPhoneSettings() {
  const leave = async () => {
    dialog.close();
    if (!(await confirmDialog("Leave the table?", "If you have a seat, a bot takes it over.", "Leave")))
      return;
    await attempt(api.post("/api/leave"));
  };
  const dialog = openSettings(
    client.view.me && h("button", { class: "danger", onclick: leave }, "Leave the table"),
  );
}

// What the phone and the table screen both say of the game: whose turn, scores, log and help.
/** @import { GameClient } from "./game-client.js" */
/** @import { Child, LogEntry, GameInfo, Seat, View } from "../lib/types.js" */
import { attempt, blockDoubleTap, openDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { badge, colour } from "../lib/seats.js";

const MAX_NAMED = 3;

/** @param {View} view @returns {{title: string, detail: string, seat?: Seat}} */
export function headline(view) {
  if (view.winner !== null) {
    const seat = view.seats[view.winner];
    return {
      seat,
      title: view.winner === view.seat ? "You win!" : `${seat.name} wins!`,
      detail: seat.score.text,
    };
  }
  if (view.paused) return { title: "Paused", detail: "The host has paused the table." };
  const turn = view.seats[view.turn ?? 0];
  if (view.seat !== null && view.prompts.some((prompt) => prompt.required)) {
    const own = view.turn === view.seat;
    return {
      seat: view.seats[view.seat],
      title: own ? "Your turn" : "Over to you",
      detail: own ? "" : `It is ${turn.name}'s turn.`,
    };
  }
  const seats = [...new Set(view.waiting.map(({ seat }) => seat))].map((seat) => view.seats[seat]);
  if (seats.length > 1) {
    const crowd = seats.length === view.seats.length ? "everyone" : `${seats.length} players`;
    const who = seats.length > MAX_NAMED ? crowd : seats.map(({ name }) => name).join(", ");
    const onPhones = view.seat === null && seats.every(({ phone }) => phone);
    return { title: `Waiting for ${who}`, detail: onPhones ? "Answer on your phones." : "" };
  }
  const seat = seats[0] ?? turn;
  const title = view.waiting[0]?.text ?? `${seat.name} is playing`;
  const detail = view.seat === null ? "" : "Watch the board. You will be asked here when it is your go.";
  return { seat, title, detail };
}

/** @param {View} view */
export function banner(view) {
  const { title, detail, seat } = headline(view);
  const mood = view.winner !== null ? "won" : view.prompts.some((prompt) => prompt.required) ? "due" : "";
  return h(
    "div",
    { class: `banner ${mood}`, style: { "--seat": seat && colour(seat.colour) } },
    seat && badge(seat),
    h(
      "div",
      null,
      h("p", { id: "headline", tabindex: -1 }, title),
      detail && h("p", { class: "aside" }, detail),
    ),
  );
}

/** @param {GameClient} client @param {(seat: Seat) => Child} [more] */
export function scores(client, more) {
  const { view } = client;
  const rows = view.seats.map((seat) => {
    const { points, goal, text } = seat.score;
    const onMove = seat.seat === (view.winner ?? view.turn);
    const share = `${Math.min(100, (100 * points) / (goal || 1))}%`;
    return h(
      "li",
      {
        key: seat.seat,
        "data-seat": seat.seat,
        "aria-current": onMove,
        style: { "--seat": colour(seat.colour), "--share": share },
      },
      badge(seat),
      h(
        "div",
        { class: "standing" },
        h(
          "b",
          null,
          h("bdi", null, seat.name),
          seat.bot && h("span", { class: "tag" }, "bot"),
          seat.seat === view.seat && h("span", { class: "tag" }, "you"),
        ),
        h("small", null, text),
      ),
      more?.(seat),
      h(
        "div",
        { class: "detail" },
        client.callPanels((panels) => panels.score?.(client.context(), seat)),
      ),
    );
  });
  return h("ul", { class: "scores", "aria-label": "Scores" }, rows);
}

/** Newest first. @param {View} view @param {LogEntry[]} entries */
export function logList(view, entries) {
  const rows = entries
    .filter(({ text }) => text)
    .map(({ text, seat }) => {
      const who = view.seats[seat ?? -1];
      return h("li", { style: { "--seat": who && colour(who.colour) } }, text);
    });
  return h("ol", { class: "log", "aria-label": "What has happened, newest first" }, rows.reverse());
}

/** @param {GameClient} client */
export function openLog(client) {
  const request = client.api.get("/api/log");
  return attempt(request.then((entries) => openDialog("Ship's log", logList(client.view, entries))));
}

/** @param {GameInfo} game */
export function openHowToPlay(game) {
  const [pitch, ...steps] = game.summary;
  const list =
    steps.length > 0 &&
    h(
      "ol",
      { class: "steps" },
      steps.map((step) => h("li", null, step)),
    );
  openDialog("How to play", h("h3", null, game.title), h("p", { class: "lead" }, pitch), list);
}

/** @param {GameClient} client */
export function helpButton({ game }) {
  return game && iconButton("help", "How to play", () => openHowToPlay(game));
}

/** @param {GameClient} client */
export function lessonNote(client) {
  const { current } = client.lessons;
  const dismiss = () => {
    client.lessons.current = null;
    client.redraw();
  };
  const note =
    current &&
    h(
      "div",
      { class: "lesson" },
      icon("info"),
      h("p", null, current.text),
      iconButton("close", "Got it", dismiss),
    );
  return h("div", { id: "lesson", role: "status" }, note);
}

/** The game's public panel. @param {GameClient} client */
export function publicPanel(client) {
  return h(
    "div",
    { id: "card" },
    client.callPanels((panels) => panels.card?.(client.context())),
  );
}

/** A plain rendering of secrets, for a game that has no panel for them. @param {unknown} value @returns {Child} */
export function dataOutline(value) {
  if (value === null || value === undefined) return null;
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value))
    return (
      value.length > 0 &&
      h(
        "ul",
        null,
        value.map((item) => h("li", null, dataOutline(item))),
      )
    );
  const rows = Object.entries(value).flatMap(([name, item]) => {
    const shown = dataOutline(item);
    return shown ? [h("dt", null, name.replaceAll("_", " ")), h("dd", null, shown)] : [];
  });
  return rows.length > 0 && h("dl", { class: "outline" }, rows);
}

/** @param {GameClient} client */
export function takeBackButton({ api, view }) {
  const onclick = () => {
    blockDoubleTap();
    attempt(api.post("/api/take-back", { id: view.take_back_id }));
  };
  return (
    view.take_back &&
    h("button", { id: "take-back", class: "quiet", onclick }, icon("undo"), `Take back: ${view.take_back}`)
  );
}

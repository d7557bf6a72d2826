// What the phone and the table screen both say of the game: whose turn, scores, log and help.
/** @import { GameClient } from "./game-client.js" */
/** @import { Child, LogEntry, GameInfo, Seat, View } from "../lib/types.js" */
import { attempt, blockDoubleTap, openDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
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
  if (view.seat !== null && view.turn === view.seat)
    return { seat: turn, title: "Your turn", detail: `${title}.` };
  return { seat, title, detail: "" };
}

/** @param {View} view @param {boolean} [reading] a result is on the stage, so nobody is playing just yet */
export function banner(view, reading = false) {
  const { title: now, detail, seat } = headline(view);
  const title = reading && seat ? `Next: ${seat.name}` : now;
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
        h("span", { class: "points", "aria-hidden": true }, points, goal > 0 && h("i", null, `/${goal}`)),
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

/** The tip, for as long as the stage has room for it. Help shows it otherwise. @param {GameClient} client */
export function lessonNote({ lessons: { current }, attention: { subject, prompts } }) {
  const apt = subject !== "prompt" || prompts[0]?.lesson === current?.id;
  const note = current && apt && h("div", { class: "lesson" }, icon("info"), h("p", null, current.text));
  return h("div", { id: "lesson", role: "status" }, note);
}

/** The game's public panel. @param {GameClient} client @param {boolean} [hidden] */
export function publicPanel(client, hidden = false) {
  return h("div", { id: "card" }, !hidden && client.callPanels((panels) => panels.card?.(client.context())));
}

/** A phone's private panel. @param {GameClient} client */
export function secretsPanel(client) {
  const { view, panels } = client;
  if (view.seat === null) return null;
  const secrets = panels.secrets
    ? client.callPanels(() => panels.secrets?.(client.context()))
    : dataOutline(view.mine);
  if (!secrets) return null;
  // A claimed prompt may be drawn in it.
  const asking = client.shownPrompts().some((prompt) => !client.attention.prompts.includes(prompt));
  const props = { id: "secrets", hidden: client.attention.subject !== "secrets" && !asking };
  return h("section", props, h("h2", { class: "eyebrow" }, "Only you see this"), secrets);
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
  const label = `Take back: ${view.take_back}`;
  const props = { id: "take-back", class: "tool", "aria-label": label, title: label, onclick };
  return view.take_back && h("button", props, icon("undo"), h("span", null, "Take back"));
}

/** A button that shows a sheet on the stage, or puts it away.
 * @param {GameClient} client @param {"map" | "secrets"} sheet @param {Parameters<typeof icon>[0]} sign @param {string} label */
export function sheetButton(client, sheet, sign, label) {
  const props = { key: sheet, class: "tool", "aria-label": label, "data-sheet": sheet };
  const state = {
    "aria-pressed": client.attention.subject === sheet,
    onclick: () => client.showSheet(sheet),
  };
  return h("button", { ...props, ...state }, icon(sign), h("span", null, label));
}

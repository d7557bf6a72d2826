/** @import { Board, View } from "../../lib/types.js" */
/** @import { Answer, Choice, State } from "./types.js" */
import { openHostPage } from "../../host/frame.js";
import { attempt, blockDoubleTap } from "../../lib/dialogs.js";
import { h, render } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { ProgressView, SimulatedView } from "./board-views.js";
import { SetupForm } from "./setup-form.js";
import { controls, question } from "./steps.js";

/** @typedef {"" | "saved" | "lapsed"} Ending */

const { api, main, watch } = await openHostPage();
const setupForm = new SetupForm(api, await api.get("/api/catalogue"), draw, begin);
const progressView = new ProgressView((space) => answer({ do: "point", space }));
const simulatedView = new SimulatedView((space) => send("probe", { space }));

/** @type {State | null} */
let state = null;
/** @type {View | null} */
let view = null;
/** @type {Board | null} */
let board = null;
/** @type {Ending} */
let ending = "";
/** Requests go one at a time, so that replies cannot cross. */
let queue = Promise.resolve(true);

let lastSeen = "";
watch((latest) => {
  if (!view) {
    const query = new URLSearchParams(location.search);
    setupForm.pick({ game: query.get("game") ?? latest.game ?? "", board: query.get("board") ?? "standard" });
  }
  view = latest;
  const news = JSON.stringify([latest.extensions.wiring ?? null, latest.down]);
  if (news !== lastSeen) enqueue(() => api.get("/api/wiring"), "lapsed");
  lastSeen = news;
});

// Someone who goes to another page gets the lights back at once.
addEventListener("pagehide", () => {
  const headers = { Authorization: `Bearer ${api.token}` };
  if (state?.walk) fetch("/api/wiring/leave", { method: "POST", headers, keepalive: true }).catch(() => {});
});

/** @param {() => Promise<State>} request @param {Ending} how it ended, if the wizard is then closed */
function enqueue(request, how) {
  queue = queue.then(() => attempt(request().then((next) => applyState(next, how))));
}

/** @param {string} route @param {object} [body] @param {Ending} [how] */
function send(route, body, how = "") {
  blockDoubleTap();
  enqueue(() => api.post(`/api/wiring/${route}`, body), how);
}

/** @param {Choice} choice @param {boolean} resume */
function begin(choice, resume) {
  send("begin", { choice, resume });
}

/** A double tap counts once: a quick reply is covered by the block, and a slow one by `step`.
 * @param {Answer} given */
function answer(given) {
  blockDoubleTap();
  const step = state?.step;
  enqueue(async () => {
    return step === state?.step || !state ? api.post("/api/wiring/answer", { ...given, step }) : state;
  }, "");
}

/** @param {State} next @param {Ending} how */
async function applyState(next, how) {
  const before = state?.walk;
  if (next.walk && JSON.stringify(next.walk.choice) !== JSON.stringify(before?.choice)) {
    board = await api.get("/api/wiring/board");
  }
  state = next;
  if (next.walk) ending = "";
  else if (before) {
    ending = how;
    setupForm.pick(before.choice);
  }
  draw();
  if (next.walk && !before) main.scrollIntoView();
}

function draw() {
  if (!state || !view) return;
  const { walk, simulated } = state;
  if (!walk || !board) {
    render(main, notice(state), devicesDown(state), setupForm.draw(state));
    return;
  }
  const context = {
    state,
    walk,
    board,
    answer,
    save: () => send("save", {}, "saved"),
    leave: () => send("leave"),
  };
  render(
    main,
    h(
      "div",
      { class: simulated ? "wizard simulated" : "wizard" },
      question(context),
      h("div", { id: "chart", keep: true }),
      controls(context, devicesDown(state)),
      simulated &&
        h(
          "section",
          { class: "cardboard", "aria-label": "The simulated table" },
          h("h2", { class: "eyebrow" }, "The simulated table"),
          h("div", { id: "cardboard", keep: true }),
          h("small", null, "This is what you would see on the cardboard. Tap a space to put the pawn there."),
        ),
    ),
  );
  for (const [id, picture] of Object.entries({ chart: progressView, cardboard: simulatedView })) {
    if (!picture.element.isConnected) document.getElementById(id)?.append(picture.element);
  }
  progressView.draw(board, view, walk);
  if (simulated) simulatedView.draw(board, view, simulated);
}

/** @param {State} state */
function notice({ idle_seconds: idle, ended }) {
  const lapses = {
    idle: `The game has the lights back, as it does after ${idle / 60} idle minutes. Nothing is lost.`,
    game: "The game on the table has changed, and has the lights back. Nothing is lost.",
    left: "The wizard was closed on another page. Nothing is lost.",
    saved: "The mapping was saved on another page.",
    discarded: "This mapping was discarded on another page.",
    restarted: "The table has restarted. Nothing is lost.",
  };
  const words = {
    saved: "Saved. Every game on this board now uses the mapping.",
    lapsed: lapses[ended ?? "restarted"],
  };
  return (
    ending &&
    h(
      "div",
      { class: "notice", role: "status" },
      icon(ending === "saved" ? "tick" : "info"),
      h("p", null, words[ending]),
      ending === "saved" && h("a", { class: "button primary", href: "/host" }, "Start a game"),
    )
  );
}

/** Without this, the owner would put a pawn down again and again on a reader that cannot answer.
 * @param {State} state */
function devicesDown({ down, walk }) {
  const effects = { lights: "LEDs will stay dark", sensors: "pawns will not be noticed", check: "" };
  const needed = down.filter(({ stages }) => walk?.stage !== "lights" || stages.includes("lights"));
  const [first] = needed;
  if (!first) return null;
  const lost = [...new Set(needed.flatMap(({ stages }) => stages))].map((stage) => effects[stage]);
  const who = needed.length > 1 ? `"${first.name}" and ${needed.length - 1} more are` : `"${first.name}" is`;
  return h(
    "div",
    { key: "down", class: "notice warning", role: "alert", "data-notice": "down" },
    h(
      "p",
      null,
      h("b", null, `${who} not working, so some ${lost.join(" and ")}. `),
      first.detail,
      " ",
      h("a", { href: "/doctor" }, "Open the doctor"),
    ),
  );
}

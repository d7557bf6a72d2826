/** @import { Child, Face, GameInfo } from "../../lib/types.js" */

import { attempt, blockDoubleTap, openDialog } from "../../lib/dialogs.js";
import { byId, h, render } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { badge } from "../../lib/seats.js";
import { TableScreen } from "../../table/table-screen.js";

const LED_POLL_MS = 125;
const BOT_NAMES = ["Helm", "Science", "Tactical"];

/** @type {TableScreen} */
const screen = new TableScreen({ lobby: gamePicker, tools: toolbar, drawn: drawHardware });
const { client, api, host } = screen;
const die = { faces: /** @type {Face[]} */ ([]), throws: 0 };
const drag = { lifting: Promise.resolve(false) };

client.pawnPositions = () => {
  const { pawns, extensions } = client.view;
  /** @type {[string, string | null][]} */
  const placed = extensions.simulator?.following ? [] : Object.entries(extensions.simulator?.placed ?? {});
  return {
    ...pawns,
    ...Object.fromEntries(placed.flatMap(([pawn, space]) => (space ? [[pawn, space]] : []))),
  };
};

/** @type {NonNullable<typeof client.board.dragHandler>} */
const dragHandler = {
  lift: (pawn) => {
    drag.lifting = sendToSimulator("lift", { pawn });
  },
  put: async (pawn, space) => {
    const target = space?.id ?? client.view.pawns[pawn];
    if (await drag.lifting) await sendToSimulator("put", { pawn, space: target });
  },
};

await screen.open();
pollLeds();

/** @param {string} part @param {object} [body] */
function sendToSimulator(part, body) {
  return attempt(api.post(`/api/simulator/${part}`, body));
}

async function pollLeds() {
  const lit = !document.hidden && client.view?.game && client.view.extensions.simulator && api.token;
  const reply = lit ? await api.get("/api/simulator").catch(() => null) : null;
  client.board.glow(reply?.leds ?? {});
  setTimeout(pollLeds, reply ? LED_POLL_MS : 4 * LED_POLL_MS);
}

async function throwDie() {
  blockDoubleTap();
  die.faces = (await api.post("/api/simulator/throw")).faces;
  die.throws += 1;
  client.redraw();
}

function drawHardware() {
  const { view } = client;
  const between = ["attract", "lobby"].includes(view.extensions.convention?.stage ?? "");
  const simulator = view.role === "screen" && (view.game || between) && view.extensions.simulator;
  byId("hardware").hidden = !simulator;
  client.board.dragHandler = simulator ? dragHandler : null;
  if (!simulator) return;
  const due = between || view.waiting.some(({ kind, seat }) => kind === "roll" && !view.seats[seat].bot);
  const faces = die.faces.map((face) => h("span", { key: die.throws, class: "face" }, face));
  const taps = view.seats.flatMap((seat) =>
    seat.pawns
      .filter(({ id }) => !seat.bot && id in view.pawns)
      .map(({ id, label, mark }) => {
        const name = `Tap ${seat.name}'s ${label} on the pad`;
        const props = { key: id, class: "square", "aria-label": name, title: name };
        return h(
          "button",
          { ...props, onclick: () => sendToSimulator("tap", { pawn: id }) },
          badge(seat, mark),
        );
      }),
  );
  const buttons = ["roll", "next", "confirm"].map((button) =>
    h(
      "button",
      {
        class: "arcade",
        "aria-label": `Press ${button}`,
        onclick: () => sendToSimulator("press", { button }),
      },
      button,
    ),
  );
  /** @param {string} name @param {...Child} parts */
  const unit = (name, ...parts) =>
    h(
      "div",
      { class: "unit", role: "group", "aria-label": name },
      h("span", { class: "eyebrow" }, name),
      parts,
    );
  const throwing = {
    id: "throw",
    class: due ? "primary" : "",
    "aria-disabled": !due,
    onclick: () => due && attempt(throwDie(), [409]),
  };
  render(
    byId("hardware"),
    unit("Dice", h("button", throwing, icon("die"), "Throw"), faces),
    taps.length > 0 && unit("Tap pad", taps),
    unit("Buttons", buttons),
    unit(
      "Pawns",
      simulator.following
        ? h("span", { class: "aside" }, "Drag one to move it by hand")
        : h("button", { onclick: () => sendToSimulator("follow") }, "Move them for me"),
    ),
  );
}

function toolbar() {
  const choose = () =>
    openDialog(
      "New game",
      h("p", { class: "aside" }, "This game is saved, and the host can resume it."),
      gameList(),
    );
  const over = client.view.winner !== null;
  return (
    host.token && [
      client.view.game &&
        h("button", { key: "new", class: over ? "primary" : "", onclick: choose }, "New game"),
      h("a", { class: "button", href: "/host" }, "Host"),
    ]
  );
}

function gamePicker() {
  const pitch =
    "Pick a game. You get a die to throw, pawns to drag and lights that glow, as on the real table.";
  return (
    host.token &&
    h(
      "div",
      { class: "stack" },
      h("h2", null, "The simulated table"),
      h("p", { class: "aside" }, pitch),
      gameList(),
    )
  );
}

function gameList() {
  const { people } = client.view;
  const cards = client.catalogue.map((game) =>
    h(
      "article",
      { key: game.id, class: "game panel", "data-game": game.id },
      h("div", null, h("h3", null, game.title), h("p", { class: "aside" }, game.summary[0])),
      h(
        "div",
        { class: "stack" },
        h(
          "button",
          { class: "primary", onclick: () => start(game, [{ name: "Captain", phone: false }]) },
          "Play against bots",
        ),
        people.length > 0 &&
          h(
            "button",
            {
              onclick: () =>
                start(
                  game,
                  people.map(({ id }) => ({ guest: id })),
                ),
            },
            `Play on phones (${people.length})`,
          ),
      ),
    ),
  );
  return h("div", { class: "games stack" }, cards);
}

/** @param {GameInfo} game @param {object[]} people */
async function start(game, people) {
  const [least, most] = game.seats;
  const bots = BOT_NAMES.map((name) => ({ name, bot: true, skill: "easy" }));
  const count = Math.min(most, Math.max(least, 3, people.length));
  blockDoubleTap();
  document.querySelector("dialog")?.close();
  die.faces = [];
  await attempt(host.post("/api/games", { game: game.id, players: [...people, ...bots].slice(0, count) }));
}

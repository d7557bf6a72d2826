// What the stage shows once a game is won.
/** @import { GameClient } from "./game-client.js" */
import { LiveEnding } from "../features/ending/live.js";
import { h } from "../lib/dom.js";
import { badge } from "../lib/seats.js";

/** @param {GameClient} client */
export function ending(client) {
  return client.remember("ending", new LiveEnding(client)).draw() ?? winner(client);
}

/** It stands in until the recap has come. @param {GameClient} client */
function winner({ view }) {
  const seat = view.seats[view.winner ?? 0];
  return h(
    "div",
    { class: "victory panel" },
    badge(seat),
    h("h2", null, h("bdi", null, seat.name)),
    h("p", null, view.log.findLast(({ kind }) => kind === "game.won")?.text ?? seat.score.text),
  );
}

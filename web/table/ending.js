// What the stage shows once a game is won.
/** @import { GameClient } from "./game-client.js" */
import { attempt, blockDoubleTap } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { badge } from "../lib/seats.js";

/** @param {GameClient} client */
export function ending({ view, api, chooseGame }) {
  const seat = view.seats[view.winner ?? 0];
  const again = () => {
    blockDoubleTap();
    attempt(api.post("/api/screen/again", { sitting: view.sitting }), [409]);
  };
  return [
    h(
      "div",
      { class: "victory panel" },
      badge(seat),
      h("h2", null, h("bdi", null, seat.name)),
      h("p", null, view.log.findLast(({ kind }) => kind === "game.won")?.text ?? seat.score.text),
    ),
    view.role === "screen" &&
      view.policy.screen_starts &&
      h(
        "div",
        { class: "again" },
        h("button", { class: "primary", onclick: again }, "Play again"),
        h("button", { onclick: chooseGame }, "Another game"),
      ),
  ];
}

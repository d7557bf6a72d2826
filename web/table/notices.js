/** @import { Api } from "../lib/api.js" */
/** @import { Child, Space, View } from "../lib/types.js" */
import { attempt } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { findPawn } from "../lib/seats.js";
import { withFullStop } from "../lib/text.js";

/** What the table itself has to say, as opposed to the game.
 * @param {{view: View, api: Api, spaces?: Map<string, Space>}} context */
export function notices({ view, api, spaces }) {
  const plays = view.role === "seat" || view.role === "screen";
  const place = (/** @type {string} */ id) => spaces?.get(id)?.label ?? id;
  const pawnName = (/** @type {string} */ id) => {
    const pawn = findPawn(view, id);
    return pawn ? `${pawn.seat.name}'s ${pawn.label}` : id;
  };
  /** @param {string} pawn @param {string | null} belongs */
  const correction = (pawn, belongs) => {
    if (!belongs) return `Take ${pawnName(pawn)} off the board.`;
    // Its move is asked for on the same screen, as after an undo.
    if (pawn === view.focus) return withFullStop(`First put ${pawnName(pawn)} on ${place(belongs)}`);
    return withFullStop(`Put ${pawnName(pawn)} on ${place(belongs)}`);
  };
  /** @param {string} label @param {string} path @param {object} [body] */
  const action = (label, path, body) =>
    h("button", { onclick: () => attempt(api.post(path, body), [409]) }, label);
  const { which, countdown, half_roll: half, cursor, misplaced } = view;
  const strays = misplaced.slice(0, 2).map(({ pawn, belongs }) => correction(pawn, belongs));
  if (misplaced.length > 2) strays.push(`Then follow the lights for ${misplaced.length - 2} more.`);
  return h(
    "div",
    { id: "notices", role: "status" },
    view.notice && notice("table", "info", view.notice),
    view.last_round && view.winner === null && notice("last", "info", "This is the last round."),
    view.held &&
      notice(
        "held",
        "info",
        "The bots are waiting after an undo.",
        (plays || view.role === "host") && action("Carry on", "/api/carry-on"),
      ),
    strays.length > 0 && notice("misplaced", "warning", strays.join(" ")),
    which &&
      notice(
        "which",
        "warning",
        `Which pawn is on ${place(which.space)}?`,
        plays && which.pawns.map((pawn) => action(pawnName(pawn), "/api/which", { pawn })),
      ),
    countdown &&
      countdown.seconds >= 1 &&
      notice(
        "countdown",
        "info",
        `Stopping on ${withFullStop(place(countdown.space))} Move on if you are still counting.`,
      ),
    half && half.length > 0 && notice("half", "die", `One die shows ${half.join(" and ")}. Throw the other.`),
    cursor && notice("cursor", "info", `Press Confirm for: ${cursor.label}`),
    view.down.length > 0 &&
      notice(
        "down",
        "warning",
        `Not answering: ${view.down.map(({ name }) => name).join(", ")}. Play on with the screen.`,
      ),
  );
}

/** @param {string} key @param {"info" | "warning" | "die"} sign @param {string} text @param {Child} [buttons] */
function notice(key, sign, text, buttons) {
  return h(
    "div",
    { key, class: `notice ${sign}`, "data-notice": key },
    icon(sign),
    h("p", null, text),
    buttons,
  );
}

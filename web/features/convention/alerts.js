// Calling people by name during a game: the quiet, the absent, and those who are next.
/** @import { Child, Context, Seat } from "../../lib/types.js" */
import { h } from "../../lib/dom.js";
import { badge } from "../../lib/seats.js";
import { countdown } from "./join-info.js";
import { HALF_THE_MOVES } from "./results.js";
import { actionButton, conventionView } from "./widgets.js";

/** A phone is told only of its own person. @param {Context} context */
export function alerts(context) {
  const { view, place } = context;
  const { warned = [], away = [], calls, line, stage, closing, ends: over } = conventionView(context);
  const screen = view.role === "screen";
  const own = (/** @type {number | null} */ person) => (screen ? person === null : person === view.me?.id);
  const shown = (/** @type {number | null} */ person) => place === "table" || own(person);
  const quiet = warned.map(({ seat: number, ends, more, alone }) => {
    const seat = view.seats[number];
    const button =
      more && own(seat.person) && actionButton(context, "Still here", "more-time", { seat: number });
    const words = [h("b", null, h("bdi", null, seat.name)), ", it is your move. "];
    const then = alone
      ? ["Play, or the game stops in ", countdown(ends)]
      : ["A bot steps in after ", countdown(ends)];
    return shown(seat.person) && alert("quiet", seat, [words, then], button);
  });
  const called = calls.map(({ ticket, seat: number, ends }) => {
    const holder = line.find((each) => each.ticket === ticket);
    if (!holder || number === null || !shown(holder.person)) return null;
    const seat = view.seats[number];
    const words = [h("b", null, h("bdi", null, holder.name)), `, the ${seat.colour} seat is free for you. `];
    const button =
      (screen || own(holder.person)) && actionButton(context, "Take it", "here", { ticket }, "primary");
    const later = !screen && own(holder.person) && actionButton(context, "Wait for a new game", "later");
    return alert("called", seat, [words, countdown(ends)], [button, later]);
  });
  const absent = away.map(({ seat: number, person }) => {
    const seat = view.seats[number];
    const name = h("b", null, h("bdi", null, seat.name));
    const waits = closing === "empty";
    const words = waits
      ? ["Still there, ", name, "? This game ends in ", countdown(over)]
      : ["A bot is playing for ", name, ".", !screen && ` ${HALF_THE_MOVES}`];
    const button = actionButton(context, "I'm back", "back", { seat: number }, "primary");
    if (waits) return shown(person) && alert("deserted", seat, words, own(person) && button);
    return own(person) && alert("away", seat, words, button);
  });
  const overtime =
    closing === "overtime" &&
    h(
      "div",
      { key: "overtime", class: "notice warning", "data-alert": "overtime" },
      h("p", null, "Please finish. The game ends with no winner in ", countdown(over)),
    );
  // The smallest screens have room for the first two.
  const all = stage === "playing" ? [quiet, absent, overtime, called] : [];
  return h("div", { key: "alerts", class: "alerts", role: "status" }, all);
}

/** @param {string} kind @param {Seat} seat @param {Child} words @param {Child} buttons */
function alert(kind, seat, words, buttons) {
  const props = { key: `${kind} ${seat.seat}`, class: "notice warning", "data-alert": kind };
  return h("div", props, badge(seat), h("p", null, words), buttons);
}

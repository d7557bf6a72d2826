// Calling people by name during a game: the quiet, the absent, and those who are next.
/** @import { Child, Context, Seat } from "../../lib/types.js" */
import { h } from "../../lib/dom.js";
import { badge } from "../../lib/seats.js";
import { countdown } from "./join-info.js";
import { actionButton, conventionView } from "./widgets.js";

/** A phone is told only of its own person. @param {Context} context */
export function alerts(context) {
  const { view, place } = context;
  const { warned = [], away = [], calls, line, stage } = conventionView(context);
  const screen = view.role === "screen";
  const own = (/** @type {number | null} */ person) => (screen ? person === null : person === view.me?.id);
  const shown = (/** @type {number | null} */ person) => place === "table" || own(person);
  const quiet = warned.map(({ seat: number, ends, more }) => {
    const seat = view.seats[number];
    const button =
      more && own(seat.person) && actionButton(context, "Still here", "more-time", { seat: number });
    const words = [h("b", null, h("bdi", null, seat.name)), ", it is your move. A bot steps in after "];
    return shown(seat.person) && alert("quiet", seat, [words, countdown(ends)], button);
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
    const words = ["A bot is playing for ", h("b", null, h("bdi", null, seat.name)), "."];
    const button = actionButton(context, "I'm back", "back", { seat: number }, "primary");
    return own(person) && alert("away", seat, words, button);
  });
  // The smallest screens have room for the first two.
  const all = stage === "playing" ? [quiet, absent, called] : [];
  return h("div", { key: "alerts", class: "alerts", role: "status" }, all);
}

/** @param {string} kind @param {Seat} seat @param {Child} words @param {Child} buttons */
function alert(kind, seat, words, buttons) {
  const props = { key: `${kind} ${seat.seat}`, class: "notice warning", "data-alert": kind };
  return h("div", props, badge(seat), h("p", null, words), buttons);
}

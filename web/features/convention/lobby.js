// The next game's seats, on the table screen, the big screen and phones.
/** @import { Context, Seat } from "../../lib/types.js" */
import { h } from "../../lib/dom.js";
import { badge, colour as tint } from "../../lib/seats.js";
import { countdown } from "./join-info.js";
import { actionButton, conventionView } from "./widgets.js";

/** @param {Context} context */
export function lobbySeats(context) {
  const { places = [], line, calls } = conventionView(context);
  const { role, me } = context.view;
  const rows = places.map(({ colour, ticket }, seat) => {
    const holder = line.find((each) => each.ticket === ticket);
    const call = calls.find((each) => each.ticket === ticket);
    const piece = /** @type {Seat} */ ({ seat, colour, name: holder?.name ?? " " });
    const state = call
      ? [h("span", { class: "call-text" }, "Come to the table! "), countdown(call.ends)]
      : holder
        ? colour
        : "A bot plays if nobody joins";
    return h(
      "li",
      { key: colour, class: call ? "called" : holder ? "here" : "free", style: { "--seat": tint(colour) } },
      badge(piece),
      h(
        "span",
        null,
        h("b", null, h("bdi", null, holder?.name ?? "Free seat")),
        me && holder?.person === me.id && h("span", { class: "tag" }, "you"),
        h("small", null, state),
      ),
      role === "screen" && call && actionButton(context, "I'm here", "here", { ticket }, "primary"),
      role === "screen" &&
        !call &&
        holder?.person === null &&
        actionButton(context, "Leave", "step-out", { ticket }),
    );
  });
  return h("ul", { class: "lobby-seats", "aria-label": "Seats" }, rows);
}

/** @param {Context} context */
export function startButton(context) {
  const { calls, here = [], ends } = conventionView(context);
  if (calls.length || !here.length) return null;
  return actionButton(context, ["Start now", countdown(ends)], "start", {}, "primary big");
}

/** @param {Context} context */
export function startCountdown(context) {
  const { calls, ends } = conventionView(context);
  if (!calls.length || !ends) return null;
  return h("p", { class: "aside" }, "Waiting for those who were called. We start within ", countdown(ends));
}

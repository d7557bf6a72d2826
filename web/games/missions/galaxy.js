// What everyone may see: the tiles, the latest star card, the star chart and the markers on the board.
/** @import { Seat, Space, View } from "../../lib/types.js" */
/** @import { Context, PublicView, StarView } from "./types.js" */
import { openDialog } from "../../lib/dialogs.js";
import { h, svg } from "../../lib/dom.js";
import { badge, colour, piece } from "../../lib/seats.js";

/** @param {string} word */
const capitalize = (word) => word[0].toUpperCase() + word.slice(1);

/** A Civilization's gift says more in a small space than its long name. @param {StarView} star */
const shortName = (star) => star.name.split(": ").at(-1) ?? "";

/** @param {Context} context */
export function card({ view }) {
  const galaxy = view.public;
  if (!galaxy.started) return layout(galaxy);
  const { latest } = galaxy;
  const closing = galaxy.closing;
  const choosing = view.prompts.some(({ required, kind }) => required && kind !== "roll");
  const danger = latest?.effect === "hostile";
  // The list of stops needs the room, and the chart is in the menu too.
  if (choosing || view.winner !== null) return null;
  return h(
    "div",
    { class: "missions-card extra" },
    h(
      "div",
      { key: `${latest?.where} ${latest?.name}`, class: `missions-find${danger ? " danger" : ""}` },
      h(
        "p",
        { class: "aside" },
        latest ? [badge(view.seats[latest.seat]), ` ${latest.where}`] : "No star is explored yet.",
        closing && h("span", { class: "tag" }, "Last round"),
        galaxy.quick &&
          !closing &&
          view.policy.quick_label &&
          h("span", { class: "tag" }, view.policy.quick_label),
      ),
      latest && h("h3", null, latest.name),
    ),
    h("button", { "data-chart": true, onclick: () => openDialog("Star chart", chart(view)) }, "Star chart"),
  );
}

/** @param {Context} context */
export function references({ view }) {
  return { "Star chart": () => chart(view) };
}

/** @param {Context} context */
export function spoken({ view }) {
  const { latest } = view.public;
  return latest ? `${latest.where}: ${latest.name}. ${latest.text}` : "";
}

/** @param {PublicView} galaxy */
function layout({ sectors }) {
  const tiles = sectors.map(({ faces, tile, name }) =>
    h("li", null, h("small", null, capitalize(faces)), h("b", null, `${tile} ${name}`)),
  );
  return h(
    "div",
    null,
    h("h2", { class: "eyebrow" }, "Which tile faces where"),
    h("ol", { class: "missions-layout" }, tiles),
  );
}

/** @param {View<PublicView>} view */
function chart(view) {
  const { sectors, explored, ships } = view.public;
  /** @param {number} seat */
  const holder = (seat) => [badge(view.seats[seat]), h("span", { class: "unseen" }, view.seats[seat].name)];
  const blocks = sectors.map(({ faces, name, stars }) => {
    const rows = stars.map((space, index) => {
      const star = explored[space];
      return h(
        "li",
        { class: star ? "" : "unknown" },
        h("b", null, "ABCDE"[index]),
        h("span", null, star ? shortName(star) : "Unexplored"),
        star?.holders.map(holder),
      );
    });
    return h(
      "section",
      null,
      h("h3", null, name, h("small", null, `${capitalize(faces)} sector`)),
      h("ul", null, rows),
    );
  });
  const faceUp = view.seats.flatMap((seat) =>
    ships[seat.seat].face_up.map(({ title, task }) =>
      h("p", null, badge(seat), ` ${seat.name} has completed: `, h("b", null, `${title}.`), ` ${task}`),
    ),
  );
  return h("div", { class: "stack", tabindex: 0 }, h("div", { class: "missions-chart" }, blocks), faceUp);
}

/** @param {Context} context @param {Seat} seat */
export function score({ view, place }, seat) {
  const { ships } = view.public;
  const ship = ships[seat.seat];
  const notes = [
    ship.boosted && "Warp 12",
    ship.teleports > 0 && "Teleport",
    ship.warp_bonus > 0 && `+${ship.warp_bonus}`,
    place === "phone" && ship.starpath && `On ${ship.starpath}`,
  ];
  return h(
    "div",
    { class: "missions-ship" },
    h("span", { class: "spare" }, `${ship.markers} markers left`),
    notes.map((note) => note && h("span", { class: "tag" }, note)),
    place === "phone" && ship.done.map((title) => h("span", { class: "done" }, `✓ ${title}`)),
  );
}

/** Draws around a space as if its radius were 10. @param {Space} space */
export function onSpace({ x, y, radius }) {
  return `translate(${x} ${y}) scale(${radius / 10})`;
}

/** Each explored star's card and control markers. @param {Context} context */
export function starMarkers({ view, spaces }) {
  const { explored } = view.public;
  return Object.entries(explored).map(([id, star]) => {
    const space = spaces.get(id);
    const tint = star.holders.length === 1 ? colour(view.seats[star.holders[0]].colour) : "var(--dim)";
    const lines = shortName(star).split(/ (?=\D\S*$)/);
    return (
      space &&
      svg(
        "g",
        { key: id, class: "missions-star", transform: onSpace(space), style: { color: tint } },
        svg("circle", { r: 8.5 }),
        svg("text", { class: "letter" }, space.label.at(-1)),
        lines.map((line, row) => svg("text", { class: "name", y: 17 + 6 * row }, line)),
        star.holders.map((seat, index) =>
          svg("g", { transform: `translate(${-11 + 7 * index} -10) scale(0.45)` }, piece(view.seats[seat])),
        ),
      )
    );
  });
}

// The board as the Make page draws it.
/** @import { Point } from "../../lib/types.js" */
/** @import { Sheet } from "../../content/boards/types.js" */
/** @import { Files } from "./types.js" */
import { pointTowards } from "../../content/boards/canvas.js";
import { drawnLinks } from "../../content/boards/edits.js";
import { arrow } from "../../content/boards/sheet-svg.js";
import { svg } from "../../lib/dom.js";
import { colour } from "../../lib/seats.js";
import { distance } from "../../table/board/gestures.js";
import { isJump } from "./files.js";

/** Large enough to hold a number. @param {Sheet} sheet */
export function radiusOf(sheet) {
  const gaps = drawnLinks(sheet).flatMap(({ link, from, to }) => (isJump(link) ? [] : distance(from, to)));
  const usual = gaps.sort((a, b) => a - b)[Math.floor(gaps.length / 3)] || Infinity;
  return Math.min(usual * 0.36, Math.max(sheet.width, sheet.height) / 24);
}

/** @param {Point} from @param {Point} to @param {number} radius */
export function jumpArrow(from, to, radius, look = "") {
  const [start, end] = [pointTowards(from, to, radius), pointTowards(to, from, radius)];
  const head = arrow(pointTowards(end, from, radius), end, radius / 2);
  const d = `M${start.x} ${start.y}L${end.x} ${end.y}${head}`;
  return [svg("path", { class: "shade", d }), svg("path", { class: `jump ${look}`, d })];
}

/** @param {Files} files @param {{chosen: string, faulty: Set<string>, pointed: string[]}} marks */
export function gamePicture({ game, board }, marks) {
  const [sheet] = board.sheets;
  const { width, height, photo } = sheet;
  const [radius, links] = [radiusOf(sheet), drawnLinks(sheet)];
  const order = sheet.spaces.map(({ id }) => id);
  const steps = links.map(({ link, from, to }) => {
    if (isJump(link)) return "";
    const [start, end] = [pointTowards(from, to, radius), pointTowards(to, from, radius)];
    return `M${start.x} ${start.y}L${end.x} ${end.y}${link.kind ? "" : arrow(from, to, radius / 4)}`;
  });
  const jumps = links
    .filter(({ link }) => isJump(link))
    .map(({ link, from, to }) =>
      jumpArrow(from, to, radius, order.indexOf(link.b) < order.indexOf(link.a) ? "backward" : ""),
    );
  const spaces = sheet.spaces.map(({ id, x, y, kind, traits }) => {
    const tint = traits?.colour || (kind !== "plain" && (game.kinds[kind]?.colour || "white"));
    const isEnd = id === game.movement.start || game.goal?.spaces?.includes(id);
    return svg(
      "g",
      { key: id, "data-space": id, transform: `translate(${x} ${y}) scale(${radius / 10})` },
      marks.faulty.has(id) &&
        svg("circle", { class: `fault ${marks.pointed.includes(id) ? "pointed" : ""}`, r: 13 }),
      marks.chosen === id && svg("circle", { class: "chosen", r: 13 }),
      svg("circle", { class: `disc ${isEnd ? "end" : ""}`, r: 10, fill: tint ? colour(tint) : "#060b16a0" }),
      svg("text", { class: "number" }, id.match(/\d{1,4}$/)?.[0] ?? id[0].toUpperCase()),
    );
  });
  return [
    svg("rect", { class: "card", width, height }),
    photo && svg("image", { href: `/api/photos/${photo}`, width, height, preserveAspectRatio: "none" }),
    svg("g", { class: "links" }, svg("path", { class: "steps", d: steps.join("") })),
    svg("g", { class: "spaces" }, spaces),
    svg("g", { class: "links jumps" }, jumps),
  ];
}

// The report's charts. Each gives its figures in text too, so none relies on colour or on sight.
/** @import { Board } from "../../lib/types.js" */
/** @import { SpaceUse, Spread } from "../../types/playtest.js" */
import { h, svg } from "../../lib/dom.js";
import { boardArt } from "../../table/board/art.js";

/** @typedef {{label: string, rank?: number, detail?: string, share: number, text: string}} Bar */

/** @param {number} share */
export const percent = (share) => `${Math.round(share * 100)}%`;

/** @param {Bar[]} rows @param {number} [mark] a share to draw a line at */
export function bars(rows, mark) {
  return h(
    "ul",
    { class: "bars" },
    rows.map(({ label, rank, detail, share, text }) =>
      h(
        "li",
        null,
        h(
          "span",
          { class: "label" },
          rank && h("span", { class: "rank" }, rank),
          h("bdi", null, label),
          detail && h("small", null, detail),
        ),
        h(
          "span",
          { class: "track", "aria-hidden": true },
          h("i", { style: { width: `${share * 100}%` } }),
          mark !== undefined && h("u", { style: { left: `${mark * 100}%` } }),
        ),
        h("b", null, text),
      ),
    ),
  );
}

/** @param {string} title @param {Spread | null} spread @param {string} counted what the columns count */
export function histogram(title, spread, counted) {
  if (!spread) return null;
  const { bins, median, least, most } = spread;
  const tallest = Math.max(...bins.map(({ count }) => count));
  const columns = bins.map((bin) => {
    const range = bin.least === bin.most ? `${bin.least}` : `${bin.least} to ${bin.most}`;
    const open = bin.most - bin.least > bins[0].most - bins[0].least;
    return h(
      "li",
      { title: `${range}: ${bin.count}` },
      h("span", { class: "unseen" }, `${range}: ${bin.count}`),
      h("b", { "aria-hidden": true }, compact(bin.count)),
      h("i", { style: { "--share": bin.count / tallest } }),
      h("span", { class: "from", "aria-hidden": true }, bin.least, open && "+"),
    );
  });
  return h(
    "figure",
    { key: title, class: "histogram" },
    h(
      "figcaption",
      null,
      h("h3", null, title),
      h(
        "small",
        null,
        least < most && `Typically ${median}, and from ${least} to ${most}. `,
        `The columns count ${counted}.`,
      ),
    ),
    h("ol", null, columns),
  );
}

/** A disc on each space, whose area is its count.
 * @param {Board} board @param {SpaceUse[]} spaces @param {"landings" | "left"} measure @param {number} numbered */
export function boardMap(board, spaces, measure, numbered) {
  const places = new Map(board.spaces.map((space) => [space.id, space]));
  const ranked = spaces.filter((use) => use[measure] > 0).sort((a, b) => b[measure] - a[measure]);
  const unit = Math.max(board.width, board.height) / 50;
  const radii = board.spaces.map(({ radius }) => radius).sort((a, b) => a - b);
  const largest = Math.max(radii[radii.length >> 1], unit * 1.3);
  const discs = ranked.map((use, rank) => {
    const space = places.get(use.id);
    if (!space) return null;
    const share = use[measure] / ranked[0][measure];
    const r = Math.max(largest * Math.sqrt(share), rank < numbered ? unit : 0);
    return svg(
      "g",
      { class: rank < numbered ? "disc top" : "disc", transform: `translate(${space.x} ${space.y})` },
      svg("title", null, `${use.label}: ${use[measure]}`),
      svg("circle", { r }),
      rank < numbered && svg("text", { "font-size": unit * 1.5 }, rank + 1),
    );
  });
  const viewBox = `${-unit} ${-unit} ${board.width + 2 * unit} ${board.height + 2 * unit}`;
  return svg(
    "svg",
    { class: "board-map", viewBox, role: "img", "aria-label": "The board, marked as in the list below" },
    svg("g", { class: "picture" }, boardArt(board)),
    discs.reverse(),
  );
}

/** @param {number} count */
function compact(count) {
  return count.toLocaleString("en", { notation: "compact", maximumSignificantDigits: count < 1000 ? 3 : 2 });
}

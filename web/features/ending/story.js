// The score over time, with its turning points.
/** @import { Recap } from "../../types/ending.js" */
import { h, svg } from "../../lib/dom.js";
import { badge, colour } from "../../lib/seats.js";
import { pluralize } from "../../lib/text.js";

// Lines that run level are drawn this far apart, as a share of the chart's height, so that none is hidden.
const LINE_GAP = 0.018;

/** The chart in a box from 0 to 1, with y pointing down. The screen and the picture both draw from this.
 * @param {Recap} recap */
export function chartOf({ scores, ranking, turns, turning_points }) {
  const all = scores.flatMap(({ points }) => points);
  const [least, most] = [Math.min(...all), Math.max(...all, Math.min(...all) + 1)];
  /** @param {number} turn @param {number} seat */
  const at = (turn, seat) => {
    const points = scores.find((each) => each.turn === turn)?.points[seat] ?? least;
    const rank = ranking.findIndex((player) => player.seat === seat);
    const share = (most - points) / (most - least);
    return { x: turn / (turns || 1), y: share * (1 - LINE_GAP * ranking.length) + LINE_GAP * rank };
  };
  const lines = ranking.map((player, rank) => ({
    player,
    points: scores.map(({ turn }) => at(turn, player.seat)),
    end: at(turns, player.seat),
    /** How many of those ahead ended on nearly the same score, and so have their badges in the way. */
    crowded: ranking.slice(0, rank).filter((o) => Math.abs(o.points - player.points) < (most - least) / 10)
      .length,
  }));
  const marks = turning_points.slice(0, -1).map((point) => ({ ...point, ...at(point.turn, point.seat) }));
  return { least, most, lines: lines.reverse(), marks };
}

/** @param {Recap} recap @param {boolean} replaying the chart is then uncovered in step with the lights */
export function story(recap, replaying) {
  const { least, most, lines, marks } = chartOf(recap);
  const place = (/** @type {{x: number, y: number}} */ { x, y }) => ({
    left: `${100 * x}%`,
    top: `${100 * y}%`,
  });
  const tint = (/** @type {number} */ seat) =>
    colour(recap.ranking.find((p) => p.seat === seat)?.colour ?? "");
  const paths = lines.map(({ player, points }) =>
    svg("polyline", {
      points: points.map(({ x, y }) => `${x.toFixed(4)},${y.toFixed(4)}`).join(" "),
      "data-place": player.place,
      style: { stroke: colour(player.colour) },
    }),
  );
  const summary = recap.ranking.map(({ name, points }) => `${name} ${points}`).join(", ");
  const chart = h(
    "div",
    {
      key: `chart ${replaying}`,
      class: replaying ? "chart replaying" : "chart",
      role: "img",
      "aria-label": `The score over time. It ends at ${summary}.`,
      style: { "--crowded": Math.max(...lines.map(({ crowded }) => crowded)) },
    },
    h(
      "div",
      { class: "plot" },
      h("span", { class: "most" }, most),
      h("span", { class: "least" }, least),
      h("span", { class: "length" }, pluralize(recap.rounds, "round")),
      h(
        "div",
        { class: "drawn" },
        svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, paths),
        marks.map((mark, n) =>
          h("b", { class: "mark", style: { ...place(mark), "--seat": tint(mark.seat) } }, n + 1),
        ),
        lines.map(({ player, end, crowded }) =>
          h("span", { class: "end", style: { ...place(end), "--shift": crowded } }, badge(player)),
        ),
      ),
    ),
  );
  const moments = recap.turning_points.map(({ seat, title, text, round }, n) =>
    h(
      "li",
      { style: { "--seat": tint(seat) } },
      h("b", { class: "mark", "aria-hidden": true }, n < marks.length ? n + 1 : "★"),
      h("div", null, h("b", null, title), " ", h("i", null, `Round\u00a0${round}`), h("small", null, text)),
    ),
  );
  return h(
    "div",
    { key: "story", class: "story" },
    chart,
    h("ol", { class: "moments", tabindex: 0, "aria-label": "Turning points" }, moments),
  );
}

// The parts of a playtest report.
/** @import { Board } from "../../lib/types.js" */
/** @import { Report, Review, Wins } from "../../types/playtest.js" */
import { section } from "../../host/frame.js";
import { h } from "../../lib/dom.js";
import { pluralize } from "../../lib/text.js";
import { bars, boardMap, histogram, percent } from "./charts.js";

const SPACES_NUMBERED = 5;
const ORDINALS = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth"];

/** @param {string} text */
const aside = (text) => h("p", { class: "aside" }, text);

/** @param {Report} report */
export function wins(report) {
  /** @param {Wins} group */
  const charts = ({ players, games, by_seat, by_order }) => {
    /** @param {number[]} counts @param {(n: number) => string} name */
    const chart = (counts, name) =>
      bars(
        counts.map((won, n) => ({
          label: name(n),
          share: won / games,
          text: `${percent(won / games)} · ${won}`,
        })),
        1 / players,
      );
    return [
      h("h3", null, `${pluralize(players, "player")}, ${pluralize(games, "game")}`),
      chart(by_seat, (n) => `Seat ${n + 1}`),
      String(by_order) !== String(by_seat) && chart(by_order, (n) => `${ORDINALS[n] ?? n + 1} to play`),
    ];
  };
  return (
    report.wins.length > 0 &&
    section(
      "Wins by seat",
      h("div", { class: "wins stack" }, report.wins.map(charts)),
      aside("The white line marks a fair share."),
      report.won_by_bots > 0 &&
        aside("Bots' wins count too. If they mostly had the same seats, go by the order of play."),
    )
  );
}

/** @param {Report} report */
export function lengths({ game_turns, game_minutes, turn_seconds, turn_actions }) {
  return [
    game_turns &&
      section(
        "Game length",
        histogram("Minutes in a game", game_minutes, "games"),
        histogram("Turns in a game", game_turns, "games"),
      ),
    turn_actions &&
      section(
        "Turn length",
        histogram("Seconds in a person's turn", turn_seconds, "turns"),
        histogram("Actions in a turn", turn_actions, "turns"),
      ),
  ];
}

/** @param {Report} report @param {Board | null} board */
export function busiest({ spaces, games }, board) {
  const rows = spaces
    .filter(({ landings }) => landings > 0)
    .slice(0, SPACES_NUMBERED)
    .map(({ label, landings }, rank) => ({
      label,
      rank: rank + 1,
      share: landings / spaces[0].landings,
      text: (landings / games).toFixed(1),
    }));
  return (
    rows.length > 0 &&
    section(
      "Busiest spaces",
      board && boardMap(board, spaces, "landings", SPACES_NUMBERED),
      bars(rows),
      aside("The figures are landings in a game. The larger a disc, the busier its space."),
    )
  );
}

/** @param {Report} report @param {Board | null} board */
export function departures({ bots, people, left, left_by_round, spaces }, board) {
  const places = spaces.filter((space) => space.left > 0).sort((a, b) => b.left - a.left);
  const rows = places.slice(0, SPACES_NUMBERED).map((space, rank) => ({
    label: space.label,
    rank: rank + 1,
    share: space.left / left,
    text: `${space.left}`,
  }));
  return (
    !bots &&
    section(
      "Where people left",
      h(
        "p",
        null,
        left ? `${left} of ${pluralize(people, "player")} left early.` : "Everyone stayed to the end.",
      ),
      histogram("The round in which they left", left_by_round, "people"),
      rows.length > 0 && [
        h("h3", null, "Where their pawns stood"),
        board && boardMap(board, spaces, "left", SPACES_NUMBERED),
        bars(rows),
      ],
    )
  );
}

/** @param {Report} report @param {number} listed @param {() => void} more */
export function cards(report, listed, more) {
  const rows = report.cards.slice(0, listed).map(({ text, deck, tries, misses }) => ({
    label: text,
    detail: `${misses} of ${tries} missed${deck && ` · ${deck}`}`,
    share: misses / tries,
    text: percent(misses / tries),
  }));
  return (
    rows.length > 0 &&
    section(
      "Missed cards",
      aside(
        report.bots
          ? "Bots answer questions by chance, so only the cards that test a throw tell you anything here."
          : "A miss is a wrong answer, or a failed test of a throw.",
      ),
      h("div", { class: "wordy" }, bars(rows)),
      moreButton(report.cards.length - listed, "card", more),
    )
  );
}

/** @param {Report} report @param {number} listed @param {() => void} more @param {(name: string) => void} remove */
export function ratings({ bots, stars, reviews }, listed, more, remove) {
  const rows = stars.map((count, n) => ({
    label: pluralize(n + 1, "star"),
    share: count / reviews.length,
    text: `${count}`,
  }));
  /** @param {Review} review */
  const item = ({ game, seat, name, stars: given, comment, won, started }) =>
    h(
      "li",
      { key: `${game} ${seat}` },
      h(
        "span",
        null,
        comment && h("p", { dir: "auto" }, comment),
        h(
          "small",
          null,
          h("bdi", null, name || "A visitor"),
          ` · ${pluralize(given, "star")} · ${won ? "won" : "lost"} · `,
          new Date(started * 1000).toLocaleDateString([], { dateStyle: "medium" }),
        ),
      ),
      name &&
        h(
          "button",
          { class: "quiet", "aria-label": `Remove name: ${name}`, onclick: () => remove(name) },
          "Remove name",
        ),
    );
  const commentsFirst = [...reviews].sort((a, b) => Number(!a.comment) - Number(!b.comment));
  return (
    !bots &&
    section(
      "Ratings and comments",
      reviews.length
        ? [
            bars(rows.reverse()),
            h("ul", { class: "list reviews" }, commentsFirst.slice(0, listed).map(item)),
            moreButton(reviews.length - listed, "rating", more),
          ]
        : h("p", null, "Nobody has rated it yet."),
    )
  );
}

/** @param {number} hidden @param {string} noun @param {() => void} onclick */
function moreButton(hidden, noun, onclick) {
  return hidden > 0 && h("button", { onclick }, `Show more (${pluralize(hidden, noun)} to go)`);
}

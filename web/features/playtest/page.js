// The host's playtest report.
/** @import { Board, GameInfo } from "../../lib/types.js" */
/** @import { Report } from "../../types/playtest.js" */
import { openHostPage, section } from "../../host/frame.js";
import { ApiError } from "../../lib/api.js";
import { attempt, confirmDialog } from "../../lib/dialogs.js";
import { h, render } from "../../lib/dom.js";
import { downloadFile } from "../../lib/download.js";
import { checkbox, selectField } from "../../lib/fields.js";
import { pluralize } from "../../lib/text.js";
import * as parts from "./sections.js";

/** @typedef {{report: Report, board: Board | null, csv: string, variants: string[], unread: number, unreadable: number}} Reply */

const FIRST_LISTED = 8;
const MORE_LISTED = 50;
const HOURS = { 0: "At any time", 12: "In the last 12 hours", 168: "In the last 7 days" };

const { api, main } = await openHostPage();
/** @type {[GameInfo[], {played: [string, string][], ratings: boolean}]} */
const [catalogue, overview] = await Promise.all([api.get("/api/catalogue"), api.get("/api/playtest")]);
const titles = new Map([
  ...overview.played,
  ...catalogue.map(({ id, title }) => /** @type {const} */ ([id, title])),
]);
let choice = {
  game: [...titles.keys()][0],
  who: "people",
  variant: "",
  hours: "0",
  players: "4",
  length: "full",
};
/** @type {Reply | null} */
let reply = null;
/** @type {string[]} */
let variants = [];
let status = "";
let problem = "";
let busy = false;
const listed = { cards: FIRST_LISTED, ratings: FIRST_LISTED };
choose({});

/** @param {Partial<typeof choice>} change */
function choose(change) {
  choice = { ...choice, ...change };
  if (change.game) [choice.variant, variants] = ["", []];
  const [least, most] = gameInfo()?.seats ?? [1, 1];
  choice.players = String(Math.min(most, Math.max(least, Number(choice.players))));
  [reply, problem, listed.cards, listed.ratings] = [null, "", FIRST_LISTED, FIRST_LISTED];
  if (choice.who === "people") load();
  draw();
}

function gameInfo() {
  return catalogue.find(({ id }) => id === choice.game);
}

/** The table makes one report at a time, so a new choice waits for the last to come back. */
async function load() {
  if (busy) return;
  const asked = choice;
  [busy, problem, status] = [true, "", asked.who === "bots" ? "Bots are playing…" : "Reading the games…"];
  try {
    do {
      draw();
      const fetched = await (asked.who === "bots" ? ofBots() : ofPeople());
      if (asked !== choice) break;
      // On a full disk nothing that was read can be kept, and asking again would get no further.
      const stuck = reply?.unread && fetched.unread >= reply.unread;
      [reply, variants] = [fetched, fetched.variants];
      status = `Reading the games… ${fetched.unread} to go`;
      if (stuck) break;
    } while (reply?.unread);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (asked === choice) problem = error.message;
  } finally {
    busy = false;
  }
  if (asked !== choice && choice.who === "people") load();
  draw();
}

/** @returns {Promise<Reply>} */
function ofPeople() {
  const { game, variant, hours } = choice;
  return api.post("/api/playtest/people", { game, variant, hours: Number(hours) });
}

/** @returns {Promise<Reply>} */
function ofBots() {
  const options = choice.length === "quick" ? gameInfo()?.quick : {};
  return api.post("/api/playtest/bots", { game: choice.game, players: Number(choice.players), options });
}

/** @param {string} name */
async function removeName(name) {
  const detail = `${name} goes from ratings, comments, the records and finished games' recaps. The stars still count.`;
  if (await confirmDialog("Remove this name?", detail, "Remove"))
    if (await attempt(api.post("/api/records/remove-name", { name }))) load();
}

/** @param {boolean} ratings */
async function askForRatings(ratings) {
  overview.ratings = ratings;
  draw();
  if (!(await attempt(api.put("/api/playtest", { ratings })))) overview.ratings = !ratings;
  draw();
}

function draw() {
  render(main, controls(), reply && findings(reply), reply?.report.games ? charts(reply) : null);
}

function controls() {
  const bots = choice.who === "bots";
  const [least, most] = gameInfo()?.seats ?? [1, 1];
  const counts = Array.from({ length: most - least + 1 }, (_, n) => String(least + n));
  /** @param {string} label @param {Record<string, string> | [string, string][]} choices @param {keyof typeof choice} name */
  const field = (label, choices, name) =>
    selectField(label, choices, choice[name], (value) => choose({ [name]: value }));
  /** @param {string[]} names @returns {[string, string][]} */
  const asPairs = (names) => names.map((name) => [name, name]);
  return section(
    "Playtest report",
    h(
      "div",
      { class: "choices" },
      field("Game", [...titles], "game"),
      field("Played by", { people: "People", bots: "Bots" }, "who"),
      bots
        ? [
            field("Players", asPairs(counts), "players"),
            Object.keys(gameInfo()?.quick ?? {}).length > 0 &&
              field("Length", { full: "Full", quick: "Quick" }, "length"),
          ]
        : [
            field("Begun", HOURS, "hours"),
            (variants.length > 1 || choice.variant) &&
              field("Version", [["", "All"], ...asPairs(variants)], "variant"),
          ],
    ),
    !bots &&
      checkbox(
        "Ask for a rating after each game",
        "On each player's own phone.",
        overview.ratings,
        askForRatings,
      ),
    h(
      "div",
      { class: "row" },
      h(
        "button",
        { key: "load", class: bots ? "primary" : "", disabled: busy, onclick: load },
        bots ? "Let bots play" : "Refresh",
      ),
      h("button", { key: "csv", disabled: busy || !reply?.report.games, onclick: download }, "Download CSV"),
      h("p", { role: "status" }, busy && status),
    ),
    h("p", { class: "problem", role: "alert" }, problem),
  );
}

function download() {
  if (reply) downloadFile(new Blob([reply.csv], { type: "text/csv" }), `${choice.game}-${choice.who}.csv`);
}

/** @param {Reply} reply */
function findings({ report, unread, unreadable }) {
  const missing = unreadable + (busy ? 0 : unread);
  return section(
    report.title,
    report.games
      ? report.sentences.map((sentence) => h("p", null, sentence))
      : h("p", null, "There are no games to report on yet. Play one, or let bots play."),
    missing > 0 &&
      h("p", { class: "notice warning" }, `${pluralize(missing, "saved game")} could not be read.`),
  );
}

/** @param {Reply} reply */
function charts({ report, board }) {
  const more = (/** @type {keyof typeof listed} */ list) => () => {
    listed[list] += MORE_LISTED;
    draw();
  };
  return h(
    "div",
    { class: "report-columns" },
    parts.wins(report),
    parts.lengths(report),
    parts.departures(report, board),
    parts.busiest(report, board),
    parts.cards(report, listed.cards, more("cards")),
    parts.ratings(report, listed.ratings, more("ratings"), removeName),
  );
}

/** @import { GameInfo } from "../lib/types.js" */

import { EnrolmentForm } from "../features/cards/enrolment-form.js";
import { openHostPage, section } from "../host/frame.js";
import { ApiError } from "../lib/api.js";
import { attempt } from "../lib/dialogs.js";
import { h, onEdit, render } from "../lib/dom.js";
import { downloadFile } from "../lib/download.js";
import { checkbox, selectField } from "../lib/fields.js";
import { readStored, writeStored } from "../lib/storage.js";

const LOOKS = { dark: "Full colour", light: "Light, to save ink", photo: "Your board's photo" };
const PAPERS = { a4: "A4", letter: "Letter" };
const SIZES = { pages: "Pages to glue together", poster: "One poster" };
const FACES = {
  full: "Cards with their text",
  code: "Cards with the code alone",
  stickers: "Stickers for real cards",
};
const PARTS = [
  ["board", "The board", "At true size"],
  ["wiring", "Wiring plan", "Where each LED and sensor goes, in order"],
  ["underside", "Wiring plan, mirrored", "To stick on the back of the board"],
  ["pieces", "Pawn stands and tokens", ""],
];

const { api, main } = await openHostPage();
const [catalogue, view] = /** @type {[GameInfo[], {game: string | null}]} */ (
  await Promise.all([api.get("/api/catalogue"), api.get("/api/view")])
);
const form = {
  game: catalogue[0],
  board: "standard",
  players: "4",
  paper: readStored("paper") ?? (/-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4"),
  look: "dark",
  size: "pages",
  deck: "",
  faces: "full",
  first: "1",
};
const parts = new Set(["board", "wiring", "pieces"]);
const deckInfo = { decks: /** @type {Record<string, string>} */ ({}), address: "", problem: "" };
/** The PDF being made or last made, and the panel that asked for it. */
const job = { panel: "", busy: false, done: "", notes: /** @type {string[]} */ ([]), problem: "" };
const enrolmentForm = new EnrolmentForm(api, draw);

await pickGame(view.game ?? "");

/** @param {string} id */
async function pickGame(id) {
  const game = catalogue.find((each) => each.id === id) ?? catalogue[0];
  const players = Math.max(game.seats[0], Math.min(4, game.seats[1]));
  Object.assign(form, { game, board: "standard", players: String(players), deck: "", first: "1" });
  Object.assign(deckInfo, { decks: {}, problem: "" });
  Object.assign(job, { panel: "", busy: true });
  enrolmentForm.close();
  draw();
  try {
    Object.assign(deckInfo, await api.get(`/api/print/${game.id}`));
    form.deck = Object.keys(deckInfo.decks)[0] ?? "";
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    deckInfo.problem = error.message;
  }
  job.busy = false;
  draw();
}

/** @param {Exclude<keyof typeof form, "game">} name @returns {(value: string) => void} */
function setter(name) {
  return (value) => {
    form[name] = value;
    if (name === "paper") writeStored("paper", value);
    if (name === "deck") form.first = "1";
    draw();
  };
}

function draw() {
  const left = h("div", { class: "stack" }, settings(), boardPanel());
  render(
    main,
    h("div", { class: "columns" }, left, h("div", { class: "stack" }, cardsPanel(), enrolmentPanel())),
  );
}

function settings() {
  const games = Object.fromEntries(catalogue.map(({ id, title }) => [id, title]));
  return section(
    "Game and paper",
    h("fieldset", { disabled: job.busy }, selectField("Game", games, form.game.id, pickGame)),
    h(
      "div",
      { class: "print-fields" },
      selectField("Paper", PAPERS, form.paper, setter("paper")),
      selectField("Look", LOOKS, form.look, setter("look")),
    ),
  );
}

function boardPanel() {
  const { settings: offered, seats } = form.game;
  const boards = offered.find(({ id }) => id === "board")?.choices ?? {};
  const counts = Array.from({ length: seats[1] - seats[0] + 1 }, (_, n) => String(seats[0] + n));
  const order = { layers: [...parts].filter((part) => part !== "pieces"), pieces: parts.has("pieces") };
  return section(
    "Board and pieces",
    h(
      "div",
      { class: "print-fields" },
      selectField("Board", boards, form.board, setter("board")),
      selectField("Players", Object.fromEntries(counts.map((n) => [n, n])), form.players, setter("players")),
    ),
    selectField("Printed as", SIZES, form.size, setter("size")),
    h(
      "div",
      { class: "parts" },
      PARTS.map(([part, label, detail]) =>
        checkbox(label, detail, parts.has(part), (on) => {
          if (on) parts.add(part);
          else parts.delete(part);
          draw();
        }),
      ),
    ),
    pdfButton("board", "Make the board's PDF", "primary", { ...order, poster: form.size === "poster" }),
  );
}

function cardsPanel() {
  const first = h("input", { type: "number", min: 1, value: form.first, oninput: onEdit(setter("first")) });
  const order = {
    cards: [form.deck],
    faces: form.faces,
    first_card: Math.trunc(Number(form.first)) || 1,
  };
  const retry = h("button", { onclick: () => pickGame(form.game.id) }, "Try again");
  return section(
    "Cards",
    h(
      "p",
      { class: "aside" },
      "Players draw these and scan them. Choose scanned cards in a new game's options.",
    ),
    deckInfo.problem && [h("p", { class: "problem", role: "alert" }, deckInfo.problem), retry],
    form.deck && [
      selectField("Deck", deckInfo.decks, form.deck, setter("deck")),
      selectField("Faces", FACES, form.faces, setter("faces")),
      h("details", null, h("summary", null, "Part of a deck"), h("label", null, "Start at card", first)),
      pdfButton(form.deck, "Make the cards' PDF", "primary", order),
    ],
  );
}

function enrolmentPanel() {
  const open = () => attempt(enrolmentForm.open(form.game.id, deckInfo.decks, form.deck, deckInfo.address));
  return section(
    "Cards from a real box",
    h(
      "p",
      { class: "aside" },
      "The quickest way is “Stickers for real cards”, above. Or stick a tag or a spare sticker on each card, and enrol it here.",
    ),
    enrolmentForm.draw() ||
      (form.deck && h("button", { key: "enrol", disabled: job.busy, onclick: open }, "Enrol cards")),
    pdfButton("stickers", "Make a sheet of spare stickers", "", { stickers: 1 }),
  );
}

/** A button that makes a PDF, and what came of it.
 * @param {string} panel @param {string} label @param {string} look @param {object} order */
function pdfButton(panel, label, look, order) {
  const mine = job.panel === panel;
  const onclick = () => makePdf(panel, order);
  return [
    h(
      "button",
      { key: label, class: look, disabled: job.busy, onclick },
      mine && job.busy ? "Drawing the pages…" : label,
    ),
    h(
      "div",
      { class: "print-result", role: "status" },
      mine && job.done && h("b", null, job.done),
      mine && job.notes.map((note) => h("p", { class: "aside" }, note)),
      mine && job.problem && h("p", { class: "problem" }, job.problem),
    ),
  ];
}

/** @param {string} panel @param {object} order */
async function makePdf(panel, order) {
  const { game, board, players, paper, look } = form;
  Object.assign(job, { panel, busy: true, done: "", notes: [], problem: "" });
  draw();
  try {
    const common = { game: game.id, options: { board }, players: Number(players), paper, look };
    const reply = await api.send("POST", "/api/print", { ...common, ...order });
    const { pages, notes } = JSON.parse(decodeURIComponent(reply.headers.get("Printout") ?? ""));
    const name = `${game.id}-${panel}.pdf`;
    downloadFile(await reply.blob(), name);
    const done = `Made ${name}: ${pages} ${pages === 1 ? "page" : "pages"}, to print at 100%.`;
    Object.assign(job, { done, notes });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    job.problem = error.message;
  } finally {
    job.busy = false;
    draw();
  }
}

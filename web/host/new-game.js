/** @import { Api } from "../lib/api.js" */
/** @import { GameInfo, Setting, View } from "../lib/types.js" */
import { attempt, blockDoubleTap } from "../lib/dialogs.js";
import { h, onEdit, onSubmit } from "../lib/dom.js";
import { choicesOf, settingsInUse } from "../lib/game-settings.js";
import { iconButton } from "../lib/icons.js";
import { colour } from "../lib/seats.js";

/** @typedef {{id: number, who: string, name: string, colour: string, settings: Record<string, string>}} SeatDraft */

const BOTS = { easy: "Bot, easy", normal: "Bot, normal", hard: "Bot, hard" };
const BOT_NAMES = ["Helm", "Science", "Tactical", "Medical", "Engineering", "Comms"];

/** The form that starts a game. A seat's `who` is "screen", a bot's skill, or a person's id. */
export class NewGameForm {
  /** @type {SeatDraft[]} */
  #seats = [];
  /** @type {Record<string, string>} */
  #options = {};
  /** People are seated once, so one whom the host took out stays out. @type {Set<number>} */
  #seenPeople = new Set();
  #nextId = 0;
  #game;
  /** The game on the table, as last seen. @type {number | null} */
  #sitting = null;
  #touched = false;
  #offered = false;
  #showsMore = false;

  /** @param {Api} api @param {GameInfo[]} catalogue @param {() => void} redraw @param {() => void} onStarted */
  constructor(api, catalogue, redraw, onStarted) {
    this.api = api;
    this.catalogue = catalogue;
    this.redraw = redraw;
    this.onStarted = onStarted;
    this.#game = catalogue[0];
  }

  /** @param {View} view */
  draw(view) {
    this.#followTable(view);
    const game = this.#game;
    this.#syncSeats(view);
    const shared = settingsInUse(game, this.#options).filter((setting) => !setting.per_seat);
    const field = (/** @type {Setting} */ setting) => this.#settingField(setting, this.#options);
    const advanced = shared.filter((setting) => setting.advanced).map(field);
    const titles = Object.fromEntries(this.catalogue.map(({ id, title }) => [id, title]));
    const room = this.#seats.length < game.seats[1];
    const add = (/** @type {string} */ who) => () => {
      this.#addSeat(who);
      this.redraw();
    };
    return h(
      "form",
      { class: "stack", onsubmit: onSubmit(() => this.#start()) },
      h(
        "label",
        null,
        "Game",
        this.#select(titles, game.id, (id) => this.#selectGame(id)),
        h("small", null, game.summary[0]),
      ),
      h("h3", null, `Seats (${game.seats[0]} to ${game.seats[1]})`),
      h(
        "ol",
        { class: "places" },
        this.#seats.map((seat, index) => this.#seatRow(view, seat, index)),
      ),
      h(
        "div",
        { class: "row" },
        h("button", { type: "button", disabled: !room, onclick: add("screen") }, "Add a player"),
        h("button", { type: "button", disabled: !room, onclick: add("normal") }, "Add a bot"),
      ),
      h("div", { class: "grid" }, shared.filter((setting) => !setting.advanced).map(field)),
      advanced.length > 0 &&
        h(
          "details",
          { open: this.#showsMore },
          h("summary", null, "More options"),
          h("div", { class: "grid" }, advanced),
        ),
      view.game &&
        view.winner === null &&
        h("p", { class: "aside" }, "The running game is saved, and can be resumed."),
      h("button", { class: "primary big" }, "Start game"),
    );
  }

  /** Offer this game, whichever is on the table, with `deck` wherever it takes a deck.
   * @param {string} id @param {string | null} deck */
  offer(id, deck) {
    this.#selectGame(id);
    for (const setting of this.#game.settings)
      if (deck && setting.id.includes("deck") && deck in setting.choices) this.#options[setting.id] = deck;
    this.#showsMore = Object.keys(this.#options).length > 0;
    this.#touched = this.#offered = true;
  }

  /** The cardboard that was last played on is still on the table, unless the host says otherwise.
   * @param {View} view */
  #followTable({ sitting, game, options }) {
    if (this.#touched || !game || sitting === this.#sitting) return;
    this.#sitting = sitting;
    if (game !== this.#game.id) this.#selectGame(game);
    const boards = this.#game.settings.find(({ id }) => id === "board")?.choices ?? {};
    if (game === this.#game.id && options.board in boards) this.#options.board = options.board;
  }

  /** @param {string} id */
  #selectGame(id) {
    this.#game = this.catalogue.find((game) => game.id === id) ?? this.#game;
    this.#options = {};
    this.#seats = this.#seats
      .slice(0, this.#game.seats[1])
      .map((seat) => ({ ...seat, colour: "", settings: {} }));
  }

  /** Keep the seats in step with who has joined. A newcomer takes a bot's seat, if there is one. @param {View} view */
  #syncSeats({ people }) {
    const present = ["screen", ...Object.keys(BOTS), ...people.map(({ id }) => String(id))];
    this.#seats = this.#seats.filter(({ who }) => present.includes(who));
    for (const { id } of people.filter((person) => !this.#seenPeople.has(person.id))) {
      this.#seenPeople.add(id);
      const bot = this.#seats.find(({ who }) => who in BOTS);
      if (bot) bot.who = String(id);
      else if (this.#seats.length < this.#game.seats[1]) this.#addSeat(String(id));
    }
    // Whoever has just made a game wants to play it, and not to watch one bot.
    if (this.#offered && !this.#seats.length)
      for (const who of ["screen", "normal"].slice(0, this.#game.seats[1])) this.#addSeat(who);
    this.#offered = false;
    while (this.#seats.length < this.#game.seats[0]) this.#addSeat("normal");
    const colours = Object.keys(this.#game.colours);
    for (const seat of this.#seats) {
      seat.colour ||= colours.find((free) => !this.#seats.some((other) => other.colour === free)) ?? "";
    }
  }

  /** @param {string} who */
  #addSeat(who) {
    this.#seats.push({ id: this.#nextId++, who, name: "", colour: "", settings: {} });
  }

  /** @param {SeatDraft} seat @param {number} index */
  #defaultName({ who }, index) {
    return who in BOTS ? BOT_NAMES[index % BOT_NAMES.length] : `Player ${index + 1}`;
  }

  /** @param {View} view @param {SeatDraft} seat @param {number} index */
  #seatRow(view, seat, index) {
    const free = view.people.filter(
      ({ id }) => !this.#seats.some((other) => other !== seat && other.who === String(id)),
    );
    const controllers = {
      ...Object.fromEntries(free.map(({ id, name }) => [id, `${name} (phone)`])),
      screen: "No phone",
      ...BOTS,
    };
    const seatLabel = `Seat ${index + 1}`;
    const recolour = (/** @type {string} */ wanted) => {
      const holder = this.#seats.find((other) => other.colour === wanted);
      if (holder) holder.colour = seat.colour;
      seat.colour = wanted;
    };
    const remove = () => {
      this.#seats.splice(index, 1);
      this.redraw();
    };
    const nameProps = {
      "aria-label": `${seatLabel}: name`,
      maxlength: 40,
      placeholder: this.#defaultName(seat, index),
      value: seat.name,
    };
    return h(
      "li",
      { key: seat.id, style: { "--seat": colour(seat.colour) } },
      h(
        "div",
        { class: "fields" },
        this.#select(controllers, seat.who, (who) => Object.assign(seat, { who }), `${seatLabel}: who plays`),
        (seat.who === "screen" || seat.who in BOTS) &&
          h("input", { ...nameProps, oninput: onEdit((name) => Object.assign(seat, { name })) }),
        this.#select(this.#game.colours, seat.colour, recolour, `${seatLabel}: piece`),
        settingsInUse(this.#game, this.#options)
          .filter((setting) => setting.per_seat)
          .map((setting) => this.#settingField(setting, seat.settings, seatLabel)),
      ),
      this.#seats.length > this.#game.seats[0] && iconButton("close", `Remove seat ${index + 1}`, remove),
    );
  }

  /** @param {Setting} setting @param {Record<string, string>} values @param {string} [seatLabel] */
  #settingField(setting, values, seatLabel) {
    const { id, label, help } = setting;
    const choose = (/** @type {string} */ value) => Object.assign(values, { [id]: value });
    const select = this.#select(
      choicesOf(setting),
      values[id] ?? setting.default,
      choose,
      seatLabel && `${seatLabel}: ${label}`,
    );
    return h(
      "label",
      { key: id, title: seatLabel ? help : null },
      seatLabel ? h("small", null, label) : label,
      select,
      !seatLabel && help && h("small", null, help),
    );
  }

  /** @param {Record<string, string> | [string, string][]} choices @param {string} chosen @param {(value: string) => unknown} use @param {string} [name] */
  #select(choices, chosen, use, name) {
    const onchange = onEdit((value) => {
      this.#touched = true;
      use(value);
      this.redraw();
    });
    const options = (Array.isArray(choices) ? choices : Object.entries(choices)).map(([value, label]) =>
      h("option", { key: value, value }, label),
    );
    return h("select", { key: name, "aria-label": name, value: chosen, onchange }, options);
  }

  async #start() {
    const players = this.#seats.map((seat, index) => {
      const { who, colour, settings } = seat;
      const name = seat.name.trim() || this.#defaultName(seat, index);
      if (who in BOTS) return { name, bot: true, skill: who, colour, settings };
      return who === "screen"
        ? { name, phone: false, colour, settings }
        : { guest: Number(who), colour, settings };
    });
    const options = { ...this.#options };
    // Bots play fast, so a quick game is sized for the people in it.
    const people = String(players.filter((player) => !("bot" in player)).length);
    const sizes = this.#game.settings.find(({ id }) => id === "people")?.choices ?? {};
    if (people in sizes && (options.people ?? "all") === "all") options.people = people;
    blockDoubleTap();
    if (await attempt(this.api.post("/api/games", { game: this.#game.id, options, players }))) {
      this.#touched = false;
      this.onStarted();
    }
  }
}

// Starting a game on the table screen, in three steps: the game, the players and the options.
/** @import { GameInfo, Setting } from "../lib/types.js" */
/** @import { GameClient } from "./game-client.js" */
import { attempt, blockDoubleTap } from "../lib/dialogs.js";
import { h, onEdit } from "../lib/dom.js";
import { choicesOf, settingsInUse } from "../lib/game-settings.js";
import { icon, iconButton } from "../lib/icons.js";
import { colour } from "../lib/seats.js";
import { readStored, writeStored } from "../lib/storage.js";
import { paged } from "./paging.js";

/** @typedef {{name: string, bot?: boolean, guest?: number}} Player */

const BOT_NAMES = ["Helm", "Science", "Tactical", "Medical", "Engineering", "Comms", "Security", "Ops"];

export class GameSetup {
  /** @type {"" | "game" | "players" | "options"} */
  step = "";
  /** @type {GameInfo | null} */
  #game = null;
  /** @type {Player[]} */
  #players = [];
  /** @type {Record<string, string>} */
  #options = {};
  /** Each phone is seated once, so one that was taken out stays out. @type {Set<number>} */
  #seen = new Set();

  /** @param {GameClient} client */
  constructor(client) {
    this.client = client;
  }

  open() {
    this.#go("game");
  }

  draw() {
    const game = this.#game;
    if (this.step === "game" || !game) return this.#page("Pick a game", "", this.#games());
    if (this.step === "players") {
      this.#seatPhones(game);
      const short = game.seats[0] - this.#players.length;
      const next = { class: "primary", disabled: short > 0, onclick: () => this.#go("options") };
      const onward = h("button", next, short > 0 ? `Add ${short} more` : "Next");
      return this.#page("Who is playing?", "game", this.#seats(game), [this.#adders(game), onward]);
    }
    const start = h("button", { class: "primary", onclick: () => this.#start(game) }, "Start game");
    const shown = settingsInUse(game, this.#options).filter(
      (setting) => !setting.per_seat && !setting.advanced,
    );
    const rows = shown.map((setting) => this.#option(setting));
    return this.#page(game.title, "players", paged("options", rows), start);
  }

  /** @param {GameSetup["step"]} step */
  #go(step) {
    blockDoubleTap();
    this.step = step;
    this.client.redraw();
  }

  /** @param {string} title @param {GameSetup["step"]} back
   * @param {import("../lib/types.js").Child} list @param {import("../lib/types.js").Child} [buttons] */
  #page(title, back, list, buttons) {
    return h(
      "section",
      { key: this.step, class: "setup" },
      h("h2", null, title),
      list,
      h("footer", null, h("button", { onclick: () => this.#go(back) }, icon("back"), "Back"), buttons),
    );
  }

  #games() {
    const buttons = this.client.catalogue.map((game) => {
      const onclick = () => {
        if (!this.#game) this.#players = rememberedNames().map((name) => ({ name }));
        this.#players = this.#players.slice(0, game.seats[1]);
        [this.#game, this.#options] = [game, {}];
        this.#go("players");
      };
      const players = h("small", null, `${game.seats.join(" to ")} players`);
      const words = h(
        "span",
        { class: "words" },
        game.title,
        players,
        h("small", { class: "extra" }, game.summary[0]),
      );
      return h("button", { key: game.id, class: "option", "data-game": game.id, onclick }, words);
    });
    return paged("options", buttons);
  }

  /** @param {GameInfo} game */
  #seatPhones(game) {
    const { people } = this.client.view;
    this.#players = this.#players.filter(({ guest }) => !guest || people.some(({ id }) => id === guest));
    for (const { id, name } of people.filter((person) => !this.#seen.has(person.id))) {
      this.#seen.add(id);
      const same = this.#players.find((player) => player.name === name && !player.bot);
      if (same) same.guest = id;
      else if (this.#players.length < game.seats[1]) this.#players.push({ name, guest: id });
    }
  }

  /** @param {GameInfo} game */
  #seats(game) {
    const colours = Object.keys(game.colours);
    const rows = this.#players.map((player, index) => {
      const remove = () => {
        this.#players.splice(index, 1);
        this.client.redraw();
      };
      const field = {
        "aria-label": `Name of player ${index + 1}`,
        placeholder: `Player ${index + 1}`,
        maxlength: 16,
        autocapitalize: "words",
        autocomplete: "off",
        inputmode: "none",
        value: player.name,
        oninput: onEdit((name) => {
          player.name = name;
          this.client.redraw();
        }),
      };
      return h(
        "div",
        { key: index, class: "setup-seat", style: { "--seat": colour(colours[index]) } },
        player.bot || player.guest
          ? h("p", null, h("bdi", null, player.name), h("small", null, player.bot ? "A bot" : "On a phone"))
          : h("input", field),
        iconButton("close", `Remove player ${index + 1}`, remove),
      );
    });
    return [paged("options", rows), h("p", { class: "aside reason" }, "Tap a name to change it.")];
  }

  /** @param {GameInfo} game */
  #adders(game) {
    const disabled = this.#players.length >= game.seats[1];
    const free = BOT_NAMES.find((name) => !this.#players.some((player) => player.name === name)) ?? "";
    /** @param {string} label @param {Player} player */
    const adder = (label, player) => {
      const onclick = () => {
        this.#players.push(player);
        this.client.redraw();
      };
      return h(
        "button",
        { key: label, disabled, onclick, "aria-label": `Add a ${label.toLowerCase()}` },
        icon("plus"),
        label,
      );
    };
    return [adder("Player", { name: "" }), adder("Bot", { name: free, bot: true })];
  }

  /** A tap moves on to the setting's next value. @param {Setting} setting */
  #option(setting) {
    const { id, label, choices } = setting;
    const values = choicesOf(setting).map(([value]) => value);
    const value = this.#options[id] ?? values[0];
    const onclick = () => {
      this.#options[id] = values[(values.indexOf(value) + 1) % values.length];
      this.client.redraw();
    };
    const words = h("span", { class: "words" }, h("small", null, label), choices[value]);
    return h("button", { key: id, class: "option", "data-setting": id, onclick }, words, icon("next"));
  }

  /** @param {GameInfo} game */
  async #start(game) {
    const players = this.#players.map((player, index) => ({
      ...player,
      name: player.name.trim() || `Player ${index + 1}`,
    }));
    const options = { ...this.#options };
    // Bots play fast, so a quick game is sized for the people in it.
    const people = String(players.filter(({ bot }) => !bot).length);
    if (game.settings.find(({ id }) => id === "people")?.choices[people]) options.people = people;
    blockDoubleTap();
    if (!(await attempt(this.client.api.post("/api/screen/games", { game: game.id, players, options }))))
      return;
    const names = this.#players.filter(({ bot, guest }) => !bot && !guest).map(({ name }) => name);
    writeStored("players", names.join("\n"));
    this.#go("");
  }
}

/** Who played here last time, or else one player with no name yet. */
function rememberedNames() {
  return (readStored("players") ?? "").split("\n");
}

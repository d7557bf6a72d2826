// The host's one-time choices.
/** @import { GameInfo } from "../../lib/types.js" */
/** @import { ConventionSettings } from "./types.js" */
import { h, onEdit, onSubmit } from "../../lib/dom.js";
import { choicesOf, settingsInUse } from "../../lib/game-settings.js";

const NETWORKS = {
  router: "A travel router",
  shared: "A router: all share one address",
  radio: "The Pi's own hotspot: players only",
};
const MINUTES = [0, 5, 8, 10, 12, 15, 20, 30];
const IDLE_SECONDS = [30, 45, 60, 90, 120, 180];

/** @param {ConventionSettings} draft @param {GameInfo[]} catalogue @param {() => void} redraw @param {() => void} save */
export function settingsForm(draft, catalogue, redraw, save) {
  const game = catalogue.find(({ id }) => id === draft.game) ?? catalogue[0];
  const [least, most] = game.seats;
  /** @param {string} label @param {string | number} value @param {string[][]} choices @param {(value: string) => unknown} use */
  const select = (label, value, choices, use) => {
    const onchange = onEdit((picked) => {
      use(picked);
      redraw();
    });
    const options = choices.map(([id, text]) => h("option", { key: id, value: id }, text));
    const field = h("select", { value: String(value), onchange }, options);
    return h("label", { key: `${game.id} ${label}` }, label, field);
  };
  /** @param {string} label @param {"seats" | "minutes" | "patience"} name @param {number[]} values @param {(value: number) => string} words */
  const number = (label, name, values, words) => {
    const choices = [...new Set([...values, draft[name]])].map((value) => [String(value), words(value)]);
    return select(label, draft[name], choices, (value) => Object.assign(draft, { [name]: Number(value) }));
  };
  /** @param {string} label @param {"wifi_name" | "wifi_password"} name */
  const text = (label, name) => {
    const oninput = onEdit((value) => Object.assign(draft, { [name]: value }));
    const props = { value: draft[name], oninput, autocomplete: "off", autocapitalize: "off" };
    return h("label", { key: name }, label, h("input", props));
  };
  const settings = (/** @type {boolean} */ advanced) =>
    settingsInUse(game, { ...game.quick, ...draft.options })
      .filter((setting) => !setting.per_seat && setting.advanced === advanced)
      .map((setting) => {
        const { id, label } = setting;
        const value = draft.options[id] ?? game.quick[id] ?? setting.default;
        return select(label, value, choicesOf(setting), (to) => Object.assign(draft.options, { [id]: to }));
      });
  const pickGame = (/** @type {string} */ id) => {
    const [low, high] = catalogue.find((each) => each.id === id)?.seats ?? game.seats;
    Object.assign(draft, { game: id, options: {}, seats: Math.max(low, Math.min(high, draft.seats)) });
  };
  const games = catalogue.map(({ id, title }) => [id, title]);
  const counts = Array.from({ length: most - least + 1 }, (_, step) => least + step);
  const [board, ...options] = settings(false);
  return h(
    "form",
    { class: "stack", onsubmit: onSubmit(save) },
    select("Game", game.id, games, pickGame),
    h(
      "div",
      { class: "fields" },
      board,
      number("Seats", "seats", counts, String),
      number("Clock", "minutes", MINUTES, (minutes) => (minutes ? `${minutes} minutes` : "None")),
      number("A bot steps in after", "patience", IDLE_SECONDS, (seconds) => `${seconds} seconds`),
    ),
    h(
      "details",
      null,
      h("summary", null, "The game's options"),
      h("div", { class: "stack" }, options, settings(true)),
    ),
    select("Phones connect through", draft.network, Object.entries(NETWORKS), (network) =>
      Object.assign(draft, { network }),
    ),
    h("div", { class: "fields" }, text("Wi-Fi name", "wifi_name"), text("Wi-Fi password", "wifi_password")),
    h("p", { class: "aside" }, "The Wi-Fi name and password are shown to everyone, with a QR code."),
    h("button", { class: "primary" }, "Save"),
  );
}

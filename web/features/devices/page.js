/** @import { GameInfo, View } from "../../lib/types.js" */
/** @import { ProjectorView } from "../../types/projector.js" */
/** @import { Live } from "../doctor/types.js" */
/** @import { Device, Found, RigView, SearchResult } from "./types.js" */
import { openHostPage, section } from "../../host/frame.js";
import { attempt, blockDoubleTap } from "../../lib/dialogs.js";
import { h, render } from "../../lib/dom.js";
import { checkbox } from "../../lib/fields.js";
import { icon } from "../../lib/icons.js";
import { banner, logList } from "../../table/widgets.js";
import { PawnList } from "../doctor/pawns.js";
import { causeRow, list, poll, timeAgo, withCommands } from "../doctor/widgets.js";
import { addByAddress, addWired, identify, openDevice } from "./dialogs.js";
import { RigClient } from "./rig-client.js";

const REFRESH_MS = 1000;
// One die, one pawn each, and a move straight after each throw.
const TRIAL_GAME = "trivia";
const IGNORED_SECONDS = 60;
const CONNECTING = "Connecting.";

const { api, main, watch } = await openHostPage();
const page = {
  view: /** @type {View | null} */ (null),
  search: /** @type {SearchResult} */ ({ found: [], notes: [] }),
  searching: false,
};
const client = new RigClient(api, draw);
const pawns = new PawnList(api, draw, () => client.refresh());

watch((view) => {
  page.view = view;
  draw();
});
await poll(main, () => client.refresh(), REFRESH_MS);
if (client.rig?.editable) search();
await attempt(pawns.load(TRIAL_GAME));

async function search() {
  page.searching = true;
  draw();
  const searched = api.post("/api/rig/search").then((result) => {
    page.search = result;
  });
  await attempt(searched, [409]);
  page.searching = false;
  draw();
}

function draw() {
  const { rig, live } = client;
  if (!rig || !live || !page.view) return;
  /** @param {string} sense */
  const can = (sense) => rig.devices.some((device) => device.can.includes(sense));
  const { projector } = page.view.extensions;
  const left = [fitted(rig, live, can("rolls"), projector), causes(rig), rig.editable && additions(rig)];
  const equipped = rig.devices.length > 0 || Boolean(projector);
  const right = [equipped && trial(page.view, rig, can), can("tags") && pawns.draw(live)];
  const columns = [left, right].map((parts) => h("div", { class: "stack" }, parts));
  render(main, h("div", { class: "columns doctor devices", "aria-busy": client.busy }, columns));
}

/** @param {RigView} rig @param {Live} live @param {boolean} hasDice @param {ProjectorView} [projector] */
function fitted(rig, live, hasDice, projector) {
  const none = rig.simulated
    ? "None yet. The table is simulated until you add one."
    : "None. The screens do it all.";
  const oneDie = (/** @type {boolean} */ single_die) => client.change("PUT", "", { single_die });
  const damage = "The saved devices cannot be read. Mend the file and restart, or add them again here.";
  return section(
    "Your devices",
    rig.damage && h("p", { class: "problem", role: "alert" }, damage, h("small", null, rig.damage)),
    list(
      [
        ...rig.devices.map((device) => deviceRow(device, live, rig.editable)),
        ...(projector ? [projectorRow(projector)] : []),
      ],
      none,
    ),
    rig.editable
      ? hasDice &&
          checkbox("I have only one die", "A roll of two dice then takes two throws.", rig.single_die, oneDie)
      : h(
          "p",
          { class: "aside" },
          withCommands("The table was started with `--rig`. To change its devices, edit that file."),
        ),
  );
}

/** @param {Device} device @param {Live} live @param {boolean} editable */
function deviceRow(device, live, editable) {
  const { name, driver } = device.keys;
  const parts = live.devices.filter((health) => health.name.split("/")[0] === name);
  const {
    ok = false,
    detail = CONNECTING,
    last = null,
  } = parts.find((health) => !health.ok) ?? parts[0] ?? {};
  const ignored = live.ignored.find(({ source, ago }) => source === name && ago < IGNORED_SECONDS);
  return h(
    "li",
    { key: name, class: ok || detail === CONNECTING ? "device" : "device problem", "data-device": name },
    icon(ok ? "tick" : detail === CONNECTING ? "info" : "warning"),
    h(
      "span",
      null,
      h("b", null, name),
      h(
        "small",
        null,
        ok && !device.can.includes("lights") ? `${device.title}, connected.` : withCommands(detail),
      ),
      last && h("small", { class: "heard" }, `${last.text}, ${timeAgo(last)}. ${last.whose}`),
      ignored &&
        h("small", null, "Ignored ", h("code", null, ignored.text), " ", withCommands(ignored.why ?? "")),
    ),
    (editable || device.wiring.length > 0) &&
      h("button", { "aria-label": `More about ${name}`, onclick: () => openDevice(client, device) }, "More…"),
  );
}

/** @param {ProjectorView} projector */
function projectorRow({ board, aligned }) {
  const state = aligned ? "Aligned with this board." : board ? "Not aligned with this board." : "Connected.";
  return h(
    "li",
    { key: "/projector", class: "device" },
    icon(board && !aligned ? "info" : "tick"),
    h("span", null, h("b", null, "projector"), h("small", null, state)),
    h("a", { class: aligned ? "button" : "button primary", href: "/align" }, "Align"),
  );
}

/** @param {RigView} rig */
function causes(rig) {
  return rig.causes.length > 0 && section("To fix on the Pi", list(rig.causes.map(causeRow), ""));
}

/** @param {RigView} rig */
function additions(rig) {
  const inRig = rig.devices.flatMap(({ keys }) => Object.values(keys));
  const found = page.search.found.filter(({ address }) => !inRig.includes(address));
  const rows = [
    ...rig.ports.map(({ port, title }) =>
      foundRow(port, title, "Plugged in", () => identify(client, port, title)),
    ),
    ...found.map((each) => foundRow(each.address, each.title, describe(each), () => add(each))),
  ];
  const none = page.searching ? "Looking…" : "Nothing new was found. Plug a device in, or switch it on.";
  const wired = rig.offers.map((offer) =>
    h("button", { onclick: () => addWired(client, offer) }, offer.title),
  );
  return section(
    "Add a device",
    list(rows, none),
    page.search.notes.map((note) => h("p", { class: "aside" }, withCommands(note))),
    h(
      "div",
      { class: "row" },
      h(
        "button",
        { disabled: page.searching, onclick: search },
        page.searching ? "Searching…" : "Search again",
      ),
      h("button", { onclick: () => addByAddress(client) }, "WLED by address"),
      h("a", { class: "button", href: "/align" }, "Projector"),
    ),
    wired.length > 0 && [
      h("p", { class: "aside" }, "Or wire something to the Pi's pins:"),
      h("div", { class: "row wired" }, wired),
    ],
  );
}

/** @param {Found} found */
function describe({ driver, address }) {
  return `${driver === "wled" ? "WLED controller" : "Pixels die"} at ${address}`;
}

/** @param {Found} found */
function add({ driver, address }) {
  return client.change("POST", "/devices", { driver, address });
}

/** @param {string} key @param {string} title @param {string} detail @param {() => unknown} onclick */
function foundRow(key, title, detail, onclick) {
  return h(
    "li",
    { key },
    h("span", null, h("b", null, title), h("small", null, detail)),
    h("button", { class: "primary", disabled: client.busy, "aria-label": `Add ${title}`, onclick }, "Add"),
  );
}

/** @param {View} view @param {RigView} rig @param {(sense: string) => boolean} can */
function trial(view, rig, can) {
  const byHand = can("rolls") || can("buttons");
  const how = byHand ? "You throw for both sides" : "With no die here, two bots play";
  const mapping = "If the wrong spaces light, or a pawn is seen in the wrong place, ";
  return section(
    "Try it",
    view.game && view.winner === null
      ? [banner(view), logList(view, view.log.slice(-2)), trialAdvice(view, rig, can)]
      : [
          h("p", { class: "aside" }, `${how}${can("lights") ? ", and the lights show each move" : ""}.`),
          pawns.gameField("On the board of"),
          h("button", { class: "primary", onclick: () => attempt(startTrial(byHand)) }, "Start a trial game"),
        ],
    h("p", { class: "aside" }, mapping, h("a", { href: "/wiring" }, "map the wiring"), "."),
  );
}

/** Why nothing seems to happen. @param {View} view @param {RigView} rig @param {(sense: string) => boolean} can */
function trialAdvice(view, rig, can) {
  const halfThrown = view.half_roll.length > 0;
  const stops = view.cues.some(({ meaning }) => meaning === "stop");
  const oneDie = () => client.change("PUT", "", { single_die: true });
  const next = rig.single_die ? "Throw it again." : "This roll needs another die.";
  return h(
    "div",
    { class: "stack", role: "status" },
    halfThrown && h("p", null, `The table heard ${view.half_roll.join(" and ")}. ${next}`),
    halfThrown && !rig.single_die && rig.editable && h("button", { onclick: oneDie }, "Use one die for both"),
    stops &&
      can("lights") &&
      !view.lit &&
      h("p", { class: "problem" }, "Some of these stops have no working LED. The string may be too short."),
    stops &&
      h(
        "p",
        null,
        "To play on, open a table screen. Its link is under ",
        h("a", { href: "/upkeep" }, "Table"),
        ".",
      ),
  );
}

/** @param {boolean} byHand */
async function startTrial(byHand) {
  blockDoubleTap();
  /** @type {GameInfo[]} */
  const games = await api.get("/api/catalogue");
  const game = games.find(({ id }) => id === (pawns.game || TRIAL_GAME)) ?? games[0];
  const players = Object.keys(game.colours)
    .slice(0, Math.max(2, game.seats[0]))
    .map((colour) => ({
      name: colour[0].toUpperCase() + colour.slice(1),
      bot: !byHand,
      phone: false,
    }));
  await api.post("/api/games", { game: game.id, players });
}

import { openHostPage, section } from "../../host/frame.js";
import { attempt, blockDoubleTap, confirmDialog } from "../../lib/dialogs.js";
import { h, onEdit, render } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { colour } from "../../lib/seats.js";

/** @typedef {{number: number, source: string, text: string, ago: number, whose?: string, why?: string}} Heard */
/** @typedef {{name: string, ok: boolean, detail: string, driver: string | null, last: Heard | null}} Device */
/** @typedef {{id: string, label: string, colour: string, names: string[]}} Pawn */
/**
 * @typedef {object} Live
 * @property {Device[]} devices
 * @property {Heard[]} events
 * @property {Heard[]} ignored
 * @property {boolean} holding
 * @property {number} leds
 * @property {string | null} pattern
 * @property {Record<string, string>} patterns
 * @property {Record<string, string[]>} tags
 * @property {string | null} enrolling
 * @property {{pawn: string, uid: string, taken_from: string | null} | null} enrolled
 * @property {string} refusal
 */
/**
 * @typedef {object} System
 * @property {string} model
 * @property {{cause: string, fix: string, serious: boolean}[]} causes
 * @property {string[]} mapping
 * @property {{path: string, node: string, used_by: string | null}[]} ports
 */

const LIVE_MS = 500;
const IGNORED_SHOWN = 6;
const SYSTEM_MS = 5000;
// Offline, or locked out: the frame says so already.
const SILENT_STATUSES = [0, 401];
const TAP = "Hold a tag to it.";
/** @type {Record<string, string>} */
const TESTS = {
  hub: "Roll, press or move a pawn, and watch the events.",
  buttons: "Press each one, and watch the events.",
  pixels: "Roll it, and watch the events.",
  rdm6300: `This reader cannot be asked if it is there. ${TAP}`,
  id12: `This reader cannot be asked if it is there. ${TAP}`,
  keyboard: TAP,
  mfrc522: TAP,
  pn532: TAP,
  neopixel: "LEDs cannot answer. Try the patterns.",
  neopixel_spi: "LEDs cannot answer. Try the patterns.",
  wled: "Try the patterns.",
};
const PATTERNS = ["red", "green", "blue", "white", "count"];

const { api, main } = await openHostPage();
const page = {
  live: /** @type {Live | null} */ (null),
  system: /** @type {System | null} */ (null),
  games: /** @type {{id: string, title: string, pawns: Pawn[]}[]} */ ([]),
  game: "",
  holding: false,
};

poll(refresh, LIVE_MS);
poll(refreshSystem, SYSTEM_MS);
await attempt(listPawns());

/** @param {() => Promise<void>} job @param {number} pause */
async function poll(job, pause) {
  if (!document.hidden && !main.hidden) await attempt(job(), SILENT_STATUSES);
  setTimeout(() => poll(job, pause), pause);
}

async function refresh() {
  page.live = await api.get("/api/doctor");
  draw();
}

async function refreshSystem() {
  // The table lets go by itself once this page stops asking.
  if (page.holding) await api.post("/api/doctor/hold", { on: true });
  page.system = await api.get("/api/doctor/system");
  draw();
}

async function listPawns() {
  const [games, view] = await Promise.all([api.get("/api/doctor/pawns"), api.get("/api/view")]);
  [page.games, page.game] = [games, view.game ?? games[0]?.id];
  draw();
}

/** @param {string} what @param {unknown} body */
function post(what, body) {
  blockDoubleTap();
  return attempt(api.post(`/api/doctor/${what}`, body).then(refresh));
}

function draw() {
  const { live, system } = page;
  if (!live) return;
  const left = [devices(live), system && causes(system), lights(live), system && ports(system)];
  const columns = [left, [events(live), pawns(live), ignored(live)]].map((parts) =>
    h("div", { class: "stack" }, parts),
  );
  render(main, h("div", { class: "columns doctor" }, columns));
}

/** @param {import("../../lib/types.js").Child[]} rows @param {string} none @param {object} [props] */
function list(rows, none, props = {}) {
  return rows.length ? h("ul", { class: "list", ...props }, rows) : h("p", { class: "aside" }, none);
}

/** Commands come between backticks. @param {string} text */
function withCommands(text) {
  return text.split("`").map((piece, place) => (place % 2 ? h("code", null, piece) : piece));
}

/** @param {Heard} heard */
function timeAgo({ ago }) {
  if (ago < 2) return "just now";
  return ago < 120 ? `${ago} s ago` : `${Math.round(ago / 60)} min ago`;
}

/** @param {Live} live */
function devices(live) {
  const rows = live.devices.map(({ name, ok, detail, driver, last }) => {
    const test = last
      ? h("small", { class: "heard" }, `Last heard: ${last.text}, ${timeAgo(last)}.`)
      : h("small", null, TESTS[driver ?? ""]);
    return h(
      "li",
      { key: name, class: ok ? "device" : "device problem" },
      icon(ok ? "tick" : "warning"),
      h("span", null, h("b", null, name), h("small", null, withCommands(detail)), ok && test),
      h("b", { class: "tag" }, ok ? "Connected" : "Down"),
    );
  });
  return section("Devices", list(rows, "This rig has none. The screens do it all."));
}

/** @param {System} system */
function causes(system) {
  const mapping = system.mapping.map((cause) => ({ cause, fix: "", serious: false }));
  const rows = [...system.causes, ...mapping].map(({ cause, fix, serious }) =>
    h(
      "li",
      { class: serious ? "problem" : "note" },
      icon("warning"),
      h("span", null, cause, h("small", null, withCommands(fix))),
    ),
  );
  const none = system.model
    ? `Nothing is wrong with the power, pins, permissions or settings of this ${system.model}.`
    : "This computer is not a Raspberry Pi, so it has no pins or boot settings to check.";
  return section("Causes and fixes", list(rows, none));
}

/** @param {Live} live */
function lights({ leds, pattern, patterns }) {
  if (!leds) return null;
  const buttons = PATTERNS.map((name) =>
    h(
      "button",
      {
        "aria-pressed": name === pattern,
        onclick: () => post("lights", { pattern: name === pattern ? null : name }),
      },
      name[0].toUpperCase() + name.slice(1),
    ),
  );
  const idle = `Each pattern lights all ${leds} LEDs for half a minute.`;
  return section(
    "LED test",
    h("div", { class: "row" }, buttons),
    h("p", { class: "aside", role: "status" }, withCommands(pattern ? patterns[pattern] : idle)),
  );
}

/** @param {System} system */
function ports(system) {
  const rows = system.ports.map(({ path, node, used_by }) =>
    h(
      "li",
      { key: path },
      h("span", null, h("code", null, path), h("small", null, `${node}, ${used_by ?? "not in the rig"}`)),
    ),
  );
  return section("Serial devices found", list(rows, "None. Some USB cables carry power alone; try another."));
}

/** @param {Live} live */
function events(live) {
  const onchange = onEdit((_, on) => {
    page.holding = on;
    return post("hold", { on });
  });
  const rows = live.events.map((heard) =>
    h(
      "li",
      { key: heard.number },
      h(
        "span",
        null,
        h("b", null, heard.source),
        " ",
        withCommands(heard.text),
        h("small", null, heard.whose),
      ),
      h("small", null, timeAgo(heard)),
    ),
  );
  return section(
    "Recent events",
    h(
      "label",
      { class: "inline" },
      h("input", { type: "checkbox", checked: page.holding, onchange }),
      "Only testing: keep these from the game",
    ),
    list(rows, "Nothing yet.", { class: "list long", tabindex: 0, "aria-label": "Events, newest first" }),
  );
}

/** @param {Live} live */
function ignored(live) {
  const rows = live.ignored.slice(0, IGNORED_SHOWN).map((line) => {
    const why = h("small", null, withCommands(line.why ?? ""));
    return h(
      "li",
      { key: line.number },
      h("span", null, h("b", null, line.source), " ", h("code", null, line.text), why),
      h("small", null, timeAgo(line)),
    );
  });
  return rows.length > 0 && section("Ignored lines", list(rows, ""));
}

/** @param {Live} live */
function pawns(live) {
  const onchange = onEdit((id) => {
    page.game = id;
    draw();
  });
  const games = page.games.map(({ id, title }) => h("option", { value: id }, title));
  const pieces = page.games.find(({ id }) => id === page.game)?.pawns ?? [];
  return section(
    "Pawns",
    h("label", null, "Game", h("select", { value: page.game, onchange }, games)),
    h("p", { class: live.refusal ? "problem" : "aside", role: "status" }, enrolment(live)),
    list(
      pieces.map((pawn) => pawnRow(pawn, live)),
      "Finding the games' pawns…",
    ),
  );
}

/** @param {Live} live */
function enrolment({ enrolling, enrolled, refusal }) {
  if (enrolling) return `Tap ${enrolling} on any reader now. The game will ignore it.`;
  if (!enrolled) return refusal || "Press Enrol, then tap that pawn on a reader.";
  const before = enrolled.taken_from ? ` It is no longer ${enrolled.taken_from}.` : "";
  return `Tag ${enrolled.uid} is now ${enrolled.pawn}.${before}`;
}

/** @param {Pawn} pawn @param {Live} live */
function pawnRow({ id, label, colour: tint, names }, live) {
  const waiting = live.enrolling === id;
  const tags = names
    .flatMap((name) => live.tags[name] ?? [])
    .map((uid) =>
      h(
        "button",
        { class: "quiet", "aria-label": `Forget tag ${uid}`, onclick: () => forget(uid, id) },
        uid,
        icon("close"),
      ),
    );
  return h(
    "li",
    { key: id, "data-pawn": id },
    h("i", { class: "swatch", style: { "--tint": colour(tint) } }),
    h(
      "span",
      null,
      label,
      h("small", null, waiting ? "Tap it now…" : `${id}${tags.length ? "" : ", no tag"}`),
    ),
    h(
      "button",
      { class: waiting ? "primary" : "", onclick: () => post("enrol", { pawn: waiting ? null : id }) },
      waiting ? "Cancel" : "Enrol",
    ),
    tags.length > 0 && h("div", { class: "tags" }, tags),
  );
}

/** @param {string} uid @param {string} pawn */
async function forget(uid, pawn) {
  if (await confirmDialog("Forget this tag?", `${uid} will no longer be ${pawn}, in any game.`, "Forget")) {
    await attempt(api.delete(`/api/doctor/tags/${encodeURIComponent(uid)}`).then(refresh));
  }
}

/** @import { Live, System } from "./types.js" */
import { openHostPage, section } from "../../host/frame.js";
import { attempt, blockDoubleTap } from "../../lib/dialogs.js";
import { h, onEdit, render } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { PawnList } from "./pawns.js";
import { causeRow, list, poll, timeAgo, withCommands } from "./widgets.js";

const LIVE_MS = 500;
const IGNORED_SHOWN = 6;
const SYSTEM_MS = 5000;
const PATTERNS = ["red", "green", "blue", "white", "count"];

const { api, main } = await openHostPage();
const page = {
  live: /** @type {Live | null} */ (null),
  system: /** @type {System | null} */ (null),
  holding: false,
};

const pawns = new PawnList(api, draw, refresh);

poll(main, refresh, LIVE_MS);
poll(main, refreshSystem, SYSTEM_MS);
await attempt(pawns.load());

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

/** @param {string} what @param {unknown} body */
function post(what, body) {
  blockDoubleTap();
  return attempt(api.post(`/api/doctor/${what}`, body).then(refresh));
}

function draw() {
  const { live, system } = page;
  if (!live) return;
  const left = [devices(live), system && causes(system), lights(live), system && ports(system)];
  const columns = [left, [events(live), pawns.draw(live), ignored(live)]].map((parts) =>
    h("div", { class: "stack" }, parts),
  );
  render(main, h("div", { class: "columns doctor" }, columns));
}

/** @param {Live} live */
function devices(live) {
  const rows = live.devices.map(({ name, ok, detail, how_to_test, last }) => {
    const test = last
      ? h("small", { class: "heard" }, `Last heard: ${last.text}, ${timeAgo(last)}.`)
      : h("small", null, how_to_test);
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
  const rows = [...system.causes, ...mapping].map(causeRow);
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

/** @import { Flag } from "../content/decks/flags.js" */
/** @import { NameRecord } from "../types/ending.js" */
/** @import { SceneSettings } from "../scenes/host-switch.js" */
import { flaggedQuestions } from "../content/decks/flags.js";
import { Backups } from "../features/backup/backups.js";
import { recordList } from "../features/ending/records.js";
import { attempt, confirmDialog, toast } from "../lib/dialogs.js";
import { h, onEdit, render } from "../lib/dom.js";
import { checkbox } from "../lib/fields.js";
import { icon } from "../lib/icons.js";
import { sceneSwitch } from "../scenes/host-switch.js";
import { openHostPage, section } from "./frame.js";

/** @typedef {{name: string, ok: boolean, detail: string}} Device */

const REFRESH_MS = 3000;

const { api, main, watch } = await openHostPage();
const page = {
  devices: /** @type {Device[]} */ ([]),
  flags: /** @type {Flag[]} */ ([]),
  link: "",
  percent: 100,
  records: /** @type {NameRecord[]} */ ([]),
  scenes: /** @type {SceneSettings} */ ({ mode: "normal", sounds: [], faults: [] }),
  settings: { screen_starts: false, forced_moves: false },
};
const backups = new Backups(api, draw);

watch((view) => backups.follow(view));
await attempt(refresh());
setInterval(() => document.hidden || main.hidden || attempt(refresh(), [0, 401]), REFRESH_MS);

async function refresh() {
  const asked = ["devices", "flags?dismissed=yes", "brightness", "settings", "scenes", "records"].map(
    (name) => api.get(`/api/${name}`),
  );
  [page.devices, page.flags, { percent: page.percent }, page.settings, page.scenes, page.records] =
    await Promise.all(asked);
  draw();
}

function draw() {
  const rig = h(
    "div",
    { class: "stack" },
    devices(),
    brightness(),
    section("Scenes", sceneSwitch(api, page.scenes, refresh)),
    section("Backups", backups.controls()),
  );
  render(
    main,
    h(
      "div",
      { class: "columns" },
      rig,
      h(
        "div",
        { class: "stack" },
        tableScreen(),
        settings(),
        flaggedQuestions(api, page.flags, refresh),
        recordList(api, page.records, refresh),
      ),
    ),
  );
}

function devices() {
  const rows = page.devices.map(({ name, ok, detail }) =>
    h(
      "li",
      { key: name, class: ok ? "device" : "device problem" },
      icon(ok ? "tick" : "warning"),
      h("span", null, h("b", null, name), h("small", null, detail)),
      h("b", { class: "tag" }, ok ? "Working" : "Down"),
    ),
  );
  return section(
    "Devices",
    rows.length
      ? h("ul", { class: "list" }, rows)
      : h("p", { class: "aside" }, "This rig has none. The screens do it all."),
  );
}

function brightness() {
  const onchange = onEdit(async (value) => {
    await attempt(api.post("/api/brightness", { percent: Number(value) }).then(refresh));
  });
  const slider = h("input", { type: "range", min: 5, max: 100, step: 5, value: page.percent, onchange });
  return section("Lights", h("label", null, `Brightness: ${page.percent}%`, slider));
}

function settings() {
  /** @param {keyof typeof page.settings} name @param {string} label @param {string} detail */
  const setting = (name, label, detail) =>
    checkbox(label, detail, page.settings[name], (checked) =>
      attempt(api.post("/api/settings", { [name]: checked }).then(refresh)),
    );
  return section(
    "Play",
    setting(
      "screen_starts",
      "The table screen may start games",
      "A family can then play with no phone at all. It never applies at a convention.",
    ),
    setting(
      "forced_moves",
      "Forced moves confirm themselves",
      "A move with only one stop is made after a moment, unless the table senses that pawn.",
    ),
  );
}

function tableScreen() {
  const grant = async () => {
    const [{ token }, join] = await Promise.all([api.post("/api/screens"), api.get("/api/join")]);
    page.link = new URL(`/table#screen=${token}`, join.url).href;
    draw();
  };
  const revoke = async () => {
    const detail = "Every table screen can then only watch, until it is given a new link.";
    if (
      !(await confirmDialog("Revoke the link?", detail, "Revoke")) ||
      !(await attempt(api.delete("/api/screens")))
    )
      return;
    page.link = "";
    draw();
    toast("The old link no longer works.");
  };
  return section(
    "Table screen",
    h(
      "p",
      { class: "aside" },
      "Open this link on the screen that everyone shares. It can play and peek for anyone who has no phone.",
    ),
    page.link && h("a", { class: "address", href: page.link }, page.link),
    h(
      "div",
      { class: "row" },
      h("button", { onclick: () => attempt(grant()) }, "Show the link"),
      h("button", { class: "danger", onclick: revoke }, "Revoke it"),
    ),
  );
}

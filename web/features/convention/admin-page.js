// The host's console at a convention.
/** @import { GameInfo, View } from "../../lib/types.js" */
/** @import { ConventionSettings, Overview } from "./types.js" */

import { openHostPage, section } from "../../host/frame.js";
import { attempt, blockDoubleTap, confirmDialog, toast } from "../../lib/dialogs.js";
import { h, onEdit, onSubmit, render } from "../../lib/dom.js";
import { pluralize } from "../../lib/text.js";
import { claimQuestion } from "../../table/claims.js";
import { notices } from "../../table/notices.js";
import { banner } from "../../table/widgets.js";
import { Backups } from "../backup/backups.js";
import { modeSwitch } from "./mode-switch.js";
import { settingsForm } from "./settings-form.js";
import { conventionView } from "./widgets.js";

const STAGES = { attract: "Attracting visitors", lobby: "Gathering players", playing: "", results: "" };

const { api, main, watch } = await openHostPage();
/** @type {GameInfo[]} */
const catalogue = await api.get("/api/catalogue");
/** @type {{fixed: boolean}} */
const mode = await api.get("/api/mode");
const page = {
  view: /** @type {View | null} */ (null),
  overview: /** @type {Overview | null} */ (null),
  draft: /** @type {ConventionSettings | null} */ (null),
  /** What `overview` was fetched for. */
  about: "",
  day: 0,
  closed: /** @type {{saved: boolean} | null} */ (null),
};
const backups = new Backups(api, draw, () => Object.assign(page, { draft: null, day: 0, about: "" }));

watch((view) => {
  backups.follow(view);
  page.view = view;
  const { edition, stage, line, leaders, crowd_leaders: crowd } = conventionView({ view }) ?? {};
  const about = JSON.stringify([edition, stage, line, leaders, crowd, view.people]);
  if (edition && about !== page.about) attempt(refresh(), [0]);
  page.about = about;
  draw();
});

async function refresh() {
  page.overview = await api.get("/api/convention");
  page.draft ??= structuredClone(page.overview?.arrangement ?? null);
  draw();
}

/** @param {Promise<unknown>} request @param {string} [done] */
async function applyChange(request, done) {
  blockDoubleTap();
  const worked = await attempt(request.then(refresh));
  if (worked && done) toast(done);
  return worked;
}

/** @param {string} verb @param {string} detail @param {() => unknown} act */
function dangerButton(verb, detail, act) {
  const onclick = async () => (await confirmDialog(`${verb}?`, detail, verb)) && act();
  return h("button", { key: verb, class: "danger", onclick }, verb);
}

function draw() {
  const { view, overview, draft } = page;
  if (page.closed) {
    const saved = page.closed.saved
      ? "Everything is saved."
      : "The disk is full, so the crowd's latest scores could not be saved.";
    const words = `${saved} Wait until the Pi's green light has stopped, then pull the plug.`;
    return render(main, section("Shutting down", h("p", { role: "status" }, words)));
  }
  if (view && !view.extensions.convention) {
    return render(main, modeSwitch(api, view, mode.fixed));
  }
  if (!view || !overview || !draft) return;
  const save = () =>
    applyChange(api.put("/api/convention", draft), "Saved. A game under way is played out first.");
  const choices = section(
    "On the table",
    !overview.chosen && h("p", { class: "notice warning" }, "Say which board is on the table, then save."),
    overview.trouble && h("p", { class: "notice warning" }, overview.trouble),
    settingsForm(draft, catalogue, draw, save),
  );
  render(
    main,
    h(
      "div",
      { class: "columns" },
      h(
        "div",
        { class: "stack" },
        overview.chosen ? [statusSection(view), choices] : [choices, statusSection(view)],
      ),
      h(
        "div",
        { class: "stack" },
        namesSection(view, overview),
        resultsSection(overview),
        maintenanceSection(),
        modeSwitch(api, view, mode.fixed),
      ),
    ),
  );
}

/** @param {View} view */
function statusSection(view) {
  const { stage, line, closing } = conventionView({ view });
  const pause = () => applyChange(api.post("/api/pause", { paused: !view.paused }));
  const undo = async () => {
    const detail = `${view.undo?.label}${view.undo?.reveals ? " Someone has seen something hidden since." : ""}`;
    if (await confirmDialog("Undo?", detail, "Undo"))
      applyChange(api.post("/api/undo", { id: view.undo?.id }));
  };
  return section(
    "Now",
    STAGES[stage] ? h("p", { class: "lead" }, view.paused ? "Paused" : STAGES[stage]) : banner(view),
    claimQuestion({ view, api }),
    notices({ view: STAGES[stage] || closing === "empty" ? { ...view, held: false } : view, api }),
    h(
      "div",
      { class: "row" },
      h("button", { class: view.paused ? "primary" : "", onclick: pause }, view.paused ? "Resume" : "Pause"),
      h("button", { disabled: !view.undo, onclick: undo }, "Undo"),
      dangerButton("Reset", "This ends the game and empties the waiting list. Today's results stay.", () =>
        applyChange(api.post("/api/convention/reset")),
      ),
    ),
    h("div", { class: "row" }, skipButtons(view)),
    h(
      "p",
      { class: "aside" },
      `${line.length} waiting. `,
      h("a", { href: "/upkeep" }, "Brightness and device health"),
    ),
  );
}

/** One for each thing that the table is waiting for, so that a tap can skip nothing else. @param {View} view */
function skipButtons(view) {
  const { stage, line, calls, here = [], tidying } = conventionView({ view });
  /** @param {string} label @param {object} target */
  const button = (label, target) =>
    h("button", { key: label, onclick: () => applyChange(api.post("/api/convention/skip", target)) }, label);
  const slow = stage === "playing" ? view.waiting.map(({ seat }) => view.seats[seat]) : [];
  return [
    slow.filter(({ bot }) => !bot).map(({ seat, name }) => button(`Skip ${name}'s turn`, { seat })),
    calls.map(({ ticket }) =>
      button(`Skip the call for ${line.find((each) => each.ticket === ticket)?.name}`, { ticket }),
    ),
    stage === "lobby" && !calls.length && here.length > 0 && button("Skip the countdown", { stage }),
    stage === "results" && button("Skip the results", { stage }),
    tidying && button("Skip the tidying", { stage }),
  ];
}

/** @param {string[]} words */
async function saveFilter(words) {
  const preview = api.put("/api/convention/filter", { words, preview: true });
  if (!(await attempt(preview))) return;
  const { names } = await preview;
  const detail = `${names.join(", ")} would lose any seat or place, and come off today's lists.`;
  if (names.length && !(await confirmDialog(`Remove ${pluralize(names.length, "name")}?`, detail, "Remove")))
    return;
  await applyChange(api.put("/api/convention/filter", { words }), "The filter is saved.");
}

/** @param {View} view @param {Overview} overview */
function namesSection(view, overview) {
  const doing = (/** @type {string} */ name) => {
    if (view.seats.some((seat) => seat.name === name)) return "playing";
    return conventionView({ view }).line.some((ticket) => ticket.name === name) ? "waiting" : "";
  };
  const rows = [...overview.names]
    .sort((one, other) => Number(!doing(one)) - Number(!doing(other)))
    .map((name) => {
      const remove = async (/** @type {boolean} */ block) => {
        const detail = "They lose any seat or place, and the name comes off today's lists.";
        if (await confirmDialog(`Remove ${name}?`, detail, "Remove"))
          applyChange(api.post("/api/convention/remove-name", { name, block }));
      };
      return h(
        "li",
        { key: name },
        h("span", null, h("bdi", null, name), h("small", null, doing(name))),
        h("button", { "aria-label": `Remove ${name}`, onclick: () => remove(false) }, "Remove"),
        h("button", { "aria-label": `Block ${name}`, onclick: () => remove(true) }, "Block"),
      );
    });
  const words = overview.filter.join("\n");
  const onsubmit = onSubmit((fields) => saveFilter(fields.words.split("\n")));
  const help =
    'One word a line. *Stars* refuse it inside other words too. "Quotes" refuse only that whole name.';
  return section(
    "Names",
    rows.length ? h("ul", { class: "list long" }, rows) : h("p", { class: "aside" }, "None yet today."),
    h(
      "details",
      null,
      h("summary", null, "Edit the filter for names and typed answers"),
      h(
        "form",
        { class: "stack", onsubmit },
        h("label", null, help, h("textarea", { name: "words", rows: 8, value: words })),
        h("button", null, "Save the filter"),
      ),
    ),
  );
}

/** @param {Overview} overview */
function resultsSection({ day: today, games }) {
  const day = page.day || today;
  const onchange = onEdit((value) => {
    page.day = Number(value);
    draw();
  });
  const days = Array.from({ length: today }, (_, back) =>
    h("option", { key: today - back, value: today - back }, back ? `Day ${today - back}` : "Today"),
  );
  const save = () => attempt(api.download(`/api/convention/days/${day}.csv`, `day-${day}.csv`));
  return section(
    "Results",
    h("p", null, `Day ${today}: ${pluralize(games, "game")}. `, h("a", { href: "/big" }, "Big screen")),
    today > 1 && h("select", { "aria-label": "Day to export", value: day, onchange }, days),
    h(
      "div",
      { class: "row" },
      h("button", { onclick: save }, "Export as CSV"),
      dangerButton(
        "Start a new day",
        "The leaderboards start empty. Earlier days can still be exported.",
        () => applyChange(api.post("/api/convention/new-day")),
      ),
    ),
  );
}

function maintenanceSection() {
  const shutDown = async () => {
    await attempt(api.post("/api/convention/shut-down").then((reply) => (page.closed = reply)));
    draw();
  };
  return section(
    "Data and power",
    backups.controls(),
    dangerButton("Shut down", "This saves everything and turns the whole machine off.", shutDown),
  );
}

// For the hall's host: which table needs help, and why.
/** @import { HallView, HostView, TableCard } from "../../types/hall.js" */
import { openHostPage, section } from "../../host/frame.js";
import { attempt, confirmDialog, toast } from "../../lib/dialogs.js";
import { h, onSubmit, render } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { pluralize } from "../../lib/text.js";
import { asHallView, availability, HALL_LOST, totals } from "./widgets.js";

const pages = [
  { path: "/host", label: "Hall" },
  { path: "/big", label: "Big screen" },
  { path: "/", label: "Phone page" },
];
const { api, main, watch } = await openHostPage({ of: "hall", pages, lost: HALL_LOST });
watch((view) => draw(asHallView(view)));

/** @param {HallView} view */
function draw(view) {
  const { host } = view;
  if (!host) return;
  const ailing = view.tables.filter(({ name }) => Object.hasOwn(host.problems, name));
  const others = view.tables.filter((table) => !ailing.includes(table));
  document.title = `${ailing.length ? `(${ailing.length}) ` : ""}Hall host · Tabletop Companion`;
  render(
    main,
    host.trouble.map((text) => h("p", { class: "notice warning", role: "alert" }, text)),
    h(
      "div",
      { class: "columns" },
      h(
        "div",
        { class: "stack" },
        view.connected && needingHelp(ailing, host),
        section(
          "Tables",
          h("p", { class: "aside" }, totals(view), ` · ${host.broker}`),
          view.tables.length === 0 && h("p", null, "Give each table this broker, on its host's Broker page."),
          h(
            "ul",
            { class: "list" },
            others.map((table) => tableRow(table, host, view.connected)),
          ),
        ),
      ),
      names(view, host),
    ),
  );
}

/** @param {TableCard[]} tables @param {HostView} host */
function needingHelp(tables, host) {
  const rows = tables.map((table) =>
    h(
      "li",
      { key: table.name, class: "ailing", "data-table": table.name },
      icon("warning"),
      h(
        "span",
        null,
        h("b", null, h("bdi", null, table.label)),
        host.problems[table.name].map(({ text }) => h("span", { class: "reason" }, text)),
      ),
      table.stage === "offline" ? forgetButton(table) : hostLink(table),
    ),
  );
  return section(
    "Needs help",
    h("div", { role: "status" }, rows.length ? h("ul", { class: "list" }, rows) : "No table needs you."),
  );
}

/** @param {TableCard} table @param {HostView} host @param {boolean} connected */
function tableRow(table, host, connected) {
  const uncounted =
    host.uncounted.includes(table.name) && "Not in convention mode, so its games do not count";
  const about = [availability(table, connected), table.title, uncounted].filter(Boolean).join(" · ");
  return h(
    "li",
    { key: table.name, "data-table": table.name },
    h("span", null, h("b", null, h("bdi", null, table.label)), h("small", null, about)),
    hostLink(table),
  );
}

/** The table asks for its own key. @param {TableCard} table */
function hostLink({ address, label }) {
  const props = { class: "button", href: `${address}/host`, target: "_blank", "aria-label": `Open ${label}` };
  return address && h("a", props, "Open");
}

/** @param {TableCard} table */
function forgetButton({ name, label }) {
  const onclick = async () => {
    const detail = "Its results leave the leaderboard. If the table comes back, so do they.";
    if (await confirmDialog(`Forget ${label}?`, detail, "Forget"))
      attempt(api.delete(`/api/tables/${encodeURIComponent(name)}`));
  };
  return h("button", { class: "danger", "aria-label": `Forget ${label}`, onclick }, "Forget");
}

/** @param {string} name */
async function removeName(name) {
  const detail = "It goes from the hall's pages. To take it off a table's own screens, remove it there.";
  if (!(await confirmDialog(`Remove ${name}?`, detail, "Remove"))) return;
  if (await attempt(api.post("/api/removed-names", { name }))) toast("The name is removed.");
}

/** @param {HallView} view @param {HostView} host */
function names({ leaders }, { removed }) {
  const rows = leaders.map(({ name, wins, points }) =>
    h(
      "li",
      { key: name },
      h(
        "span",
        null,
        h("bdi", null, name),
        h("small", null, `${pluralize(wins, "win")}, ${pluralize(points, "point")}`),
      ),
      h("button", { "aria-label": `Remove ${name}`, onclick: () => removeName(name) }, "Remove"),
    ),
  );
  const restore = () => attempt(api.delete("/api/removed-names"));
  return section(
    "Today's best",
    rows.length ? h("ol", { class: "list" }, rows) : h("p", { class: "aside" }, "Nobody yet."),
    h(
      "form",
      { class: "inline", onsubmit: onSubmit(({ name }) => removeName(name)) },
      h("input", { name: "name", required: true, "aria-label": "Another name", placeholder: "Another name" }),
      h("button", null, "Remove"),
    ),
    removed > 0 && h("button", { onclick: restore }, `Show ${pluralize(removed, "removed name")} again`),
  );
}

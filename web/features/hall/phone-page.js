// For a visitor's phone: where to play, and who is ahead.
/** @import { HallView, TableCard } from "../../types/hall.js" */
import { byId, h, render } from "../../lib/dom.js";
import { logo } from "../../lib/icons.js";
import { applyPreferences } from "../../lib/preferences.js";
import { todaysBest } from "../convention/widgets.js";
import { followHall, headline, tableCard, totals } from "./widgets.js";

const LEADERS = 20;
const TABS = { tables: "Tables", free: "Free seats", best: "Today's best" };

/** @type {HallView | null} */
let view = null;
let tab = "tables";

applyPreferences();
render(byId("bar"), logo(), h("h1", null, "The hall"));
followHall((latest) => {
  view = latest;
  draw();
});

function draw() {
  if (!view) return;
  const { tables, best, leaders, connected } = view;
  const first = tables.find(({ name }) => name === best);
  const tabs = Object.entries(TABS).map(([id, label]) => {
    const onclick = () => {
      tab = id;
      draw();
    };
    return h("button", { key: id, "aria-pressed": id === tab, onclick }, label);
  });
  // In the hall's own order, so that a card does not move from under a thumb.
  const cards = tables
    .filter(({ free }) => tab === "tables" || free)
    .map((table) => tableCard(table, table === first, connected, link(table, "button")));
  render(
    byId("hall"),
    h(
      "section",
      { class: "headline panel stack" },
      h("div", null, headline(view)),
      first && link(first, "button primary"),
      first && h("p", { class: "aside" }, "To join, walk over and scan the code on the table's own screen."),
    ),
    h("nav", { class: "hall-tabs", "aria-label": "What to show" }, tabs),
    tab === "best" ? todaysBest(leaders, LEADERS) : h("div", { class: "cards grid" }, cards),
    tab === "free" && !cards.length && h("p", null, "Every seat is taken. Put your name down at a table."),
    h("p", { class: "aside" }, totals(view)),
  );
}

/** @param {TableCard} table @param {string} look */
function link({ address, stage, label, wait }, look) {
  const words = wait === null ? "Watch" : "Join or watch";
  const props = { class: look, href: `${address}/`, "aria-label": `${words}: ${label}` };
  return address && stage !== "offline" && h("a", props, words);
}

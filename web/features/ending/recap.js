// A recap with its tabs, wherever it is shown: on the stage, or in a dialog for a game that is over.
/** @import { Api } from "../../lib/api.js" */
/** @import { Child } from "../../lib/types.js" */
/** @import { Recap } from "../../types/ending.js" */
import { attempt, openDialog } from "../../lib/dialogs.js";
import { h, render } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { colour } from "../../lib/seats.js";
import { applyBranding, loadBranding } from "../branding/follow.js";
import { signature } from "../branding/widgets.js";
import { openPicture } from "./picture.js";
import { awards, missed, podium } from "./podium.js";
import { story } from "./story.js";

/** @typedef {"podium" | "story" | "awards" | "missed"} Tab */

/** @type {[Tab, Parameters<typeof icon>[0], string][]} */
const TABS = [
  ["podium", "podium", "Podium"],
  ["story", "chart", "Story"],
  ["awards", "star", "Awards"],
  ["missed", "help", "Missed"],
];

/**
 * @param {Recap} recap
 * @param {object} state
 * @param {Tab} state.tab
 * @param {(tab: Tab) => void} state.pick
 * @param {number[]} [state.own] the viewer's seats
 * @param {boolean} [state.replaying]
 * @param {boolean} [state.keepable] false on a screen that nobody takes home
 * @param {Child} [state.actions]
 * @param {Child} [state.rating]
 */
export function recapView(
  recap,
  { tab, pick, own = [], replaying = false, keepable = true, actions, rating },
) {
  const anyMissed = recap.withheld || recap.ranking.some((player) => player.missed.length > 0);
  const tabs = TABS.filter(([name]) => name !== "missed" || anyMissed).map(([name, sign, label]) =>
    h(
      "button",
      { key: name, "data-tab": name, "aria-pressed": name === tab, onclick: () => pick(name) },
      icon(sign),
      label,
    ),
  );
  const pages = {
    podium: () => podium(recap, own),
    story: () => story(recap, replaying),
    awards: () => awards(recap),
    missed: () => missed(recap, own),
  };
  return h(
    "div",
    { class: "recap", style: { "--winner": colour(recap.ranking[0].colour) } },
    h("div", { class: "recap-page" }, pages[tab]()),
    signature(keepable),
    rating,
    h(
      "div",
      { class: "recap-controls" },
      h("div", { class: "recap-tabs", role: "group", "aria-label": "Parts of the recap" }, tabs),
      h(
        "div",
        { class: "recap-actions" },
        keepable && toolButton("picture", "Keep", "Keep as a picture", () => openPicture(recap)),
        actions,
      ),
    ),
  );
}

/** @param {Parameters<typeof icon>[0]} sign @param {string} word @param {string} label @param {() => unknown} onclick */
export function toolButton(sign, word, label, onclick) {
  return h("button", { key: word, class: "recap-tool", "aria-label": label, onclick }, icon(sign), word);
}

/** @param {Recap} recap @param {number[]} [own] */
export function openRecap(recap, own) {
  const holder = h("div", { class: "recap-holder" });
  const pick = (/** @type {Tab} */ tab) => render(holder, recapView(recap, { tab, pick, own }));
  pick("podium");
  applyBranding(holder);
  openDialog(recap.title, holder).classList.add("recap-dialog");
}

/** @param {Api} api @param {number} id */
export function openSavedRecap(api, id) {
  const branded = api.get("/api/view").then((view) => loadBranding(api, view));
  return attempt(
    Promise.all([api.get(`/api/games/${id}/recap`), branded]).then(([recap]) => openRecap(recap)),
  );
}

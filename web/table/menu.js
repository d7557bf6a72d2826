// What is kept out of the way: help, the log, the scores in full, the invitation and the settings.
/** @import { Child } from "../lib/types.js" */
/** @import { GameClient } from "./game-client.js" */
import { attempt, openDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { openHowToPlay, openLog, scores } from "./widgets.js";

/** @typedef {[sign: Parameters<typeof icon>[0], label: string, open: () => unknown]} MenuItem */

/** @param {GameClient} client @param {() => MenuItem[]} own the page's own items */
export function menuButton(client, own) {
  return iconButton("menu", "Menu", () => {
    const playing = client.view.game !== null && !client.idleContent().length;
    /** @type {MenuItem[]} */
    const items = playing
      ? [
          ["star", "Scores", () => openDialog("Scores", scores(client))],
          ["log", "Ship's log", () => openLog(client)],
        ]
      : [];
    const references = playing && client.callPanels((panels) => panels.references?.(client.context()));
    for (const [title, draw] of Object.entries(references || {}))
      items.push(["info", title, () => openDialog(title, draw())]);
    const buttons = [...items, ...own()].map(([sign, label, open]) => {
      const onclick = () => {
        dialog.close();
        open();
      };
      return h("button", { onclick }, icon(sign), label);
    });
    const dialog = openDialog("Menu", h("div", { class: "menu" }, buttons));
  });
}

/** It is marked while there is a tip to read. @param {GameClient} client @returns {Child} */
export function helpButton(client) {
  if (!client.game) return null;
  const props = { key: "help", class: "square", "aria-label": "Help", title: "Help" };
  const tip = client.lessons.current !== null;
  return h("button", { ...props, "data-tip": tip, onclick: () => openHelp(client) }, icon("help"));
}

/** Whatever a small screen had no room to say about the prompt on stage. @param {GameClient} client */
function openHelp(client) {
  const { game, lessons } = client;
  if (!game) return;
  const [prompt] = client.shownPrompts();
  const tip = game.lessons[prompt?.lesson] ?? lessons.current?.text;
  lessons.current = null;
  client.redraw();
  if (!prompt && !tip) return openHowToPlay(game);
  const advice = h("p", { class: "advice", role: "status" });
  const askBot = async () => {
    advice.textContent = (await client.api.get("/api/hint", { prompt: prompt.id })).text;
  };
  const rules = () => {
    dialog.close();
    openHowToPlay(game);
  };
  const choice = prompt && prompt.kind !== "roll" && !("options" in prompt && prompt.options.length < 2);
  const dialog = openDialog(
    "Help",
    prompt && [h("p", { class: "lead" }, prompt.text), prompt.why && h("p", null, prompt.why)],
    tip && h("p", { class: "notice" }, tip),
    advice,
    h(
      "div",
      { class: "menu" },
      choice &&
        !prompt.deck &&
        client.staging(prompt).advice !== false &&
        h("button", { onclick: () => attempt(askBot()) }, "What would a bot do?"),
      h("button", { onclick: rules }, "How to play"),
    ),
  );
}

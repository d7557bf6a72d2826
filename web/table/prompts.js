// Lays out the open prompts: required ones in full, a pawn at a time, and optional ones folded below.
/** @import { GameClient } from "./game-client.js" */
/** @import { Move, Prompt } from "../lib/types.js" */
import { attempt } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { badge, findPawn } from "../lib/seats.js";
import { controls } from "./controls.js";

/** @param {GameClient} client */
export function promptList(client) {
  const { view } = client;
  if (view.paused) return null;
  const listed = view.prompts.filter((prompt) => !isClaimedByPanel(client, prompt));
  const moves = listed.flatMap((prompt) => (prompt.kind === "move" && prompt.required ? prompt : []));
  const unfolded = client.expandedPrompts();
  const optional = listed.filter((prompt) => !prompt.required);
  return [
    moves.length > 1 && pawnPicker(client, moves, unfolded),
    listed
      .filter((prompt) => prompt.required && (unfolded.includes(prompt) || client.isCovered(prompt)))
      .map((prompt) => requiredPrompt(client, prompt)),
    optional.length > 0 &&
      h(
        "div",
        { class: "extras" },
        h(
          "h2",
          { class: "eyebrow" },
          optional.length < listed.length ? "You may also" : "Meanwhile, you may",
        ),
        optional.map((prompt) => optionalPrompt(client, prompt, unfolded.includes(prompt))),
      ),
  ];
}

/** @param {GameClient} client @param {Prompt} prompt */
function isClaimedByPanel(client, prompt) {
  if (client.place === "table" && prompt.secret) return false;
  return client.callPanels((panels) => panels.claims?.(client.context(), prompt));
}

/** @param {GameClient} client @param {Move[]} moves @param {Prompt[]} unfolded */
function pawnPicker(client, moves, unfolded) {
  const buttons = moves.map((move) => {
    const pawn = findPawn(client.view, move.pawn);
    const props = {
      key: move.pawn,
      "aria-pressed": unfolded.includes(move),
      onclick: () => client.expand(move),
    };
    return h("button", props, pawn && badge(pawn.seat, pawn.mark), pawn?.label ?? move.pawn);
  });
  return h("div", { class: "picker row", role: "group", "aria-label": "Which pawn to move" }, buttons);
}

/** @param {Prompt} prompt @param {string} look */
function promptProps(prompt, look) {
  return { key: prompt.id, class: `prompt ${look}`, "data-prompt": prompt.id, "data-kind": prompt.kind };
}

/** On the table screen, who is being asked, unless the headline says so. @param {GameClient} client @param {Prompt} prompt */
function seatLabel({ place, view }, prompt) {
  const seat = view.seats[prompt.seat];
  const plain = view.waiting.length === 1 && view.waiting[0].seat === prompt.seat;
  return place === "table" && !plain && h("span", { class: "who" }, badge(seat), seat.name);
}

/** @param {GameClient} client @param {Prompt} prompt */
function requiredPrompt(client, prompt) {
  if (client.isCovered(prompt)) {
    const { name } = client.view.seats[prompt.seat];
    return h(
      "div",
      promptProps(prompt, "required covered panel"),
      h("h2", { tabindex: -1 }, `For ${name}'s eyes only`),
      h("p", { class: "why" }, "Everyone else, look away."),
      h(
        "button",
        { class: "primary", "data-uncover": true, onclick: () => client.expand(prompt) },
        icon("lock"),
        "Open",
      ),
    );
  }
  const heading = h("h2", { tabindex: -1 }, seatLabel(client, prompt), prompt.text);
  return h("div", promptProps(prompt, "required panel"), heading, promptBody(client, prompt));
}

/** @param {GameClient} client @param {Prompt} prompt @param {boolean} open */
function optionalPrompt(client, prompt, open) {
  const covered = client.isCovered(prompt);
  const toggle = h(
    "button",
    { class: "fold", "aria-expanded": open, onclick: () => client.expand(open ? null : prompt) },
    covered && icon("lock"),
    h("span", null, seatLabel(client, prompt), covered ? prompt.cover || "A private choice" : prompt.text),
  );
  return h("div", promptProps(prompt, "optional"), toggle, open && promptBody(client, prompt));
}

/** @param {GameClient} client @param {Prompt} prompt */
function promptBody(client, prompt) {
  const context = client.context(prompt.secret ? client.revealedSecrets : null);
  const hint = client.remember(`${prompt.id} hint`, { text: "" });
  const askBot = async () => {
    hint.text = (await client.api.get("/api/hint", { prompt: prompt.id })).text;
    client.redraw();
  };
  const choice = prompt.kind !== "roll" && !("options" in prompt && prompt.options.length < 2);
  return [
    prompt.why && h("p", { class: "why" }, prompt.why),
    client.callExtensions((extension) => extension.controls?.(context, prompt))[0] ||
      client.callPanels((panels) => panels.prompt?.(context, prompt)) ||
      controls(context, prompt),
    client.callExtensions((extension) => extension.prompt?.(context, prompt)),
    h(
      "div",
      { class: "prompt-footer" },
      choice &&
        !prompt.deck &&
        h("button", { class: "quiet", onclick: () => attempt(askBot(), [409]) }, "What would a bot do?"),
      client.place === "table" &&
        prompt.secret &&
        h("button", { key: "cover", class: "quiet", onclick: () => client.expand(null) }, "Cover"),
      h("p", { class: "advice", role: "status" }, hint.text),
    ),
  ];
}

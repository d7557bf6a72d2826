// Draws a prompt on the stage, and the buttons that lead to the other open prompts.
/** @import { GameClient } from "./game-client.js" */
/** @import { Prompt } from "../lib/types.js" */
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { badge, colour, findPawn } from "../lib/seats.js";
import { isAlternative } from "./attention.js";
import { controls } from "./controls.js";

const LONG_TEXT = 110;

/** @param {GameClient} client @param {Prompt} prompt */
export function stagedPrompt(client, prompt) {
  const look = `prompt ${prompt.required ? "required" : "optional"}`;
  const props = { key: prompt.id, class: look, "data-prompt": prompt.id, "data-kind": prompt.kind };
  if (client.isCovered(prompt)) {
    const { name } = client.view.seats[prompt.seat];
    const open = { class: "primary big", "data-uncover": true, onclick: () => client.open(prompt) };
    return h(
      "div",
      { ...props, class: `${look} covered` },
      h(
        "div",
        { class: "asking" },
        h("span", { class: "result-sign" }, icon("lock")),
        h("h2", { tabindex: -1 }, `For ${name}'s eyes only`),
        h("p", { class: "why" }, prompt.cover, " Everyone else, look away."),
      ),
      h("button", open, "Open"),
    );
  }
  const context = client.context(prompt.secret ? client.revealedSecrets : null);
  const heading = { tabindex: -1, class: prompt.text.length > LONG_TEXT ? "long" : null };
  return h(
    "div",
    props,
    h(
      "div",
      { class: "asking" },
      h("h2", heading, owner(client, prompt), prompt.text),
      prompt.why && h("p", { class: "why" }, prompt.why),
    ),
    pawnPicker(client, prompt),
    client.callExtensions((extension) => extension.controls?.(context, prompt))[0] ||
      client.callPanels((panels) => panels.prompt?.(context, prompt)) ||
      controls(context, prompt),
    client.callExtensions((extension) => extension.prompt?.(context, prompt)),
  );
}

/** On the table screen, who is being asked, unless the headline says so. @param {GameClient} client @param {Prompt} prompt */
function owner({ place, view }, prompt) {
  const seat = view.seats[prompt.seat];
  const plain = view.waiting.length === 1 && view.waiting[0].seat === prompt.seat;
  return place === "table" && !plain && h("span", { class: "who" }, badge(seat), seat.name);
}

/** @param {GameClient} client @param {Prompt} shown */
function pawnPicker(client, shown) {
  const moves = client.view.prompts.filter((prompt) => isAlternative(prompt, [shown]));
  if (moves.length < 2) return null;
  const buttons = moves.map((move) => {
    const pawn = move.kind === "move" ? findPawn(client.view, move.pawn) : null;
    const props = {
      key: move.id,
      "aria-pressed": move === shown,
      "aria-label": pawn?.label,
      "data-open": move.id,
      onclick: () => client.open(move),
    };
    return h("button", props, pawn && badge(pawn.seat, pawn.mark), h("span", null, pawn?.label));
  });
  return h("div", { class: "picker", role: "group", "aria-label": "Which pawn to move" }, buttons);
}

/** The button that brings a prompt to the stage, in its owner's colour. @param {GameClient} client @param {Prompt} prompt */
export function actionButton(client, prompt) {
  const seat = client.view.seats[prompt.seat];
  const { urgent, atOnce } = client.staging(prompt);
  const covered = client.isCovered(prompt);
  const only = atOnce && !covered && "options" in prompt && prompt.options.length === 1 && prompt.options[0];
  return h(
    "button",
    {
      key: prompt.id,
      class: `action${urgent || prompt.required ? " urgent" : ""}`,
      "data-open": prompt.id,
      "data-offer": prompt.key,
      style: { "--seat": colour(seat.colour) },
      onclick: () => (only ? client.answer(prompt, only.id) : client.open(prompt)),
    },
    h(
      "span",
      null,
      client.place === "table" &&
        h("small", null, badge(seat), h("bdi", null, seat.name), covered && icon("lock")),
      actionLabel(client, prompt),
    ),
  );
}

/** Where several seats have the same action, one button leads to the list, so that nobody's is taken for another's.
 * @param {GameClient} client @param {Prompt[]} prompts */
export function actionButtons(client, prompts) {
  const labels = prompts.map((prompt) => actionLabel(client, prompt));
  return [...new Set(labels)].map((label) => {
    const alike = prompts.filter((_, index) => labels[index] === label);
    if (alike.length === 1) return actionButton(client, alike[0]);
    const owners = [...new Set(alike.map(({ seat }) => client.view.seats[seat]))];
    const look = `action${alike.some(({ required }) => required) ? " urgent" : ""}`;
    const props = { key: label, class: look, "data-more": true, onclick: () => client.showSheet("actions") };
    const badges = owners.map((seat) => badge(seat));
    return h(
      "button",
      { ...props, style: { "--seat": "var(--rim)" } },
      h("span", null, h("small", null, badges), label),
    );
  });
}

/** @param {GameClient} client @param {Prompt} prompt */
function actionLabel(client, prompt) {
  const plain = client.isCovered(prompt) ? prompt.cover || "A private choice" : prompt.text;
  return client.staging(prompt).label ?? plain;
}

/** @import { PromptContext, Invitation, GameInfo, Prompt, Seat, Space, Unchecked, View } from "../lib/types.js" */

import { attempt, blockDoubleTap, confirmDialog, openDialog, toast } from "../lib/dialogs.js";
import { h, onEdit, render } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { Polled } from "../lib/polled.js";
import { badge, describeController } from "../lib/seats.js";
import { claimQuestion } from "../table/claims.js";
import { controls } from "../table/controls.js";
import { invitation } from "../table/invitation.js";
import { notices } from "../table/notices.js";
import { banner, logList } from "../table/widgets.js";
import { openHostPage, section } from "./frame.js";
import { NewGameForm } from "./new-game.js";
import { SavedGameList } from "./saved-games.js";

const { api, main, watch } = await openHostPage();
/** @type {GameInfo[]} */
const catalogue = await api.get("/api/catalogue");
const page = {
  view: /** @type {View | null} */ (null),
  /** @type {Map<string, Space>} */
  spaces: new Map(),
  settingUp: false,
};
/** @type {Polled<Invitation>} */
const join = new Polled(() => api.get("/api/join"), draw);
const savedGames = new SavedGameList(api, catalogue, draw);
const newGame = new NewGameForm(api, catalogue, draw, () => {
  page.settingUp = false;
  draw();
  scrollTo(0, 0);
});

const query = new URLSearchParams(location.search);
const wanted = query.get("game");
if (wanted) {
  newGame.offer(wanted, query.get("deck"));
  page.settingUp = true;
  history.replaceState(null, "", location.pathname);
}

watch((view) => {
  const before = page.view;
  page.view = view;
  join.follow(view.join_code ?? "");
  if (
    view.sitting !== before?.sitting ||
    view.winner !== before.winner ||
    view.join_code !== before.join_code
  ) {
    attempt(refresh(view), [0, 404, 409]);
    attempt(savedGames.load(), [0, 409]);
  }
  draw();
  // A game that is on would push the one that was asked for off a phone's screen.
  if (wanted && !before && view.game) main.querySelector('[aria-label="New game"]')?.scrollIntoView();
});

/** @param {View} view */
async function refresh(view) {
  /** @type {Space[]} */
  const spaces = view.game ? (await api.get("/api/board")).spaces : [];
  page.spaces = new Map(spaces.map((space) => [space.id, space]));
  draw();
}

function draw() {
  const { view } = page;
  if (!view) return;
  const setUp = () => {
    page.settingUp = true;
    draw();
  };
  const ready = page.settingUp || !view.game || view.winner !== null;
  render(
    main,
    h(
      "div",
      { class: "columns" },
      h(
        "div",
        { class: "stack" },
        claimQuestion({ view, api }),
        view.game && runningGame(view),
        section(
          "New game",
          ready ? newGame.draw(view) : h("button", { onclick: setUp }, "Set up a new game"),
        ),
      ),
      h(
        "div",
        { class: "stack" },
        view.game && section("Seats", h("ul", { class: "list" }, view.seats.map(seatRow))),
        phoneList(view),
        savedGames.draw(),
      ),
    ),
  );
}

/** @param {View} view */
function runningGame(view) {
  const pause = () => {
    blockDoubleTap();
    attempt(api.post("/api/pause", { paused: !view.paused }));
  };
  return section(
    view.title ?? "",
    banner(view),
    notices({ view, api, spaces: page.spaces }),
    h(
      "button",
      { id: "undo", class: "option", disabled: !view.undo, onclick: () => undo(view) },
      icon("undo"),
      h(
        "span",
        { class: "words" },
        view.undo ? `Undo: ${view.undo.label}` : "Nothing to undo",
        view.undo?.reveals && h("small", null, "Someone has seen something hidden since."),
      ),
    ),
    h(
      "div",
      { class: "row" },
      h(
        "button",
        { class: view.paused ? "primary" : "", onclick: pause },
        view.paused ? "Resume play" : "Pause",
      ),
      h("button", { onclick: () => attempt(openOverruleDialog(view)) }, "Overrule…"),
      view.extensions.simulator && h("a", { class: "button", href: "/simulator" }, "Simulated table"),
      view.extensions.projector?.aligned === false &&
        h("a", { class: "button primary", href: "/align" }, "Align the projector"),
    ),
    logList(view, view.log.slice(-4)),
  );
}

/** @param {View} view */
async function undo({ undo }) {
  const warning = `"${undo?.label}" showed something hidden. Undo cannot make anyone forget it.`;
  if (undo?.reveals && !(await confirmDialog("Undo anyway?", warning, "Undo"))) return;
  blockDoubleTap();
  await attempt(api.post("/api/undo", { id: undo?.id }));
}

/** @param {View} view */
async function openOverruleDialog(view) {
  /** @type {Prompt[]} */
  const corrections = await api.get("/api/corrections");
  if (!corrections.length) return toast("There is nothing to overrule just now.");
  const body = h("div", { class: "stack" });
  const dialog = openDialog("Overrule", h("p", { class: "aside" }, "Everyone sees it in the log."), body);
  /** @type {Map<string, Unchecked>} */
  const drafts = new Map();
  let open = corrections.length === 1 ? corrections[0] : null;
  /** @type {PromptContext} */
  const context = {
    view,
    remember: (name, initial) => drafts.get(name) ?? drafts.set(name, initial).get(name),
    redraw: () => render(body, corrections.map(folded)),
    answer: (prompt, answer) => {
      dialog.close();
      blockDoubleTap();
      return attempt(api.post("/api/corrections", { prompt: prompt.id, answer }));
    },
  };
  /** @param {Prompt} prompt */
  const folded = (prompt) => {
    const onclick = () => {
      open = open === prompt ? null : prompt;
      context.redraw();
    };
    const toggle = h(
      "button",
      { class: "fold", "aria-expanded": open === prompt, onclick },
      h("span", null, prompt.text),
    );
    return h(
      "div",
      { key: prompt.id, class: "prompt optional" },
      toggle,
      open === prompt && [prompt.why && h("p", { class: "aside" }, prompt.why), controls(context, prompt)],
    );
  };
  context.redraw();
}

/** @param {Seat} seat */
function seatRow(seat) {
  const now = seat.bot ? "bot" : seat.phone ? "phone" : "screen";
  const choices = { ...(now === "phone" && { phone: "Phone" }), screen: "No phone", bot: "Bot" };
  const onchange = onEdit((to) => attempt(api.post(`/api/seats/${seat.seat}`, { to })));
  const options = Object.entries(choices).map(([value, label]) => h("option", { key: value, value }, label));
  return h(
    "li",
    { key: seat.seat },
    badge(seat),
    h(
      "span",
      null,
      h("b", null, seat.name),
      h("small", null, `${seat.score.text} · ${describeController(seat)}`),
    ),
    h("select", { "aria-label": `Who plays ${seat.name}'s seat`, value: now, onchange }, options),
  );
}

/** @param {View} view */
function phoneList(view) {
  const rows = view.people.map(({ id, name, seat }) => {
    const remove = async () => {
      const detail = seat === null ? "Their phone will have to join again." : "A bot takes over their seat.";
      if (await confirmDialog(`Remove ${name}?`, detail, "Remove"))
        await attempt(api.delete(`/api/people/${id}`));
    };
    return h(
      "li",
      { key: id },
      h("span", null, h("b", null, name), h("small", null, seat === null ? "waiting" : "playing")),
      h("button", { class: "danger", "aria-label": `Remove ${name}`, onclick: remove }, "Remove"),
    );
  });
  return section(
    "Phones",
    rows.length ? h("ul", { class: "list" }, rows) : h("p", { class: "aside" }, "Nobody has joined yet."),
    join.value && invitation(join.value),
  );
}

// The host's page for laying the projector's light on the board.
/** @import { GameInfo, View } from "../../lib/types.js" */
/** @import { Guides, ProjectorView } from "../../types/projector.js" */
import { canvasSlot } from "../../content/boards/canvas.js";
import { openHostPage, section } from "../../host/frame.js";
import { attempt, confirmDialog } from "../../lib/dialogs.js";
import { h, render } from "../../lib/dom.js";
import { checkbox, selectField } from "../../lib/fields.js";
import { icon } from "../../lib/icons.js";
import { Aligner } from "./aligner.js";
import { outerSpaces } from "./geometry.js";

const CALL_EVERY_MS = 4000;
// Each change goes to every screen, so a drag is sent no more often than this.
const DRAG_PAUSE_MS = 50;
const [FINE_MILLIMETRES, COARSE_MILLIMETRES] = [0.5, 5];
/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { Left: [-1, 0], Up: [0, -1], Down: [0, 1], Right: [1, 0] };

const { api, main, watch } = await openHostPage();
/** @type {GameInfo[]} */
const catalogue = await api.get("/api/catalogue");
const page = {
  /** In the menu of boards, as "game/board". */
  choice: "",
  /** A board was picked, and its aligner opens when the view has caught up. */
  awaited: "",
  view: /** @type {View | null} */ (null),
  /** The saved game and the picture that the aligner was made for. */
  subject: "",
  board: "",
  aligner: /** @type {Aligner | null} */ (null),
  step: COARSE_MILLIMETRES,
  unsent: false,
  unsaved: false,
  sending: /** @type {Promise<void> | null} */ (null),
};

watch((view) => {
  page.view = view;
  const projector = projectorView();
  if (page.aligner && subject() !== page.subject) {
    page.aligner = null;
    if (projector?.board === page.board) attempt(begin(), [0, 409]);
  }
  beginIfAwaited();
  draw();
});
setInterval(() => document.hidden || send(), CALL_EVERY_MS);
addEventListener("keydown", (event) => {
  const direction = DIRECTIONS[event.key.replace("Arrow", "")];
  if (!direction || !page.aligner || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  nudge(direction);
});

/** @returns {ProjectorView | undefined} */
function projectorView() {
  return page.view?.extensions.projector;
}

function subject() {
  return JSON.stringify([page.view?.sitting, projectorView()?.board, projectorView()?.picture]);
}

async function begin() {
  const [projector, wanted] = [projectorView(), subject()];
  const board = await api.get("/api/projector/board");
  if (!projector?.board || wanted !== subject()) return;
  const aligner = new Aligner(board, projector.picture, projector.alignment, changed);
  Object.assign(page, { aligner, subject: wanted, board: projector.board, unsaved: false });
  changed(false);
}

/** @param {string} choice */
async function pick(choice) {
  const [game, board] = choice.split("/");
  await api.put("/api/projector/board", { game, board });
  page.awaited = board === "standard" ? game : choice;
  beginIfAwaited();
}

function beginIfAwaited() {
  if (projectorView()?.board !== page.awaited) return;
  page.awaited = "";
  attempt(begin());
}

async function finish() {
  await changed(true);
  if (page.unsaved) return;
  page.aligner = null;
  await attempt(api.delete("/api/projector/guides"));
  draw();
}

/** @param {boolean} settled */
function changed(settled) {
  page.unsaved ||= settled;
  draw();
  page.aligner?.canvas.draw();
  return send();
}

/** One request at a time, so that an old position can never overtake a newer one. */
function send() {
  page.unsent = true;
  page.sending ??= sendLatest().finally(() => {
    page.sending = null;
  });
  return page.sending;
}

async function sendLatest() {
  while (page.unsent && page.aligner) {
    const { alignment, guides } = page.aligner;
    const [{ board }, saving] = [page, page.unsaved];
    page.unsent = page.unsaved = false;
    await attempt(api.put("/api/projector/guides", { board, alignment, guides }), [0, 401, 409]);
    if (saving && !(await attempt(api.put("/api/projector/alignment", { board, alignment }))))
      page.unsaved = true;
    await new Promise((done) => setTimeout(done, DRAG_PAUSE_MS));
  }
}

/** @param {[number, number]} direction */
function nudge([across, down]) {
  page.aligner?.nudge(across * page.step, down * page.step);
}

function draw() {
  const projector = projectorView();
  if (!projector) render(main, howToConnect());
  else if (!page.aligner) render(main, summary(projector));
  else {
    render(main, controls(page.aligner, projector));
    page.aligner.canvas.mount(main);
  }
}

function howToConnect() {
  return section(
    "Projector",
    h("p", { class: "lead" }, "No projector is connected."),
    h("p", null, "A projector above the table can light the real board, with no LEDs and no wiring."),
    h(
      "ul",
      { class: "list" },
      h(
        "li",
        null,
        h(
          "span",
          null,
          "On the Pi's own HDMI socket, run ",
          h("code", null, "./install.sh --projector"),
          ".",
        ),
      ),
      h(
        "li",
        null,
        h(
          "span",
          null,
          "On any other computer, open ",
          h("a", { href: "/projector", target: "_blank" }, `${location.host}/projector`),
          " on the projector, and click the page to fill the screen.",
        ),
      ),
    ),
  );
}

/** @param {ProjectorView} projector */
function summary(projector) {
  const { picture, board, picked, aligned, alignment } = projector;
  const inPlay = Boolean(board) && !picked;
  const state = aligned
    ? "The projector is lighting this board."
    : alignment
      ? "The picture has another shape than when this board was aligned."
      : "This board has not been aligned yet.";
  return section(
    "Projector",
    h("p", { class: "lead" }, inPlay ? state : "The projector is connected."),
    inPlay && [
      outsideWarning(projector),
      h("button", { class: "primary", onclick: () => attempt(begin()) }, `Align with ${page.view?.title}`),
    ],
    boardPicker(inPlay),
    h(
      "p",
      { class: "aside" },
      `Its picture is ${picture.width} by ${picture.height}. Each board's alignment is remembered.`,
    ),
  );
}

/** @param {boolean} another a game is on the table */
function boardPicker(another) {
  const titles = Object.fromEntries(
    catalogue.flatMap(({ id, title, settings }) => {
      const boards = Object.entries(settings.find((setting) => setting.id === "board")?.choices ?? {});
      return boards.map(([board, name]) => [
        `${id}/${board}`,
        boards.length > 1 ? `${title}: ${name}` : title,
      ]);
    }),
  );
  const choice = page.choice || Object.keys(titles)[0];
  return [
    selectField(another ? "Or another board" : "Board", titles, choice, (chosen) => {
      page.choice = chosen;
      draw();
    }),
    h(
      "button",
      { class: another ? "" : "primary", onclick: () => attempt(pick(choice)) },
      "Align that board",
    ),
  ];
}

/** @param {ProjectorView} projector */
function outsideWarning({ spaces_outside: count }) {
  const spaces = count === 1 ? "One space is" : `${count} spaces are`;
  const text = `${spaces} outside the picture. Move the projector further away.`;
  return h("p", { class: "problem", role: "status" }, count > 0 && text);
}

/** @param {Aligner} aligner @param {ProjectorView} projector */
function controls(aligner, projector) {
  const { handles, selected } = aligner.guides;
  const guide = (/** @type {Partial<Guides>} */ change) => {
    aligner.guides = { ...aligner.guides, ...change };
    changed(false);
  };
  const pickers = aligner.anchors.map(({ label }, n) => {
    const props = { "aria-label": `${n + 1}: ${label}`, "aria-pressed": n === selected };
    return h("button", { ...props, onclick: () => guide({ selected: n }) }, n + 1);
  });
  const arrows = Object.entries(DIRECTIONS).map(([name, direction]) =>
    h(
      "button",
      { "aria-label": name, "data-direction": name, onclick: () => nudge(direction) },
      icon("next"),
    ),
  );
  const steps = [COARSE_MILLIMETRES, FINE_MILLIMETRES].map((step) => {
    const onclick = () => {
      page.step = step;
      draw();
    };
    return h("button", { "aria-pressed": step === page.step, onclick }, `${step} mm`);
  });
  const startAgain = async () => {
    if (await confirmDialog("Start again?", "This board's alignment is lost.", "Start again"))
      aligner.startAgain();
  };
  return h(
    "section",
    { class: "aligner", "aria-label": "Aligning" },
    canvasSlot(),
    h(
      "div",
      { class: "stack" },
      h(
        "p",
        null,
        `Move cross ${selected + 1} onto`,
        h("b", { class: "anchor" }, aligner.anchors[selected].label),
      ),
      h("div", { class: "keys" }, pickers, steps[0], arrows, steps[1]),
      h(
        "div",
        { class: "row" },
        h("button", { onclick: () => aligner.reorder([1, 2, 3, 0]) }, "Turn"),
        h("button", { onclick: () => aligner.reorder([1, 0, 3, 2]) }, "Mirror"),
        h("button", { class: "primary", onclick: finish }, "Done"),
      ),
      outsideWarning(projector),
      h(
        "p",
        { class: "aside" },
        "First turn or mirror the light until its words read upright on the board. Then drag each handle, and finish with the arrows.",
      ),
      outerSpaces(aligner.board) &&
        checkbox("Aim at four spaces", "For a board that is not a rectangle.", handles === "spaces", (on) =>
          guide({ handles: on ? "spaces" : "corners" }),
        ),
      h("button", { onclick: startAgain }, "Start again"),
    ),
  );
}

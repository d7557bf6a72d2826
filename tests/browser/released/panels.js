// Written from the first release's panels manual alone. Keep its imports and names as they are.
import { GameBoard } from "../../board/board.js";
import { controls, optionButton } from "../../play/controls.js";
import { invitation, qrCode } from "../../play/invitation.js";
import { Refusal } from "../../shell/api.js";
import { attempt, confirmed, openDialog, tell } from "../../shell/dialogs.js";
import { edited, h, show, submitted, svg } from "../../shell/dom.js";
import { icon, iconButton } from "../../shell/icons.js";
import { badge, colour, findPawn, piece } from "../../shell/seats.js";

export function card(context) {
  const { view, place, catalogue, api, remember, redraw, answer } = context;
  const note = remember("note", { text: "" });
  const oninput = edited((text) => {
    note.text = text;
    redraw();
  });
  const claimed = view.prompts.find(({ key }) => key === "wave");
  const refuse = () =>
    api.get("/api/nowhere").catch((error) => tell(error instanceof Refusal ? "Refused" : "Broken"));
  const wave = async () => (await confirmed("Wave?", "They will see.", "Yes")) && answer(claimed, "wave");
  return h(
    "div",
    { class: "panel old-card", style: { "--accent": colour("red") } },
    h("p", null, `${place}, ${findPawn(view, "red").seat.name}, ${catalogue[0].id}, note: ${note.text}`),
    h("form", { onsubmit: submitted(({ note }) => tell(`Noted ${note}`)) }, h("input", { name: "note", oninput })),
    h("button", { onclick: refuse }, "Refuse"),
    iconButton("join", "Invite", () => attempt(invite(context))),
    claimed && h("button", { onclick: wave }, icon("tick"), "Wave"),
  );
}

async function invite({ api, view }) {
  const [join, layout] = await Promise.all([api.get("/api/join"), api.get("/api/board")]);
  const [body, board] = [h("div"), new GameBoard()];
  show(body, invitation(join), qrCode(join.qr, "Second code"));
  openDialog("Invite", body, board);
  board.style.height = "200px";
  board.tapped = (space) => tell(`Tapped ${space.id}`);
  board.load(layout);
  board.draw({ view });
  board.glow({ command: "#ff0000" });
}

export function secrets({ seat, mine }) {
  return h("p", null, `Seat ${seat} holds ${mine.ore}`);
}

export function score(_context, seat) {
  return h("span", { class: "old-score" }, badge(seat), seat.colour);
}

export function markers({ view, spaces }) {
  const { x, y } = spaces.get("command");
  return svg("g", { class: "old-marker", transform: `translate(${x} ${y})` }, piece(view.seats[0]));
}

export function prompt(context, prompt) {
  if (prompt.kind === "roll") return h("div", { class: "old-controls" }, controls(context, prompt));
  if (prompt.key !== "verdict") return null;
  return h(
    "div",
    { class: "old-controls" },
    prompt.options.map((option) => optionButton(context, prompt, option)),
  );
}

export function claims(_context, prompt) {
  return prompt.key === "wave";
}

export function spoken() {
  return "Words from the panel";
}

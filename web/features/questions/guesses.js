// A seated player's guess at another's question, and the reveal that everyone shares.
/** @import { Context } from "../../lib/types.js" */
/** @import { GuessesView, OpenGuessing, Poll, Reveal } from "../../types/questions.js" */
import { attempt, blockDoubleTap } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { badge } from "../../lib/seats.js";
import { cardFrame, illustration } from "../../table/card.js";

/** A poll's options, for a player or an onlooker. The first pick stands.
 * @param {Pick<Poll, "options">} poll @param {string | false} picked @param {(id: string) => unknown} pick */
export function guessButtons(poll, picked, pick) {
  const buttons = poll.options.map(({ id, label }) => {
    const onclick = () => {
      blockDoubleTap();
      if (!picked) pick(id);
    };
    const state = { "aria-pressed": picked === id, "aria-disabled": Boolean(picked) && picked !== id };
    const props = { key: id, class: "option", "data-guess": id, ...state, onclick };
    return h("button", props, h("span", { class: "words" }, label), picked === id && icon("lock"));
  });
  return h("div", { class: "options" }, buttons);
}

/** @param {Context} context */
export function guesses(context) {
  const { view } = context;
  const { open, reveal } = /** @type {GuessesView} */ (view.extensions.guesses);
  if (view.paused || view.winner !== null) return null;
  if (!open) return reveal && revealed(context, reveal);
  const own = open.seats.find((seat) =>
    view.role === "screen" ? !view.seats[seat].phone : seat === view.seat,
  );
  if (own !== undefined) return ownGuess(context, open, open.locked.includes(own));
  if (context.place !== "table" || !open.locked.length) return null;
  const locked = open.locked.map((seat) =>
    h("span", null, badge(view.seats[seat]), h("bdi", null, view.seats[seat].name)),
  );
  return h("p", { key: "locked", class: "guessed extra" }, icon("lock"), "Guesses in:", locked);
}

/** @param {Context} context @param {OpenGuessing} open @param {boolean} locked */
function ownGuess({ api, view, remember, redraw }, { poll }, locked) {
  const own = remember("guess", { poll: "", option: "", asked: "" });
  /** @param {Promise<{poll: string, option: string}>} request */
  const note = async (request) => {
    Object.assign(own, await request);
    redraw();
  };
  const picked = own.poll === poll.id && own.option;
  // No view holds a pick, so after a reload it has to be asked for.
  if (locked && !picked && own.asked !== poll.id) {
    own.asked = poll.id;
    attempt(note(api.get("/api/guess")), [0]);
  }
  const name = h("bdi", null, view.seats[view.waiting[0]?.seat ?? view.turn].name);
  return h(
    "section",
    { key: "guessing", class: "guessing" },
    cardFrame(
      { key: poll.id, picture: illustration(poll.illustration) },
      h(
        "div",
        { class: "asking" },
        h(
          "p",
          { class: "eyebrow", role: "status" },
          picked ? ["Locked in. Now for ", name, "…"] : [name, "'s question. Your guess?"],
        ),
        h("h2", { class: "long" }, poll.text),
      ),
    ),
    guessButtons(poll, picked, (option) => attempt(note(api.post("/api/guess", { poll: poll.id, option })))),
  );
}

/** @param {Context} context @param {Reveal} reveal */
function revealed({ view }, { version, guesses }) {
  const rows = guesses.map(({ seat, label, right, score }) =>
    h(
      "span",
      { class: right ? "right" : "wrong" },
      badge(view.seats[seat]),
      h("bdi", { class: "unseen" }, view.seats[seat].name, right ? " was right: " : " was wrong: "),
      icon(right ? "tick" : "close"),
      h("b", null, label),
      h("small", null, `${score[0]}/${score[1]}`),
    ),
  );
  return h("p", { key: `reveal ${version}`, class: "guessed", role: "status" }, "Guesses:", rows);
}

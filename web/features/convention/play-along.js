// Answering along with the players, for a score of one's own.
/** @import { Context } from "../../lib/types.js" */
/** @import { Poll } from "../../types/convention.js" */
import { ApiError } from "../../lib/api.js";
import { attempt } from "../../lib/dialogs.js";
import { h, onEdit, onSubmit } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { readStored, writeStored } from "../../lib/storage.js";
import { guessButtons } from "../questions/guesses.js";
import { conventionView } from "./widgets.js";

/** As the server last told it. The outcome of `poll` is added here, so a verdict costs the table no requests. */
const onlooker = { name: "", right: 0, asked: 0, poll: "", option: "", known: false };
/** The name that is being typed. It is null until the field has been touched. */
const nickname = { draft: /** @type {string | null} */ (null) };

/** @param {Context} context @param {string} path @param {object} body */
async function postAsOnlooker({ api, redraw }, path, body) {
  const { token, ...standing } = await api.post(`/api/convention/${path}`, {
    ...body,
    token: readStored("onlooker") ?? "",
  });
  writeStored("onlooker", token);
  Object.assign(onlooker, standing, { known: true });
  redraw();
}

/** @param {Context} context @param {Poll} poll @param {string} option */
async function sendGuess(context, poll, option) {
  const send = () => postAsOnlooker(context, "crowd/answer", { poll: poll.id, option });
  if (!readStored("onlooker")) await postAsOnlooker(context, "crowd", {});
  await send().catch(async (error) => {
    if (!(error instanceof ApiError && error.status === 403)) throw error;
    await postAsOnlooker(context, "crowd", {});
    await send();
  });
}

/** @param {Context} context */
export function playAlong(context) {
  const { poll, solved } = conventionView(context);
  const naming = nickname.draft !== null && !onlooker.name;
  if (!poll && !solved && !naming) return null;
  if (!onlooker.known && readStored("onlooker")) {
    onlooker.known = true;
    attempt(postAsOnlooker(context, "crowd", {}), [0, 403, 429]);
  }
  const last = context.remember("play-along", { verdict: "" });
  if (solved && onlooker.option && onlooker.poll === solved.poll.id) {
    const right = onlooker.option === solved.option;
    Object.assign(onlooker, { right: onlooker.right + Number(right), asked: onlooker.asked + 1, option: "" });
    last.verdict = right ? "You were right!" : "Not this time.";
  }
  if (poll) last.verdict = "";
  const score = onlooker.asked > 0 && `Your score: ${onlooker.right} of ${onlooker.asked}.`;
  return h(
    "section",
    { key: "play-along", class: `play-along panel stack${poll ? " open" : ""}` },
    h("h2", { class: "eyebrow" }, "Play along"),
    poll && question(context, poll),
    h(
      "p",
      { role: "status" },
      last.verdict && [h("b", null, last.verdict), " "],
      score || (!poll && "Answer the next question here, for a score of your own."),
    ),
    (naming || (!poll && onlooker.right > 0 && !onlooker.name)) && nicknameForm(context),
  );
}

/** @param {Context} context @param {Poll} poll */
function question(context, poll) {
  const picked = onlooker.poll === poll.id && onlooker.option;
  const pick = (/** @type {string} */ id) => attempt(sendGuess(context, poll, id));
  return [h("p", { class: "lead" }, poll.text), guessButtons(poll, picked, pick)];
}

/** @param {Context} context */
function nicknameForm(context) {
  const onsubmit = onSubmit((fields) => attempt(postAsOnlooker(context, "crowd", { name: fields.nickname })));
  const keep = onEdit((draft) => Object.assign(nickname, { draft }));
  const props = {
    name: "nickname",
    required: true,
    maxlength: 16,
    autocomplete: "nickname",
    onfocus: keep,
    oninput: keep,
  };
  const label = "Name for the crowd's list";
  return h(
    "form",
    { class: "inline", onsubmit },
    h("input", {
      ...props,
      "aria-label": label,
      placeholder: label,
      value: nickname.draft ?? context.view.me?.name,
    }),
    h("button", null, "List me"),
  );
}

/** How the crowd answered the last question. @param {Context} context */
export function voteSummary(context) {
  const { poll, solved } = conventionView(context);
  const total = Object.values(solved?.votes ?? {}).reduce((sum, count) => sum + count, 0);
  if (poll || !solved || !total) return null;
  const words = `${solved.votes[solved.option]} of ${total} in the crowd got that right.`;
  return h("p", { class: "notice" }, icon("tick"), words);
}

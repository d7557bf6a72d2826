// The time that is left for a question.
/** @import { Context } from "../../lib/types.js" */
/** @import { TimerView } from "../../types/questions.js" */
import { h } from "../../lib/dom.js";

const HURRY_SECONDS = 5;

/** @param {Context} context */
export function timer({ view }) {
  const { seconds, left, running } = /** @type {TimerView} */ (view.extensions.timer);
  // The bar glides to where it will be at the next second.
  const style = { "--left": Math.max(0, left - Number(running)) / seconds };
  const look = left <= HURRY_SECONDS ? "question-timer hurry" : "question-timer";
  return h(
    "div",
    { class: look, role: "timer", "aria-label": "Time left", style },
    h("i"),
    h("b", null, `${left} s`),
  );
}

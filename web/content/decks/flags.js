/** @import { Api } from "../../lib/api.js" */
import { section } from "../../host/frame.js";
import { attempt } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";

/** @typedef {{id: string, text: string, retired: boolean, deck?: string, subject?: string, answer?: string}} Flag */

/** The questions that players have disputed, for the host to retire or dismiss.
 * @param {Api} api @param {Flag[]} flags @param {() => unknown} refresh */
export function flaggedQuestions(api, flags, refresh) {
  /** @param {Flag} flag */
  const row = ({ id, text, retired, deck, subject, answer }) => {
    const path = `/api/flags/${encodeURIComponent(id)}`;
    return h(
      "li",
      { key: id },
      h(
        "span",
        null,
        deck && h("small", null, subject && subject !== deck ? `${deck} · ${subject}` : deck),
        text,
        deck &&
          h("small", null, answer ? `Answer: ${answer}` : "The answer is hidden while it is being asked."),
      ),
      h(
        "div",
        { class: "row" },
        h(
          "button",
          { onclick: () => attempt(api.put(path, { retired: !retired }).then(refresh)) },
          retired ? "Bring back" : "Retire",
        ),
        !retired && h("button", { onclick: () => attempt(api.delete(path).then(refresh)) }, "Dismiss"),
      ),
    );
  };
  const waiting = flags.filter(({ retired }) => !retired);
  const retired = flags.filter(({ retired }) => retired);
  return section(
    "Flagged questions",
    waiting.length
      ? h("ul", { class: "list" }, waiting.map(row))
      : h("p", { class: "aside" }, "None. Questions that players dispute appear here."),
    retired.length > 0 &&
      h(
        "details",
        { key: "retired" },
        h("summary", null, `Retired, and no longer asked (${retired.length})`),
        h("ul", { class: "list" }, retired.map(row)),
      ),
  );
}

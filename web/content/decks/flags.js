/** @import { Api } from "../../lib/api.js" */
import { section } from "../../host/frame.js";
import { attempt } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";

/** @typedef {{id: string, text: string, retired: boolean}} Flag */

/** The questions that players have disputed, for the host to retire or dismiss.
 * @param {Api} api @param {Flag[]} flags @param {() => unknown} refresh */
export function flaggedQuestions(api, flags, refresh) {
  const rows = flags.map(({ id, text, retired }) => {
    const path = `/api/flags/${encodeURIComponent(id)}`;
    return h(
      "li",
      { key: id },
      h("span", null, text, retired && h("small", null, "Retired: left out from the next game on.")),
      h(
        "button",
        { onclick: () => attempt(api.put(path, { retired: !retired }).then(refresh)) },
        retired ? "Bring back" : "Retire",
      ),
      h("button", { onclick: () => attempt(api.delete(path).then(refresh)) }, "Dismiss"),
    );
  });
  return section(
    "Flagged questions",
    rows.length
      ? h("ul", { class: "list" }, rows)
      : h("p", { class: "aside" }, "None. Questions that players dispute appear here."),
  );
}

// The host's list of each name's record.
/** @import { Api } from "../../lib/api.js" */
/** @import { NameRecord } from "../../types/ending.js" */
import { section } from "../../host/frame.js";
import { attempt, confirmDialog } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";
import { pluralize } from "../../lib/text.js";

/** @param {Api} api @param {NameRecord[]} records @param {() => Promise<unknown>} refresh */
export function recordList(api, records, refresh) {
  /** @param {string} name */
  const remove = async (name) => {
    const detail = `${name} goes from this list for good, and from the recaps of finished games.`;
    if (await confirmDialog("Remove this name?", detail, "Remove"))
      await attempt(api.post("/api/records/remove-name", { name }).then(refresh));
  };
  const rows = records.map(({ name, played, won }) =>
    h(
      "li",
      { key: name },
      h(
        "span",
        null,
        h("b", null, h("bdi", null, name)),
        h("small", null, `${pluralize(won, "win")} in ${pluralize(played, "game")}`),
      ),
      h("button", { class: "danger", "aria-label": `Remove ${name}`, onclick: () => remove(name) }, "Remove"),
    ),
  );
  return rows.length > 0 && section("Players' records", h("ul", { class: "list long" }, rows));
}

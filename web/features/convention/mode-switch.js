/** @import { Api } from "../../lib/api.js" */
/** @import { View } from "../../lib/types.js" */
import { section } from "../../host/frame.js";
import { attempt, blockDoubleTap, confirmDialog } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";

const ON = "The table runs itself: visitors join a waiting list, and games follow one another all day.";
const OFF = "The host starts each game. The settings, the waiting list and the day's results are kept.";
const FIXED = "The --convention flag keeps it on. To turn it off, start the companion without that flag.";

/** @param {Api} api @param {View} view @param {boolean} fixed by the command line */
export function modeSwitch(api, view, fixed) {
  const on = Boolean(view.extensions.convention);
  const verb = on ? "Turn it off" : "Turn it on";
  const question = `Turn convention mode ${on ? "off" : "on"}?`;
  const inPlay = view.game && view.winner === null;
  const detail = on ? OFF : "The game on the table makes way for a demonstration. You can resume it later.";
  const onclick = async () => {
    if ((on || inPlay) && !(await confirmDialog(question, detail, verb))) return;
    blockDoubleTap();
    await attempt(api.put("/api/mode", { convention: !on }));
  };
  return section(
    on ? "Convention mode is on" : "Convention mode is off",
    h("p", { class: "aside" }, on ? ON : `Turn it on for a table that nobody need mind. ${ON}`),
    fixed ? h("p", { class: "aside" }, FIXED) : h("button", { class: on ? "" : "primary", onclick }, verb),
  );
}

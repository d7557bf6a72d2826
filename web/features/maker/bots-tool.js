// Bots play the game as it stands, and their report is shown on the board.
/** @import { GameEditor } from "./editor.js" */
/** @import { Tool } from "./types.js" */
import { withProgressDialog } from "../../content/boards/progress.js";
import { button, numberField } from "../../content/boards/widgets.js";
import { h, svg } from "../../lib/dom.js";
import { hint, pairs } from "./fields.js";
import { radiusOf } from "./picture.js";
import { sendFiles } from "./requests.js";

/** @type {Tool} */
export const BOTS = {
  glyph: "M5 8h14v11H5ZM12 8V4M9 12v2M15 12v2M2 12v3M22 12v3",
  panel(editor) {
    const { draft, files } = editor;
    if (!files.game.goal)
      return hint("In free play, bots cannot tell who has won, so they have nothing to report.");
    const { min = 1, max = 8 } = files.game.players;
    const players = Math.min(max, Math.max(min, editor.botCount));
    const play = async () => {
      const request = sendFiles(draft, "report", { players });
      const report = await withProgressDialog("Bots are playing", request);
      if (report) editor.set({ trial: { of: JSON.stringify(files), report } });
    };
    const report = currentReport(editor);
    return [
      report
        ? h(
            "div",
            { class: "report stack", role: "region", "aria-label": "The bots' report" },
            report.sentences.map((sentence) => h("p", null, sentence)),
            hint(
              "Every player's turns are counted. The brighter a space, the more often pawns landed on it.",
            ),
          )
        : hint(
            "Bots play up to 1,000 games, to find how long it takes and whether it is fair. That can take a minute.",
          ),
      pairs(
        numberField("Players", players, [min, max], (botCount) => editor.set({ botCount })),
        button("Let bots play", play, { class: "primary" }),
      ),
    ];
  },
  overlay(editor) {
    const landings = currentReport(editor)?.landings;
    if (!landings) return null;
    const { width, height, spaces } = editor.sheet;
    const [most, r] = [Math.max(...Object.values(landings)), radiusOf(editor.sheet) * 1.3];
    return [
      svg("rect", { class: "dusk", width, height }),
      spaces
        .filter(({ id }) => landings[id] > 0)
        .map(({ id, x, y }) =>
          svg("circle", { class: "busy", cx: x, cy: y, r, opacity: 0.9 * (landings[id] / most) ** 2 }),
        ),
    ];
  },
};

/** A report is of the game as it was, so an edit puts it away. @param {GameEditor} editor */
function currentReport({ trial, files }) {
  return trial?.of === JSON.stringify(files) ? trial.report : null;
}

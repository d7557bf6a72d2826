/** @import { Unchecked } from "../../lib/types.js" */
/** @import { Draft } from "../../content/boards/draft.js" */
/** @import { Files } from "./types.js" */

/** @type {Promise<unknown>} */
let latest = Promise.resolve();

/** Requests go one at a time, as the table would refuse a save while it checks a large game.
 * @param {Draft<Files>} draft @param {"check" | "report" | "save"} job @returns {Promise<Unchecked>} */
export function sendFiles(draft, job, more = {}) {
  const reply = latest.then(() => {
    const { game, board, cards, art } = draft.values;
    return draft.api.post(`/api/upload/data-games/${job}`, { files: { game, board, cards, art }, ...more });
  });
  latest = reply.catch(() => {});
  return reply;
}

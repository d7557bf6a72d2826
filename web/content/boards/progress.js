/** @import { Unchecked } from "../../lib/types.js" */
import { ApiError } from "../../lib/api.js";
import { openDialog } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";

const MAX_UPLOAD_BYTES = 32 * 1024 * 1024;

/** The reply, or null once its error is on the screen.
 * @param {string} title @param {Promise<Unchecked>} request */
export async function withProgressDialog(title, request) {
  const dialog = h("dialog", { "aria-label": title, oncancel: () => false });
  dialog.append(
    h("div", { class: "stack" }, h("h2", null, `${title}…`), h("progress", { "aria-label": title })),
  );
  document.body.append(dialog);
  dialog.showModal();
  try {
    return (await request) ?? {};
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    showError(error.message);
    return null;
  } finally {
    dialog.close();
    dialog.remove();
  }
}

/** Says so at once, which spares the wait for the server to. @param {File} file */
export function rejectIfTooLarge(file) {
  if (file.size > MAX_UPLOAD_BYTES)
    showError(`${file.name} is larger than the limit of 32 MB. Pick a smaller file.`);
  return file.size > MAX_UPLOAD_BYTES;
}

/** @param {string} reason */
function showError(reason) {
  openDialog("That did not work", ...reason.split("\n").map((line) => h("p", null, line)));
}

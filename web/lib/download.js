import { toast } from "./dialogs.js";
import { h } from "./dom.js";

// Chrome holds back any download from a page on plain HTTP until the person allows it.
const KEEP = "If your browser warns that it is not secure, choose Keep.";

/** Hand a file to the browser. A page cannot learn whether it was then saved, so none may say that it was.
 * @param {Blob} blob @param {string} name */
export function downloadFile(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  toast(`Downloading ${name}. ${isSecureContext ? "" : KEEP}`.trim());
}

// A card's QR code or NFC sticker opens this page with #card=CODE. Loading it changes nothing: the POST does.
/** @import { Api } from "../../lib/api.js" */
import { ApiError } from "../../lib/api.js";
import { openDialog } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";

const NOT_PLAYED = "The card was not played";

/** @param {Api} api */
export function followCardLinks(api) {
  const follow = () => {
    const code = new URLSearchParams(location.hash.slice(1)).get("card");
    // A browser may load a link ahead of time, unseen.
    if (!code || document.hidden) return;
    // Neither a reload nor the back button may play it again.
    history.replaceState(null, "", location.pathname + location.search);
    playCard(api, code);
  };
  follow();
  addEventListener("hashchange", follow);
  document.addEventListener("visibilitychange", follow);
}

/** @param {Api} api @param {string} code */
async function playCard(api, code) {
  /** @type {HTMLDialogElement | null} */ (document.querySelector("#card-refused"))?.close();
  try {
    await api.post("/api/scan", { code });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const seatless = error.status === 401 || error.status === 403;
    const close = h("button", { class: "primary", onclick: () => dialog.close() }, "OK");
    const dialog = openDialog(
      NOT_PLAYED,
      seatless ? noSeatMessage(code) : h("p", null, error.message),
      close,
    );
    dialog.id = "card-refused";
  }
}

/** Camera apps may open a link in a browser other than the one that joined. @param {string} code */
function noSeatMessage(code) {
  return [
    h("p", null, "This browser has no seat at the table."),
    h(
      "p",
      null,
      "If you are playing, go back to the page where you joined. Photograph the card there, or type its code: ",
      h("b", null, code.slice(0, 8).replace(/^..../, "$&-")),
    ),
  ];
}

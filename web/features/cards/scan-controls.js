// The controls of a prompt that asks for a real card.
/** @import { Context, Prompt } from "../../lib/types.js" */
/** @import { ScannerView } from "../../types/cards.js" */
import { ApiError } from "../../lib/api.js";
import { blockDoubleTap } from "../../lib/dialogs.js";
import { h, onEdit, onSubmit } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { photoButton } from "../../lib/photo-button.js";

/** @param {Context} context @param {Prompt} prompt */
export function controls(context, prompt) {
  if (!prompt.deck || prompt.kind !== "text") return null;
  const { api, place, redraw } = context;
  const state = context.remember(`${prompt.id} scan`, { code: "", problem: "", busy: "" });

  /** @param {string} busy @param {() => Promise<unknown>} request */
  const send = async (busy, request) => {
    if (state.busy) return;
    Object.assign(state, { busy, problem: "" });
    redraw();
    try {
      await request();
      state.code = "";
      blockDoubleTap();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      state.problem = error.message;
    } finally {
      state.busy = "";
      redraw();
    }
  };
  const upload = `/api/upload/scan?${new URLSearchParams({ prompt: prompt.id })}`;
  const onsubmit = onSubmit(({ code }) =>
    send("Checking…", () => api.post("/api/scan", { code, prompt: prompt.id })),
  );
  const field = h("input", {
    name: "code",
    "aria-label": "The code on the card",
    placeholder: place === "phone" ? "Or type its code" : "Or type the code on it",
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "send",
    value: state.code,
    oninput: onEdit((code) => Object.assign(state, { code })),
  });
  return h(
    "div",
    { class: "scan stack" },
    place === "phone" &&
      photoButton("Photograph the card", "primary", (photo) =>
        send("Reading the photo…", () => api.post(upload, photo)),
      ),
    h("form", { class: "inline", onsubmit }, field, h("button", { "data-send": true }, "Send")),
    h("p", { key: "busy", class: "aside", role: "status" }, state.busy),
    h("p", { class: "problem", role: "alert" }, state.problem),
    readerControl(context, prompt, () =>
      send("…", () => api.post("/api/scan/reader", { prompt: prompt.id })),
    ),
    place === "phone" &&
      h("p", { key: "app", class: "aside" }, "Your phone's camera app reads the QR code too."),
  );
}

/** @param {Context} context @param {Prompt} prompt @param {() => unknown} claim */
function readerControl({ view }, prompt, claim) {
  const { reader: tagged, shared, claimant } = /** @type {ScannerView} */ (view.extensions.cards);
  if (!tagged) return null;
  if (!shared || claimant === prompt.seat) {
    const words = shared
      ? "The table's reader is yours: tap your card on it."
      : "Or tap it on the table's reader.";
    return h("p", { class: "scan-reader" }, icon("info"), words);
  }
  const holder = claimant !== null && ` (${view.seats[claimant].name} has it now)`;
  return h("button", { key: "claim", type: "button", onclick: claim }, "Use the table's reader", holder);
}

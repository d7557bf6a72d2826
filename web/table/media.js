// A card's picture and sound. The table serves them only while they are in the caller's view.
import { openDialog, toast } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { prefers } from "../lib/preferences.js";

/** The table screen plays a sound by itself, so that several phones do not play it out of step.
 * @param {{place: string}} context @param {{picture?: string, sound?: string, address?: string}} card */
export function cardMedia({ place }, { picture, sound, address = picture && `/api/media/${picture}` }) {
  if (!address && !sound) return null;
  const autoplay = place !== "phone" && prefers("sound");
  const oncanplay = autoplay && playOnce;
  const image = () => h("img", { src: address, alt: "The card's picture" });
  const enlarge = () => openDialog("Picture", h("div", { class: "enlarged" }, image()));
  return h(
    "div",
    { key: `${address} ${sound}`, class: "card-media" },
    address && h("button", { class: "picture", title: "Enlarge", onclick: enlarge }, image()),
    sound &&
      h(
        "button",
        { onclick: replay },
        "Play the sound",
        h("audio", { src: `/api/media/${sound}`, preload: autoplay ? "auto" : "none", oncanplay }),
      ),
  );
}

/** An `img` sends no token, so the picture of a card in the hand is fetched first. Empty until it has come.
 * @param {Pick<import("../lib/types.js").Context, "api" | "remember" | "redraw">} context @param {string} picture */
export function privateAddress({ api, remember, redraw }, picture) {
  const memo = remember(`picture ${picture}`, { asked: false, address: "" });
  if (!memo.asked) {
    memo.asked = true;
    const keep = (/** @type {Blob} */ blob) => {
      memo.address = URL.createObjectURL(blob);
      redraw();
    };
    // The card's words are still there if it fails.
    api
      .send("GET", `/api/media/${picture}`)
      .then((reply) => reply.blob().then(keep))
      .catch(() => null);
  }
  return memo.address;
}

/** Not `autoplay`, because each redraw makes an element that is then thrown away. @param {Event} event */
function playOnce(event) {
  const audio = /** @type {HTMLAudioElement} */ (event.currentTarget);
  // A browser that nobody has touched yet refuses, and the button is still there.
  if (audio.isConnected && !audio.played.length) audio.play().catch(() => null);
}

/** @param {Event} event */
function replay(event) {
  const audio = /** @type {HTMLAudioElement} */ (
    /** @type {Element} */ (event.currentTarget).querySelector("audio")
  );
  audio.currentTime = 0;
  audio.play().catch((error) => error.name === "AbortError" || toast("This browser cannot play that sound."));
}

// A card's picture and sound. The table serves them only while they are in the public view.
import { openDialog, toast } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { prefers } from "../lib/preferences.js";

/** The table screen plays a sound by itself, so that several phones do not play it out of step.
 * @param {{place: string}} context @param {{picture?: string, sound?: string}} card */
export function cardMedia({ place }, { picture, sound }) {
  if (!picture && !sound) return null;
  const autoplay = place !== "phone" && prefers("sound");
  const oncanplay = autoplay && playOnce;
  const image = () => h("img", { src: `/api/media/${picture}`, alt: "The card's picture" });
  const enlarge = () => openDialog("Picture", h("div", { class: "enlarged" }, image()));
  return h(
    "div",
    { key: `${picture} ${sound}`, class: "card-media" },
    picture && h("button", { class: "picture", title: "Enlarge", onclick: enlarge }, image()),
    sound &&
      h(
        "button",
        { onclick: replay },
        "Play the sound",
        h("audio", { src: `/api/media/${sound}`, preload: autoplay ? "auto" : "none", oncanplay }),
      ),
  );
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

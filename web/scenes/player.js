/** @import { Api } from "../lib/api.js" */
/** @import { View } from "../lib/types.js" */
/** @import { ScenesView, SceneView } from "../types/scenes.js" */
import { blockDoubleTap } from "../lib/dialogs.js";
import { addStylesheet, h } from "../lib/dom.js";
import { FrameRequest } from "../lib/frames.js";
import { setDefaultPreferences } from "../lib/preferences.js";
import { Narrator } from "./narrator.js";
import { overlay } from "./overlay.js";
import { Speaker } from "./speaker.js";

const BUZZ_MS = [200, 100, 200, 100, 400];
const PLAYERS = ["screen", "seat"];

/** Plays the scenes in a page's views: the picture, the sound, the narrator and the phone's buzz. */
export class ScenePlayer {
  speaker;
  narrator = new Narrator();
  #place;
  #api;
  #role = "";
  /** Undefined until the first view, whose scene began before the page did. @type {string | null | undefined} */
  #seenId;
  /** @type {SceneView | null} */
  #playing = null;
  /** @type {HTMLElement | null} */
  #picture = null;
  #layer = document.getElementById("scene") ?? h("div", { id: "scene" });
  #edge = h("div", { class: "scene-suspense", hidden: true });
  #timer = 0;
  #frame = new FrameRequest();
  /** Another buzz would cut the scene's short. */
  isBuzzing = false;

  /** @param {"phone" | "table"} place @param {Api} api */
  constructor(place, api) {
    this.#place = place;
    this.#api = api;
    this.speaker = new Speaker(api);
    addStylesheet("/static/scenes/scenes.css");
    document.body.append(this.#layer);
    this.#layer.append(this.#edge);
    addEventListener("click", (event) => this.#skip(event), { capture: true });
    addEventListener("keydown", (event) => this.#skip(event), { capture: true });
  }

  /** Whether the scene that is playing brings its own sound. */
  get hasSound() {
    return Boolean(this.#playing?.sound);
  }

  /** @param {View} view @param {boolean} idle the game is only a demonstration, so it stays on the lights */
  follow(view, idle) {
    const scenes = view.extensions.scenes;
    if (!scenes) return;
    this.#role = view.role;
    // The table screen is the one speaker, unless somebody turns their own device's on.
    const speaks = view.role === "screen";
    setDefaultPreferences({
      sound: speaks && scenes.mode !== "quiet",
      speech: speaks && scenes.mode === "cinematic",
    });
    this.narrator.prepare();
    this.speaker.loadOwnSounds(PLAYERS.includes(view.role) ? scenes.own_sounds : []);
    const suspense = idle ? null : scenes.suspense;
    this.#edge.hidden = !suspense;
    this.#edge.style.setProperty("--colour", suspense?.colour ?? "");
    this.speaker.keepPulse(Boolean(suspense));
    const id = scenes.scene?.id ?? null;
    if (id === this.#seenId) return;
    this.#end();
    if (scenes.scene && this.#seenId !== undefined && !idle && !document.hidden)
      this.#start(scenes.scene, scenes.mode, view.seat);
    this.#seenId = id;
  }

  /** @param {SceneView} scene @param {ScenesView["mode"]} mode @param {number | null} seat */
  #start(scene, mode, seat) {
    this.#playing = scene;
    const mine = this.#place === "phone" && seat !== null && scene.buzz.includes(seat);
    this.isBuzzing = mine;
    if (mine && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
    this.speaker.play(scene.sound);
    this.narrator.announce(scene.say);
    // The page ends it too, so that a lost connection cannot leave the screen covered.
    this.#timer = setTimeout(() => this.#end(), scene.seconds * 1000);
    if (scene.size === "small") return;
    const large = scene.size === "large" || mode === "cinematic";
    if (large && (this.#place === "table" || mine)) this.#show(scene, "full");
    // Play goes on under a banner, so the next step is painted first.
    else this.#frame.afterNext(() => this.#show(scene, "banner"));
  }

  /** @param {SceneView} scene @param {"full" | "banner"} shape */
  #show(scene, shape) {
    this.#picture = overlay(scene, shape);
    this.#layer.append(this.#picture);
  }

  /** @param {Event} event */
  #skip(event) {
    const scene = this.#playing;
    if (!scene) return;
    // Nobody can see the buttons under a full screen, so this touch or key must not press one.
    if (this.#picture?.matches(".scene-full")) {
      event.stopPropagation();
      if (event instanceof KeyboardEvent && ["Enter", " "].includes(event.key)) event.preventDefault();
      blockDoubleTap();
    }
    this.#end();
    this.speaker.fadeOut();
    // If the table does not hear of it, the scene ends there by itself in a few seconds.
    if (PLAYERS.includes(this.#role)) this.#api.post("/api/scenes/skip", { id: scene.id }).catch(() => {});
  }

  #end() {
    clearTimeout(this.#timer);
    this.#frame.cancel();
    this.#picture?.remove();
    this.#playing = this.#picture = null;
    this.isBuzzing = false;
  }
}

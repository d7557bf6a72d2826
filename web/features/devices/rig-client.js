/** @import { Api } from "../../lib/api.js" */
/** @import { Live } from "../doctor/types.js" */
/** @import { RigView } from "./types.js" */
import { attempt, blockDoubleTap } from "../../lib/dialogs.js";

/** The rig and its devices' health as they were last fetched, and the way to change the rig. */
export class RigClient {
  /** @type {RigView | null} */
  rig = null;
  /** @type {Live | null} */
  live = null;
  busy = false;
  #changes = 0;

  /** @param {Api} api @param {() => void} redraw */
  constructor(api, redraw) {
    this.api = api;
    this.redraw = redraw;
  }

  async refresh() {
    const changes = this.#changes;
    const [rig, live] = await Promise.all([this.api.get("/api/rig"), this.api.get("/api/doctor")]);
    // A reply from before the latest change would undo it on the screen.
    if (this.busy || changes !== this.#changes) return;
    [this.rig, this.live] = [rig, live];
    this.redraw();
  }

  /** Whether it went through. @param {string} method @param {string} path @param {unknown} [body] */
  async change(method, path, body) {
    if (this.busy) return false;
    this.busy = true;
    this.redraw();
    const worked = await attempt(
      this.api.json(method, `/api/rig${path}`, body).then((rig) => {
        this.rig = rig;
      }),
    );
    this.busy = false;
    this.#changes += 1;
    blockDoubleTap();
    this.redraw();
    return worked;
  }
}

/** @param {string} name */
export function devicePath(name) {
  return `/devices/${encodeURIComponent(name)}`;
}

/** At most one waiting request for an animation frame. A new one replaces it. */
export class FrameRequest {
  #id = 0;

  /** @param {() => void} draw */
  next(draw) {
    this.cancel();
    this.#id = requestAnimationFrame(draw);
  }

  /** Lets one frame be painted first. @param {() => void} draw */
  afterNext(draw) {
    this.next(() => this.next(draw));
  }

  cancel() {
    cancelAnimationFrame(this.#id);
  }
}

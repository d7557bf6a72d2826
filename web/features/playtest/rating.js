// A phone's one line that asks for a rating. A star is saved at a tap, and a comment is only offered.
/** @import { Api } from "../../lib/api.js" */
/** @import { OwnRating } from "../../types/playtest.js" */
import { ApiError } from "../../lib/api.js";
import { attempt, openDialog, toast } from "../../lib/dialogs.js";
import { h, onSubmit } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { pluralize } from "../../lib/text.js";

const STARS = [1, 2, 3, 4, 5];
const MAX_COMMENT_LENGTH = 500;

export class RatingLine {
  /** Each change waits for the one before, so the last tap is the one that stands. @type {Promise<unknown>} */
  #sending = Promise.resolve();

  /** For the last game that this phone finished, or null. It throws if asking again could help.
   * @param {Api} api @param {() => void} redraw */
  static async load(api, redraw) {
    try {
      const own = await api.get("/api/rating");
      return own.sitting === null ? null : new RatingLine(api, own, redraw);
    } catch (error) {
      if (!(error instanceof ApiError) || [0, 429].includes(error.status)) throw error;
      return null;
    }
  }

  /** @param {Api} api @param {OwnRating} own @param {() => void} redraw */
  constructor(api, own, redraw) {
    this.api = api;
    this.own = own;
    this.redraw = redraw;
  }

  draw() {
    const { stars, comment } = this.own;
    const buttons = STARS.map((count) =>
      h(
        "button",
        {
          key: count,
          class: count <= stars ? "star given" : "star",
          "aria-label": pluralize(count, "star"),
          "aria-pressed": count === stars,
          onclick: () => this.#send({ stars: count }),
        },
        icon("star"),
      ),
    );
    return h(
      "div",
      { key: "rating", class: "rating", role: "group", "aria-label": "Rate the game" },
      buttons,
      stars
        ? h(
            "button",
            { key: "words", onclick: () => this.#write() },
            comment ? "Edit comment" : "Add a comment",
          )
        : h("span", null, "Rate the game"),
    );
  }

  /** @param {Partial<OwnRating>} change */
  #send(change) {
    const send = async () => {
      const request = this.api.put("/api/rating", { ...this.own, ...change });
      if (!(await attempt(request))) return false;
      this.own = await request;
      this.redraw();
      return true;
    };
    this.#sending = this.#sending.then(send);
    return this.#sending;
  }

  /** A dialog outlasts the ending, so the next game cannot take the words away. */
  #write() {
    const onsubmit = onSubmit(async ({ comment }) => {
      if (!(await this.#send({ comment }))) return;
      dialog.close();
      toast("Thank you.");
    });
    const box = h("textarea", {
      name: "comment",
      rows: 4,
      maxlength: MAX_COMMENT_LENGTH,
      value: this.own.comment,
    });
    const dialog = openDialog(
      "Your comment",
      h(
        "form",
        { class: "stack", onsubmit },
        h("label", null, "What was good, and what was not?", box),
        h(
          "p",
          { class: "aside" },
          `Only the host reads it, with your name. Up to ${MAX_COMMENT_LENGTH} characters.`,
        ),
        h("button", { class: "primary" }, "Send"),
      ),
    );
    box.focus();
  }
}

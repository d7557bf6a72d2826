// Uploading a photo, and marking the corners by which the server flattens it.
/** @import { Point } from "../../lib/types.js" */
/** @import { PhotoCorners, Sheet, SheetEditor } from "./types.js" */
import { attempt, toast } from "../../lib/dialogs.js";
import { h, svg } from "../../lib/dom.js";
import { Canvas, canvasSlot, dragHandle, handle } from "./canvas.js";
import { resize } from "./edits.js";
import { widthOverHeight } from "./perspective.js";
import { rejectIfTooLarge, withProgressDialog } from "./progress.js";
import { polygon } from "./sheet-svg.js";
import { button } from "./widgets.js";

const INSET = 0.12;

/** With `guessShape`, the sheet's size follows the corners until the owner types one.
 * @param {SheetEditor} editor @param {File} file */
export async function choosePhoto(editor, file, guessShape = false) {
  if (rejectIfTooLarge(file)) return;
  const { draft, sheet } = editor;
  const reply = await withProgressDialog("Sending the photo", draft.api.post("/api/upload/snapshots", file));
  if (!reply) return;
  const inset = (/** @type {number} */ share) => INSET + share * (1 - 2 * INSET);
  const usual = sheetCorners(sheet).map(({ x, y }) => ({ x: inset(x), y: inset(y) }));
  const found = usual.length === 4 && reply.corners?.map((/** @type {number[]} */ [x, y]) => ({ x, y }));
  const corners = found || usual;
  draft.editorState.straightening = { snapshot: reply.snapshot, corners };
  if (guessShape) draft.editorState.straightening.guess = [sheet.width, sheet.height];
  draft.commit();
}

export class Straightener {
  canvas = new Canvas();
  #picture = new Image();
  /** In the picture's pixels. @type {Point[]} */
  #corners = [];

  /** @param {SheetEditor} editor @param {PhotoCorners} shot */
  constructor(editor, shot) {
    this.editor = editor;
    this.shot = shot;
    attempt(this.#load()).then((loaded) => loaded || this.#close());
  }

  /** @param {import("../../lib/types.js").Child} sizeFields */
  view(sizeFields) {
    const hint =
      this.shot.corners.length === 3
        ? "Drag the three handles onto the tile's corners. A tile comes out best from straight above."
        : "Each handle belongs on a corner of the board, with 1 at its top left. Drag any that is not.";
    const turn = () => {
      this.#corners.push(...this.#corners.splice(0, 1));
      this.#moved();
    };
    const ready = this.#corners.length > 0;
    return [
      h(
        "div",
        { class: "editor-bar" },
        h("h2", null, "Corners"),
        button("Cancel", () => this.#close()),
        button("Straighten", () => this.#finish(), { class: "primary", disabled: !ready }),
      ),
      canvasSlot(),
      h(
        "div",
        { class: "side stack" },
        h("p", null, hint),
        button("Turn it: start from the next corner", turn),
        sizeFields,
        h(
          "p",
          { class: "aside" },
          this.#isGuess() && "This size is a guess. ",
          "Measure the cardboard, and it prints at its true size.",
        ),
      ),
    ];
  }

  async #load() {
    const reply = await this.editor.draft.api.send("GET", `/api/snapshots/${this.shot.snapshot}`);
    this.#picture.src = URL.createObjectURL(await reply.blob());
    await this.#picture.decode();
    const { width, height, src } = this.#picture;
    const { canvas } = this;
    this.#corners = this.shot.corners.map(({ x, y }) => ({ x: x * width, y: y * height }));
    canvas.onDragStart = (at) => dragHandle(this.#corners, at, canvas.pixels(48), () => this.#moved());
    canvas.paint = () => [
      svg("image", { href: src, width, height }),
      svg("path", { class: "offcut", d: `M0 0H${width}V${height}H0Z${polygon(this.#corners)}` }),
      this.#corners.map((at, index) => handle(at, index, canvas.pixels(1))),
    ];
    canvas.setPicture("The photo as it was taken", width, height);
    if (this.#guessShape()) this.editor.draft.commit();
    this.editor.draw();
  }

  #moved() {
    const { width, height } = this.#picture;
    // A little way outside the picture, a handle can still be reached.
    const share = (/** @type {number} */ value) => Math.min(1.04, Math.max(-0.04, value));
    this.shot.corners = this.#corners.map(({ x, y }) => ({ x: share(x / width), y: share(y / height) }));
    this.#corners = this.shot.corners.map(({ x, y }) => ({ x: x * width, y: y * height }));
    this.#guessShape();
    this.editor.draft.commit();
  }

  #isGuess() {
    const { width, height } = this.editor.sheet;
    return String(this.shot.guess) === String([width, height]);
  }

  /** Whether a guess was made. The longer side keeps its length, which no photo can tell. */
  #guessShape() {
    const { sheet } = this.editor;
    const shape = this.#isGuess() && widthOverHeight(this.#corners, this.#picture);
    if (!shape) return false;
    const longer = Math.max(sheet.width, sheet.height);
    const [width, height] = [shape, 1 / shape].map((share) => Math.round(longer * Math.min(1, share)));
    resize(sheet, width, height);
    this.shot.guess = [width, height];
    return true;
  }

  async #finish() {
    const { draft, sheet } = this.editor;
    const corners = boundingCorners(sheet, this.shot.corners).map(({ x, y }) => [x, y]);
    if (!corners.flat().every(Number.isFinite))
      return toast("This sheet's outline is flat. Set its shape first.");
    const request = { snapshot: this.shot.snapshot, corners, width: sheet.width, height: sheet.height };
    const reply = await withProgressDialog("Straightening", draft.api.post("/api/photos", request));
    if (!reply) return;
    sheet.photo = reply.photo;
    draft.editorState.shots[sheet.id] = this.shot;
    this.editor.onPhotoAdded?.();
    this.#close();
  }

  #close() {
    // A late repaint would ask for the picture again.
    this.canvas.paint = () => null;
    URL.revokeObjectURL(this.#picture.src);
    this.editor.draft.editorState.straightening = null;
    this.editor.draft.commit();
  }
}

/** The corners that the owner marks, as shares of the sheet. @param {Sheet} sheet */
function sheetCorners({ outline = [], width, height }, count = outline.length) {
  if (count !== 3) return [0, 1, 3, 2].map((bits) => ({ x: bits & 1, y: bits >> 1 }));
  return outline.map(([x, y]) => ({ x: x / width, y: y / height }));
}

/** Where the rectangle round the sheet lies in the picture. @param {Sheet} sheet @param {Point[]} marked */
function boundingCorners(sheet, marked) {
  if (marked.length === 4) return marked;
  if (sheet.outline?.length !== 3) return [{ x: Number.NaN, y: 0 }];
  const basis = (/** @type {Point[]} */ [a, b, c]) =>
    new DOMMatrix([b.x - a.x, b.y - a.y, c.x - a.x, c.y - a.y, a.x, a.y]);
  const toPicture = basis(marked).multiply(basis(sheetCorners(sheet)).inverse());
  return sheetCorners(sheet, 4).map((corner) => toPicture.transformPoint(corner));
}

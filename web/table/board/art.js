/** @import { Board, Photo, Shape, ArtText } from "../../lib/types.js" */
/** @import { Camera } from "./camera.js" */
import { render, svg } from "../../lib/dom.js";
import { colour } from "../../lib/seats.js";

const LEGIBLE_PIXELS = 3;

/** The board's fixed picture, as SVG in its own millimetres. @param {Board} board */
export function boardArt(board) {
  return [
    board.art.map((item) => (item.kind === "words" ? words(item) : shape(item))),
    board.photos?.map(photo),
  ];
}

/** That picture, under a camera. */
export class ArtLayer {
  element = svg("svg", { class: "art", "aria-hidden": true });
  /** @type {Map<ArtText, Element>} */
  #words = new Map();

  /** @param {Board} board */
  load(board) {
    this.element.replaceChildren();
    render(this.element, boardArt(board));
    const drawn = this.element.querySelectorAll("text");
    const items = board.art.filter((item) => item.kind === "words");
    this.#words = new Map(items.map((item, index) => [item, drawn[index]]));
  }

  /** Words that cannot be read are left out, since a browser sets every word again when the scale changes.
   * @param {Camera} camera */
  showLegible({ centre, scale, size }) {
    for (const [item, element] of this.#words) {
      const reach = item.size * item.text.length;
      const inView =
        Math.abs(item.x - centre.x) - reach < size.width / scale / 2 &&
        Math.abs(item.y - centre.y) - reach < size.height / scale / 2;
      element.classList.toggle("unread", !inView || item.size * scale < LEGIBLE_PIXELS);
    }
  }
}

/** @param {Shape} item */
export function shape({ path, fill, stroke, width = 0.5, opacity, dashed }) {
  return svg("path", {
    d: path,
    fill: fill ? colour(fill) : "none",
    stroke: stroke ? colour(stroke) : null,
    "stroke-width": stroke ? width : null,
    "stroke-dasharray": dashed ? `${width * 3} ${width * 3}` : null,
    opacity,
  });
}

/** @param {ArtText} item */
function words({ text, x, y, size, colour: ink, turn }) {
  const transform = turn ? `rotate(${turn} ${x} ${y})` : null;
  return svg("text", { x, y, "font-size": size, fill: colour(ink), transform }, text);
}

/** @param {Photo} item @param {number} index */
function photo({ name, width, height, transform, clip }, index) {
  const id = `photo-clip-${index}`;
  const href = `/api/photos/${encodeURIComponent(name)}`;
  return svg(
    "g",
    { transform: `matrix(${transform.join(" ")})` },
    clip && svg("clipPath", { id }, svg("path", { d: clip })),
    svg("image", {
      href,
      width,
      height,
      preserveAspectRatio: "none",
      "clip-path": clip ? `url(#${id})` : null,
    }),
  );
}

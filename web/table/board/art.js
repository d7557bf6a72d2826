/** @import { Board, Photo, Shape, ArtText } from "../../lib/types.js" */
import { svg } from "../../lib/dom.js";
import { colour } from "../../lib/seats.js";

/** The board's fixed picture, as SVG in its own millimetres. @param {Board} board */
export function boardArt(board) {
  return [
    board.art.map((item) => (item.kind === "words" ? words(item) : shape(item))),
    board.photos?.map(photo),
  ];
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

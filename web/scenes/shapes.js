// The parts that scenes' pictures are made of. A picture is centred on 0 0, and its subject is about 120 high.
/** @import { Child } from "../lib/types.js" */
import { svg } from "../lib/dom.js";

/** @typedef {{wait?: number, time?: number, x?: number, y?: number, size?: number, turn?: number}} Timing */

/** The prefix keeps the page's own styles out of a picture. @param {string} names */
const classes = (names) => names.replace(/\S+/g, "art-$&");

/** @template T @param {number} count @param {(index: number) => T} draw */
export const times = (count, draw) => Array.from({ length: count }, (_, index) => draw(index));

/** A fixed jumble from 0 to 1, so that a picture is the same each time. @param {number} index @param {number} [salt] */
export const scatter = (index, salt = 1) =>
  Math.abs(Math.sin(index * 12.9898 + salt * 78.233) * 43758.5453) % 1;

/** @param {number} degrees @param {number} radius */
export const polar = (degrees, radius) => ({
  x: radius * Math.cos((degrees * Math.PI) / 180),
  y: radius * Math.sin((degrees * Math.PI) / 180),
});

/** @param {string} paint classes from scenes.css @param {string} d */
export const path = (paint, d) =>
  svg("path", { class: classes(paint), d, pathLength: paint.includes("dashed") ? null : 1 });

/** @param {string} paint @param {number} r */
export const disc = (paint, r, cx = 0, cy = 0) => svg("circle", { class: classes(paint), r, cx, cy });

/** @param {string} paint @param {number} rx @param {number} ry */
export const oval = (paint, rx, ry) => svg("ellipse", { class: classes(paint), rx, ry });

/** @param {{x?: number, y?: number, size?: number, turn?: number, colour?: string}} place @param {...Child} parts */
export function at({ x = 0, y = 0, size = 1, turn = 0, colour }, ...parts) {
  const transform = `translate(${x} ${y}) rotate(${turn}) scale(${size})`;
  return svg("g", { transform, style: { color: colour } }, parts);
}

/** With reduced motion nothing moves, so parts are drawn where they make the best still picture.
 * @param {string} motion an animation in scenes.css @param {Timing} timing @param {...Child} parts */
export function move(motion, { wait = 0, time = 0.7, x = 0, y = 0, size = 1, turn = 0 }, ...parts) {
  const style = {
    "--wait": `${wait}s`,
    "--time": `${time}s`,
    "--away": `translate(${x}px, ${y}px) rotate(${turn}deg) scale(${size})`,
  };
  return svg("g", { class: classes(motion), style }, parts);
}

/** @param {number} corners @param {number} outer @param {number} [inner] makes it a star */
export function polygon(corners, outer, inner = 0, centre = { x: 0, y: 0 }) {
  const count = inner ? corners * 2 : corners;
  const points = times(count, (index) =>
    polar(-90 + (360 * index) / count, inner && index % 2 ? inner : outer),
  );
  return `M${points.map(({ x, y }) => `${(centre.x + x).toFixed(1)} ${(centre.y + y).toFixed(1)}`).join("L")}Z`;
}

/** A soft light in the present colour. @param {number} radius */
export const halo = (radius) => times(8, (index) => disc("mist", radius * (0.3 + index * 0.1)));

/** A small craft that points right, in the present colour. */
export const ship = () => [
  path("flame", "M-15-3.5-38 0-15 3.5Z"),
  path("tint", "M4-4-15-19-21-19-13-4ZM4 4-15 19-21 19-13 4Z"),
  path("steel", "M27 0Q12-8-16-6L-19 0-16 6Q12 8 27 0Z"),
  path("shade", "M27 0H-19L-16 6Q12 8 27 0ZM4 4-15 19-21 19-13 4Z"),
  path("hull", "M17 0Q10-3.5 3-2.5V2.5Q10 3.5 17 0Z"),
];

/** A clawed craft that points right. */
export const raider = () => [
  path("hull edge", "M16 0-2-7 22-17-6-23-22-9-15 0-22 9-6 23 22 17-2 7Z"),
  path("tint", "M9 0-3-3.5V3.5ZM8-17-6-20-14-12ZM8 17-6 20-14 12Z"),
];

/** @param {number} r */
export const globe = (r) =>
  at(
    { size: r / 50 },
    disc("tint", 50),
    path(
      "shine",
      "M-43-25Q-10-38 22-27T46-19L49-8Q20-22-6-17T-49-10ZM-49 9Q-20 2 4 10T47 17L44 24Q20 24 0 18T-47 17Z",
    ),
    path("shade", "M25-43A50 50 0 1 1-43 25Q30 40 25-43Z"),
    disc("line thin pale", 50),
  );

/** @param {number} [wait] @param {string} [motion] @param {number} [radius] */
export const rings = (wait = 0, motion = "spread", radius = 60) =>
  times(3, (index) =>
    move(motion, { wait: wait + index * 0.6, time: 1.8 }, disc("line", radius + index * 8)),
  );

/** @param {number} [count] */
export const rays = (count = 12) =>
  move(
    "spin",
    { time: 24 },
    times(count, (index) => at({ turn: (360 * index) / count }, path("mist", "M0 0 400-42V42Z"))),
  );

/** Glints that fly out from the middle. @param {number} count @param {number} wait */
export const sparks = (count, wait, reach = 150) =>
  times(count, (index) => {
    const { x, y } = polar(
      (360 * index) / count + 20 * scatter(index),
      62 + (reach - 62) * scatter(index, 2),
    );
    const glint = path(index % 3 ? "tint" : "white", polygon(4, 2.5 + 4 * scatter(index, 3), 1.2));
    const timing = {
      wait: wait + 0.3 * scatter(index, 4),
      time: 1.6,
      x: -x,
      y: -y * 0.6,
      size: 0.2,
      turn: 180,
    };
    return at({ x, y: y * 0.6 }, move("arrive", timing, glint));
  });

/** Lines of speed, running left. @param {number} count */
export const streaks = (count) =>
  times(count, (index) =>
    at(
      { x: 400 * scatter(index) - 200, y: 170 * scatter(index, 2) - 85 },
      move(
        "pass",
        { wait: -2 * scatter(index, 3), time: 0.9 + scatter(index, 4), x: -260 },
        path(index % 3 ? "line thin" : "line thin pale", `M0 0h${15 + 45 * scatter(index, 5)}`),
      ),
    ),
  );

/** @param {string} text @param {number} size */
export const numeral = (text, size, paint = "white") =>
  svg("text", { class: classes(paint), "font-size": size / Math.max(1, text.length / 2) }, text);

export const starfield = () =>
  times(60, (index) =>
    disc(
      "white faint",
      0.3 + 0.6 * scatter(index, 7),
      480 * scatter(index, 8) - 240,
      300 * scatter(index, 9) - 130,
    ),
  );

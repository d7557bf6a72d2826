// One picture for each `art` that a scenes file can name. All are drawn in the scene's colour.
/** @import { Child } from "../lib/types.js" */
/** @import { SceneView } from "../types/scenes.js" */
import {
  at,
  disc,
  globe,
  halo,
  move,
  numeral,
  oval,
  path,
  polar,
  polygon,
  raider,
  rays,
  rings,
  scatter,
  ship,
  sparks,
  streaks,
  times,
} from "./shapes.js";

const PALE = "#cfe0ff";
const GOLD = "#ffc83c";
const FIRE = "#ff7a2a";

/** @param {number} r */
const cell = (r) => [
  path("hull edge", polygon(6, r)),
  path("mist", polygon(6, r)),
  path("line thin", polygon(6, r * 0.55)),
  disc("tint", r * 0.18),
];

/** The cells that fill the screen round a ship, in three rings from the outside in.
 * Whatever moves by itself is a layer to paint, so a ring moves as one. */
function hive() {
  const cells = times(15 * 7, (index) => {
    const [column, row] = [(index % 15) - 7, Math.floor(index / 15) - 4];
    const [x, y] = [(column + (row % 2 ? 0.5 : 0)) * 34, (row + 0.7) * 29];
    const away = Math.hypot(x, y * 1.25);
    return { x, y, away, r: 12 + 6 * Math.min(1, away / 170) };
  });
  const edges = [Number.POSITIVE_INFINITY, 135, 95, 58];
  return times(3, (ring) => cells.filter(({ away }) => away <= edges[ring] && away > edges[ring + 1]));
}

/** Many cells in three paths. @param {{x: number, y: number, r: number}[]} cells */
function honeycomb(cells) {
  const outline = (/** @type {number} */ part) =>
    cells.map((each) => polygon(6, each.r * part, 0, each)).join("");
  return [path("hull edge", outline(1)), path("line thin", outline(0.55)), path("tint", outline(0.2))];
}

/** @param {number} wait */
const blast = (wait) =>
  move(
    "pop",
    { wait },
    at({ colour: FIRE }, halo(36), path("tint", polygon(9, 19, 8))),
    path("white", polygon(7, 10, 4)),
  );

/** A number beside the subject. @param {SceneView} scene */
const tag = ({ badge }) =>
  badge && at({ x: 72, y: -36 }, move("pop", { wait: 1.1 }, disc("hull edge", 18), numeral(badge, 19)));

const station = () => [
  move(
    "spin",
    { time: 16 },
    times(3, (index) => at({ turn: index * 60 }, path("steel", "M-46-2H46V2H-46Z"))),
    disc("line wide pale", 46),
    disc("line dashed dark", 46),
    times(6, (index) =>
      at({ turn: index * 60 }, path("tint", "M38-8H58V8H38Z"), path("shade", "M38 0H58V8H38Z")),
    ),
  ),
  path("hull edge", polygon(6, 19)),
  disc("white", 6),
];

/** @type {Record<SceneView["art"], (scene: SceneView) => Child>} */
export const ART = {
  burst: ({ badge }) => [
    rays(),
    halo(90),
    sparks(22, 0.2),
    move("pop", {}, move("spin", { time: 20 }, path("tint", polygon(12, 54, 38))), disc("hull edge", 31)),
    move("pop", { wait: 0.2 }, badge ? numeral(badge, 34) : path("white", polygon(5, 21, 9))),
  ],

  swarm: () => [
    halo(150),
    hive().map((cells, index) =>
      move("arrive", { wait: 0.2 + index * 0.4, time: 0.9, size: 1.7 }, honeycomb(cells)),
    ),
    move("tremble", {}, at({ turn: -25, colour: PALE }, ship())),
  ],

  shield: () => [
    halo(110),
    rings(0.8),
    times(12, (index) => {
      const { x, y } = polar(index * 30 + 10, 78 + 30 * scatter(index));
      const thrown = move("leave", { wait: 0.8, time: 1.8, x: x * 1.6, y: y * 1.6, turn: 200 }, cell(13));
      return at({ x, y: y * 0.8, colour: "#2bff3c" }, thrown);
    }),
    move(
      "pop",
      { wait: 0.4 },
      halo(52),
      disc("line wide", 54),
      disc("line thin pale", 48),
      path("shine", "M-40-14A42 42 0 0 1 2-42Q-28-36-40-14Z"),
    ),
    at({ turn: -25, size: 1.2 }, ship()),
  ],

  shatter: () => [
    halo(110),
    rings(0.7),
    times(6, (index) => {
      const [a, b, out] = [polar(index * 60 - 90, 48), polar(index * 60 - 30, 48), polar(index * 60 - 60, 1)];
      const piece = `M0 0L${a.x} ${a.y}L${b.x} ${b.y}Z`;
      const turn = 40 * scatter(index) - 20;
      const [x, y] = [out.x * (22 + 22 * scatter(index, 2)), out.y * 17];
      const shard = at({ turn }, path("tint", piece), path(index % 2 ? "shade" : "shine", piece));
      return at({ x, y }, move("break", { wait: 0.7, time: 1.4, x: -x, y: -y, turn: -turn }, shard));
    }),
    sparks(26, 0.7),
    blast(0.7),
  ],

  wormhole: () => [
    halo(130),
    times(11, (index) =>
      move(
        "spin",
        { time: 1.6 + index * 0.55 },
        times(3, (arm) => {
          const r = 12 + index ** 1.55 * 4.6;
          const end = polar(85, r * 0.86);
          const paint = index % 3 === 1 ? "line pale" : index > 4 ? "line wide faint" : "line";
          return at(
            { turn: arm * 120 + index * 33 },
            path(paint, `M${r} 0A${r} ${r} 0 0 1 ${end.x} ${end.y}`),
          );
        }),
      ),
    ),
    at({ colour: "white" }, halo(24)),
    disc("white", 6),
    at(
      { x: -62, y: 26, colour: PALE },
      move(
        "leave",
        { wait: 0.7, time: 1.4, x: 62, y: -26, size: 0.05, turn: -90 },
        at({ turn: -22, size: 1.2 }, ship()),
      ),
    ),
  ],

  warp: ({ sides }) => [
    streaks(30),
    halo(70),
    sides.length
      ? sides.map(({ colour }, lane) =>
          at(
            { x: lane * 70 - 35, y: lane * 56 - 30, size: 1.5, colour },
            move("arrive", { wait: lane * 0.3, x: -200, time: 1.4 }, move("drift", {}, ship())),
          ),
        )
      : move("arrive", { x: -260, time: 0.9 }, move("drift", {}, at({ size: 2.2 }, ship()))),
  ],

  trickster: () => [
    rays(8),
    halo(110),
    sparks(30, 0.5, 170),
    move(
      "pop",
      { wait: 0.3 },
      move(
        "sway",
        { time: 1.3 },
        path("tint", "M-36-26Q-62-30-70-58-34-62-16-36-16-58 0-72 16-58 16-36 34-62 70-58 62-30 36-26Z"),
        path("shade", "M0-72Q16-58 16-36 34-62 70-58 62-30 36-26H0Z"),
        [
          [-70, -58],
          [0, -70],
          [70, -58],
        ].map(([x, y]) => at({ x, y, colour: GOLD }, disc("tint", 5))),
        path("white", "M-38-30Q0-42 38-30 44 24 0 56-44 24-38-30Z"),
        path("shade faint", "M0-36Q20-36 38-30 44 24 0 56Z"),
        path(
          "hull",
          "M-29-8Q-18-20-7-5-19-2-29-8ZM29-11Q19-22 7-5 19-3 29-11ZM-23 15Q2 30 26 10 18 38 0 38-15 36-23 15Z",
        ),
        path("line dark", "M-30-19Q-19-25-8-18M8-21Q19-34 31-23"),
      ),
    ),
  ],

  beam: ({ sides, colour }) => [
    streaks(14),
    at(
      { x: 92, y: -16 },
      rings(1.2, "spread", 34),
      move("arrive", { size: 3, turn: 90, time: 0.9 }, disc("line dashed", 44)),
    ),
    move(
      "draw",
      { wait: 0.95, time: 0.25 },
      ["line broad faint", "line wide", "line pale"].map((paint) => path(paint, "M-52 14 76-13")),
    ),
    at(
      { x: -96, y: 23, turn: -12, size: 1.7, colour: sides[0]?.colour ?? colour },
      move("arrive", { x: -70 }, ship()),
    ),
    at(
      { x: 92, y: -16, turn: 160, size: 1.4, colour: sides[1]?.colour ?? PALE },
      move("tremble", { wait: 1.2 }, ship()),
    ),
    at({ x: 70, y: -12 }, blast(1.2)),
  ],

  medal: ({ badge }) => [
    rays(),
    halo(110),
    rings(0.6),
    sparks(28, 0.6, 170),
    [1, -1].map((side) =>
      move(
        "pop",
        { wait: 0.5 },
        times(4, (row) => {
          const [y, far] = [row * 13 - 26, 106 - row * 15];
          return path(
            row % 2 ? "steel" : "white",
            `M0 ${y + 8}L${side * far} ${y - 12}l${side * -9} 14L0 ${y + 20}Z`,
          );
        }),
      ),
    ),
    move(
      "arrive",
      { size: 3.5, turn: -120, time: 0.6 },
      at({ colour: GOLD }, path("tint", polygon(6, 56))),
      path("shade", "M0-56 48.5-28V28L0 56Z"),
      path("tint", polygon(6, 47)),
      path("shine", "M0-47-40.7-23.500V23.500L40.7-23.500Z"),
      path("hull", polygon(6, 33)),
      badge ? numeral(badge, 40) : path("white", polygon(5, 25, 10.5)),
    ),
  ],

  gate: () => [
    rays(16),
    halo(110),
    times(5, (index) =>
      move(
        "arrive",
        { wait: 0.18 * index, size: 2.2 },
        at(
          { size: 1.9 - index * 0.29 },
          path(index < 2 ? "line thin" : "line", "M-56 42V-10L-30-44H30L56-10V42"),
        ),
      ),
    ),
    move("pop", { wait: 1.1 }, at({ colour: "white" }, halo(40)), path("white", polygon(4, 30, 6))),
    at({ y: 40, turn: -90, size: 0.8 }, move("arrive", { wait: 0.4, time: 2, x: -90, size: 2.5 }, ship())),
  ],

  star: () => [
    rays(18),
    rings(0.8),
    move(
      "pop",
      { wait: 0.6, time: 1 },
      halo(120),
      move("spin", { time: 18 }, path("tint faint", polygon(16, 62, 36))),
      disc("tint", 38),
      disc("shine", 32),
      disc("white", 25),
      path("white", "M-170 0 0-2.5 170 0 0 2.500ZM0-80 2 0 0 80-2 0Z"),
    ),
    at(
      { turn: -14 },
      move(
        "pop",
        { wait: 1 },
        oval("line thin pale faint", 118, 30),
        at({ x: 96, y: 17, colour: "#56c2ff" }, globe(9)),
      ),
    ),
    at({ x: -112, y: 38, turn: -18, size: 0.8, colour: PALE }, move("arrive", { x: -150, time: 1 }, ship())),
  ],

  raiders: () => [
    halo(150),
    rings(0, "gather", 40),
    [
      [-165, 118],
      [-128, 76],
      [-52, 76],
      [-15, 118],
      [12, 142],
      [168, 142],
    ].map(([turn, far], index) =>
      at(
        { y: 14, turn },
        move("draw", { wait: 1.2 + index * 0.12, time: 0.2 }, path("line", `M${far - 22} 0H30`)),
        at({ x: far, turn: 180 }, move("arrive", { wait: index * 0.12, x: -170, time: 0.9 }, raider())),
      ),
    ),
    at(
      { y: 14 },
      move("tremble", { wait: 1.3 }, at({ turn: -90, colour: PALE }, ship())),
      at({ x: 11, y: 5, size: 0.7 }, blast(1.5)),
    ),
  ],

  target: () => [
    halo(100),
    rings(0.9),
    move("pop", {}, globe(34)),
    move(
      "arrive",
      { size: 3, turn: 135, time: 0.9 },
      times(4, (index) =>
        at({ turn: index * 90 }, path("line wide", "M26-52H52V-26"), path("line pale", "M40 0H64")),
      ),
    ),
  ],

  home: () => [
    streaks(30),
    at({ x: 84, y: -6 }, halo(90), rings(0.6), move("arrive", { size: 0.2, time: 1.6 }, station())),
    at({ x: -62, y: 14, turn: -8, size: 1.7 }, move("arrive", { x: -110, time: 2.2 }, ship())),
  ],

  planet: (scene) => [
    rays(),
    halo(110),
    sparks(20, 0.8),
    move(
      "pop",
      {},
      at(
        { turn: -18 },
        path("line wide pale faint", "M-84 0A84 18 0 0 1 84 0"),
        globe(48),
        path("line wide pale", "M-84 0A84 18 0 0 0 84 0"),
      ),
    ),
    tag(scene),
  ],

  colony: (scene) => [
    at({ y: 30 }, rays(), halo(120)),
    sparks(18, 1.2),
    at({ x: -112, y: -34, colour: "#8fa6d6" }, globe(17)),
    at(
      { y: 44 },
      [
        [-50, 21, 0.7],
        [50, 17, 0.9],
        [0, 40, 0.4],
      ].map(([x, r, wait]) =>
        at(
          { x, size: r / 40 },
          move(
            "pop",
            { wait },
            path("hull edge", "M-40 4V0A40 40 0 0 1 40 0V4Z"),
            path("white", "M-26 2V-14H-16V2ZM-11 2V-30H-1V2ZM4 2V-22H13V2ZM18 2V-10H27V2Z"),
            path("tint faint", "M-40 0A40 40 0 0 1 40 0Z"),
          ),
        ),
      ),
      move("arrive", { wait: 1, y: 30 }, path("line pale", "M0-40V-92"), path("tint", "M1-92 36-81 1-69Z")),
      path("hull edge", "M-420 90Q-200-2 0 0 200-2 420 90V300H-420Z"),
    ),
    tag(scene),
  ],

  station: (scene) => [
    halo(110),
    rings(0.6),
    sparks(16, 0.6),
    move("arrive", { size: 0.1, turn: -120, time: 1 }, station()),
    tag(scene),
  ],

  friends: (scene) => [
    halo(120),
    rings(0.9),
    sparks(24, 0.9),
    at({ x: -24 }, move("arrive", { x: -150, time: 0.9 }, disc("line broad", 40))),
    at(
      { x: 24, colour: "#35f0d0" },
      move("arrive", { x: 150, time: 0.9 }, path("line broad pale", polygon(6, 44))),
    ),
    move("pop", { wait: 0.9 }, at({ colour: GOLD }, halo(30), path("tint", polygon(4, 22, 6)))),
    at({ x: -112, y: 10, size: 1.1 }, move("arrive", { x: -90, time: 1.2 }, ship())),
    at(
      { x: 114, y: 10, colour: "#35f0d0" },
      move(
        "arrive",
        { x: 90, time: 1.2 },
        path("tint", "M-24 0Q0-30 22-14 8 0 22 14 0 30-24 0Z"),
        disc("hull", 7, -3),
        disc("white", 3, -4),
      ),
    ),
    tag(scene),
  ],

  signal: () => [
    halo(100),
    disc("hull edge", 62),
    [42, 22].map((r) => disc("line thin faint", r)),
    path("line thin faint", "M-62 0H62M0-62V62"),
    move(
      "spin",
      { time: 1.6 },
      times(8, (index) => {
        const { x, y } = polar(-8 * (index + 1), 62);
        return path("mist", `M0 0H62A62 62 0 0 0 ${x} ${y}Z`);
      }),
      path("line pale", "M0 0H62"),
    ),
    at({ turn: -90, size: 0.4 }, ship()),
    at(
      { x: 28, y: -28 },
      rings(0.6, "spread", 12),
      move("arrive", { wait: 0.5, time: 1.6, x: 14, y: -14 }, disc("white", 11), numeral("?", 17, "hull")),
    ),
  ],

  versus: ({ sides }) => {
    const scores = sides.map(({ score }) => Number(score));
    return [
      streaks(12),
      move("draw", { wait: 0.7, time: 0.2 }, path("line wide pale", "M12-70-8-8 9 6-12 70")),
      sparks(14, 0.8, 90),
      sides.map(({ score, colour }, index) => {
        const side = index ? 1 : -1;
        const top = scores[index] > scores[1 - index];
        return at(
          { x: side * 78, colour },
          top && move("pop", { wait: 1.6 }, halo(95), disc("line", 58)),
          move(
            "arrive",
            { x: side * 200, turn: side * 240, time: 0.8 },
            path("tint", polygon(6, 52)),
            path("hull", polygon(6, 44)),
            move("pop", { wait: 0.8 + index * 0.4 }, numeral(score, 54)),
          ),
        );
      }),
    ];
  },

  storm: ({ badge }) => [
    halo(140),
    times(18, (index) =>
      at(
        {
          x: 400 * scatter(index) - 200,
          y: 150 * scatter(index, 2) - 85,
          turn: -25,
          size: 0.5 + scatter(index, 3),
        },
        move(
          "pass",
          { wait: -2 * scatter(index, 4), time: 1.4, x: -200 },
          path("tint faint", "M0-7 70 0 0 7Z"),
          path("hull edge", "M-9-2-3-8 6-6 9 2 2 8-6 6Z"),
        ),
      ),
    ),
    rings(0.4),
    move(
      "arrive",
      { size: 4, turn: 40, time: 0.45 },
      move(
        "tremble",
        { wait: 0.45 },
        path("tint", polygon(10, 66, 50)),
        disc("hull", 44),
        numeral(badge || "!", 72),
      ),
    ),
  ],

  clock: () => [
    halo(110),
    rings(0.3),
    move(
      "pop",
      {},
      disc("hull", 54),
      disc("line wide", 54),
      times(12, (index) =>
        at({ turn: index * 30 }, path(index % 3 ? "line thin pale" : "line pale", "M39 0H46")),
      ),
      path("tint faint", "M0 0V-48A48 48 0 0 0-24-41.600Z"),
      at({ turn: -30 }, move("break", { time: 2, turn: -330 }, path("white", "M-3.5 8 0-43 3.5 8Z"))),
      disc("tint", 6),
    ),
  ],

  trophy: () => [
    rays(16),
    halo(130),
    times(32, (index) =>
      at(
        {
          x: 440 * scatter(index) - 220,
          y: 170 * scatter(index, 2) - 90,
          colour: [GOLD, "white", undefined, undefined][index % 4],
        },
        move(
          "pass",
          { wait: -3 * scatter(index, 3), time: 2.5 + scatter(index, 4), y: 90, turn: 300 },
          at({ turn: 180 * scatter(index, 5) }, path("tint", "M-4-2H4V2H-4Z")),
        ),
      ),
    ),
    move(
      "pop",
      { wait: 0.2, time: 0.9 },
      at(
        { colour: GOLD },
        path("line wide", "M-34-42H-56Q-58-8-26-4M34-42H56Q58-8 26-4"),
        path("tint", "M-39-56H39Q41 6 7 16V32L22 42H-22L-7 32V16Q-41 6-39-56Z"),
        path("shade faint", "M8-56H39Q41 6 7 16V32L22 42H2V16Q14-10 8-56Z"),
        path("shine", "M-31-50H-22Q-23-14-14 2-32-10-31-50Z"),
      ),
      path("hull edge", "M-32 42H32V58H-32Z"),
      at({ y: -24 }, move("pop", { wait: 0.9 }, path("white", polygon(5, 18, 7.5)))),
    ),
  ],

  climb: () => [
    rays(),
    halo(100),
    sparks(18, 0.9),
    at(
      { turn: 24 },
      move("draw", { time: 0.6 }, path("line wide", "M-19 66V-66"), path("line wide", "M19 66V-66")),
      times(6, (index) =>
        at({ y: 52 - index * 21 }, move("pop", { wait: index * 0.12 }, path("line wide pale", "M-17 0H17"))),
      ),
    ),
    at(
      { x: 66, y: -26 },
      move(
        "arrive",
        { wait: 0.3, time: 1.3, x: -40, y: 90 },
        at({ turn: 24 }, path("white", "M0-24 20 0H8V22H-8V0H-20Z")),
      ),
    ),
  ],

  slide: () => {
    const body = "M-70-50C60-78 70-18 0-10S-50 56 44 38";
    return [
      halo(110),
      rings(0.2, "gather"),
      move("draw", { time: 1.1 }, path("line broad", body)),
      move("arrive", { wait: 0.9 }, path("line dashed dark", body)),
      at(
        { x: 54, y: 35, turn: -12 },
        move(
          "pop",
          { wait: 0.9 },
          path("line pale", "M18 0H32l7-5M32 0l7 5"),
          oval("tint", 21, 15),
          [-7, 7].map((y) => [disc("white", 4.5, 6, y), disc("hull", 2.2, 7.5, y)]),
        ),
      ),
    ];
  },

  cage: () => [
    halo(110),
    rings(0.2, "gather"),
    move(
      "tremble",
      { wait: 0.8 },
      at({ y: 12 }, path("white", "M-20 38Q-6 18-7-4H7Q6 18 20 38Z"), disc("white", 13, 0, -13)),
    ),
    move(
      "arrive",
      { wait: 0.3, time: 0.5, y: -140 },
      path("line wide", "M-48 54V-10A48 46 0 0 1 48-10V54Z"),
      path("line", "M-24 54V-10Q-24-50 0-56 24-50 24-10V54M0-56V54M-48-10H48"),
      disc("line", 7, 0, -65),
    ),
  ],
};

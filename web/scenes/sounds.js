// Every sound, as a list of notes for synthesiser.js. Times are in seconds, and pitches in Hz.
// A small speaker gives nothing below about 200 Hz, so low notes use waves that are rich in overtones.

/**
 * @typedef {object} Note
 * @property {OscillatorType | "noise"} wave
 * @property {number} at
 * @property {number} length
 * @property {number} pitch for noise, the middle of its band
 * @property {number} [to] the pitch that it slides to
 * @property {number} [gain]
 * @property {number} [attack]
 * @property {number} [bright] the highest overtone that is let through
 */

/** @param {number} key a MIDI note number: 60 is middle C */
const hertz = (key) => 440 * 2 ** ((key - 69) / 12);

/** @param {number} at @param {number} key @returns {Note[]} */
const bell = (at, key, length = 0.9, gain = 0.2) => [
  { wave: "sine", at, length, pitch: hertz(key), gain },
  { wave: "sine", at, length: length / 3, pitch: hertz(key) * 2.76, gain: gain / 3 },
];

/** Two saws, a little out of tune with each other. @param {number} at @param {number[]} keys @param {number} length @returns {Note[]} */
const brass = (at, keys, length, attack = 0.04, bright = 2400) =>
  keys.flatMap((key) =>
    [0.997, 1.003].map((tuning) => {
      const gain = 0.15 / Math.sqrt(keys.length);
      return {
        wave: /** @type {const} */ ("sawtooth"),
        at,
        length,
        pitch: hertz(key) * tuning,
        gain,
        attack,
        bright,
      };
    }),
  );

/** @param {number} at @returns {Note[]} */
const boom = (at, length = 1.1, gain = 0.5) => [
  { wave: "triangle", at, length, pitch: 170, to: 40, gain },
  { wave: "noise", at, length, pitch: 1400, to: 120, gain: gain * 1.4 },
];

/** @param {number} at @param {number} length @param {number} pitch @param {number} to @returns {Note[]} */
const rush = (at, length, pitch, to) => [
  { wave: "noise", at, length, pitch, to, gain: 0.5, attack: length * 0.6 },
];

/** @param {number} at @param {number} length @returns {Note[]} */
const zap = (at, length = 0.2) => [
  { wave: "sawtooth", at, length, pitch: 2100, to: 260, gain: 0.18, bright: 4000 },
];

/** @param {number} at @param {number} gap @param {number[]} keys */
const chimes = (at, gap, keys, length = 0.8) =>
  keys.flatMap((key, step) => bell(at + step * gap, key, length));

/** @param {number[]} pitches @returns {Note[]} */
const beeps = (...pitches) =>
  pitches.map((pitch, step) => ({ wave: "triangle", at: step * 0.11, length: 0.22, pitch, gain: 0.25 }));

const clash = [...rush(0, 0.75, 300, 2500), ...boom(0.8, 0.4, 0.35), ...boom(1.2, 0.4, 0.35)];

/** @type {Record<string, Note[]>} */
export const SOUNDS = {
  menace: [
    ...brass(0, [33, 45, 46], 2.6, 1.4, 700),
    ...[0.5, 1.0, 1.4, 1.7].flatMap((at) => [...boom(at, 0.3, 0.2), ...bell(at, 82, 0.2, 0.06)]),
    ...rush(0.6, 1.4, 200, 1800),
    ...boom(2, 1.6),
    ...brass(2, [33, 45, 51, 58], 1.9, 0.03, 1300),
  ],
  scan: [...chimes(0, 0.8, [86, 86], 1.1), ...brass(0, [45, 51], 2.2, 0.9, 600), ...bell(1.6, 92, 0.7, 0.12)],
  repel: [
    ...rush(0, 0.8, 300, 3000),
    ...boom(0.8, 0.8, 0.35),
    ...brass(0.8, [57, 64], 0.4),
    ...brass(1.15, [62, 66, 69, 74], 1.6),
  ],
  loss: [
    ...rush(0, 0.7, 3000, 400),
    ...boom(0.7),
    ...brass(0.9, [50, 57], 0.7, 0.05, 1000),
    ...brass(1.5, [44, 49, 56], 1.7, 0.05, 800),
  ],
  wormhole: [
    ...rush(0, 1.3, 200, 4000),
    ...[1, 1.5, 2.01].map(
      (part) =>
        /** @type {Note} */ ({
          wave: "sine",
          at: 0,
          length: 1.4,
          pitch: 110 * part,
          to: 880 * part,
          gain: 0.14,
          attack: 0.9,
        }),
    ),
    ...chimes(1.25, 0.07, [93, 88, 85, 81], 1),
  ],
  jump: [
    ...rush(0, 0.7, 400, 3500),
    { wave: "triangle", at: 0.2, length: 0.6, pitch: 220, to: 1320, attack: 0.3 },
    ...bell(0.9, 88, 0.6),
  ],
  launch: [
    ...rush(0, 1.1, 150, 2200),
    ...brass(0.2, [55], 0.3),
    ...brass(0.45, [60], 0.3),
    ...brass(0.7, [62], 0.3),
    ...brass(0.95, [55, 62, 67], 1.2),
  ],
  snap: [
    { wave: "noise", at: 0.3, length: 0.07, pitch: 2600, gain: 1.2 },
    ...chimes(0.5, 0.09, [72, 76, 78, 82, 84, 88, 90, 94, 90, 96]),
  ],
  phaser: [...chimes(0.1, 0.25, [88, 88, 95], 0.15), ...zap(0.95, 0.6), ...zap(1.0, 0.7), ...boom(1.25, 1.4)],
  hit: [...zap(0.3, 0.4), ...boom(0.7, 1.3), ...chimes(0.75, 0.05, [98, 91, 95, 87], 0.4)],
  alarm: [
    ...[0, 0.45, 0.9].flatMap((at) => [...brass(at, [69, 75], 0.25), ...brass(at + 0.22, [63, 69], 0.25)]),
    ...[1.25, 1.4, 1.55].flatMap((at) => zap(at)),
    ...boom(1.6, 1.3),
  ],
  fanfare: [
    ...brass(0, [62], 0.2),
    ...brass(0.15, [67], 0.2),
    ...brass(0.3, [69], 0.3),
    ...boom(0.6, 0.7, 0.25),
    ...brass(0.6, [55, 67, 71, 74], 1.9),
    ...chimes(0.9, 0.1, [86, 91, 95, 98]),
  ],
  summons: [
    ...[0, 0.7].flatMap((at) => [...boom(at, 0.7, 0.3), ...brass(at, [43, 50], 0.7, 0.03, 1100)]),
    ...brass(1.4, [43, 55, 60, 62], 2, 0.5),
    ...bell(1.4, 79, 2),
  ],
  discovery: [
    ...rush(0, 0.8, 500, 5000),
    ...brass(0.5, [53, 60, 67], 2.2, 0.5, 1000),
    ...chimes(0.7, 0.14, [77, 84, 88, 91, 95], 1.3),
  ],
  friendship: [
    ...brass(0, [51, 58], 2.8, 0.9, 900),
    ...chimes(0.1, 0.2, [75, 82, 79]),
    ...chimes(0.9, 0.2, [80, 84, 87, 94], 1.4),
  ],
  founding: [
    ...[0.4, 0.7, 0.9].flatMap((at) => boom(at, 0.25, 0.25)),
    ...brass(1.05, [53, 60], 0.3),
    ...brass(1.3, [58, 65, 70, 74], 1.3),
    ...bell(1.3, 89),
  ],
  harvest: chimes(0, 0.09, [79, 83, 86, 91], 0.6),
  storm: [
    ...rush(0, 0.45, 3000, 500),
    ...boom(0.45, 1.9),
    ...brass(0.45, [38, 50, 56], 1.6, 0.02, 1200),
    ...boom(1.2, 1.2, 0.25),
  ],
  "clash-won": [...clash, ...brass(1.6, [60, 67], 0.25), ...brass(1.85, [65, 69, 72, 77], 1.5)],
  "clash-lost": [
    ...clash,
    ...brass(1.6, [55, 58], 0.4, 0.04, 1200),
    ...brass(2, [49, 52, 56], 1.4, 0.04, 900),
  ],
  bell: chimes(0, 0.7, [67, 67, 62], 1.4),
  climb: chimes(0, 0.12, [67, 69, 71, 74, 76, 79, 86]),
  slide: [
    { wave: "triangle", at: 0, length: 1.2, pitch: 1200, to: 160, gain: 0.3, attack: 0.3 },
    ...boom(1.1, 0.5, 0.3),
  ],
  trap: [...rush(0, 0.7, 2500, 400), ...boom(0.7, 0.6, 0.4), ...bell(0.7, 58, 1.2), ...bell(0.7, 59, 1.2)],
  victory: [
    ...[62, 62, 69, 67].flatMap((key, step) => brass(step * 0.17, [key], 0.2)),
    ...brass(0.7, [58, 65, 70], 0.5),
    ...brass(1.15, [60, 67, 72], 0.5),
    ...boom(1.6, 0.9, 0.3),
    ...brass(1.6, [50, 62, 69, 74, 78], 2.3),
    ...chimes(1.8, 0.11, [86, 90, 93, 98, 93, 98, 102]),
  ],
  right: chimes(0, 0.1, [76, 80, 83, 88], 0.7),
  wrong: [...brass(0, [58], 0.25, 0.02, 1100), ...brass(0.22, [52], 0.7, 0.02, 900)],
  pulse: [0, 0.28].map((at) => ({
    wave: "sawtooth",
    at,
    length: 0.35,
    pitch: 73,
    to: 55,
    gain: 0.2,
    attack: 0.03,
    bright: 380,
  })),

  // For a player's turn, and for the cues of events that have no scene.
  turn: beeps(660, 880),
  roll: [0, 0.07, 0.16, 0.29].map((at, step) => ({
    wave: "noise",
    at,
    length: 0.06,
    pitch: 1900 - step * 250,
    gain: 0.8,
  })),
  warp: beeps(220, 330, 494, 740, 1109),
  danger: beeps(196, 208, 196, 208),
  produce: beeps(587, 740),
  gain: beeps(659, 784, 1047),
};

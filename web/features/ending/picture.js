// The whole ending as one picture, drawn on this device.
/** @import { Ranked, Recap } from "../../types/ending.js" */
import { openDialog } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";
import { initial, shapeOf } from "../../lib/seats.js";
import { pluralize } from "../../lib/text.js";
import { CROWN, columnOf, heightOf } from "./podium.js";
import { chartOf } from "./story.js";

const WIDTH = 1080;
const MARGIN = 70;
const PODIUM_FOOT = 760;
const CHART = { top: 880, height: 230 };
const AWARDS_TOP = 1190;
const AWARD_HEIGHT = 104;

/** A page on plain HTTP may not use the share sheet, so the picture is shown, to save or to hold a finger on.
 * @param {Recap} recap */
export async function openPicture(recap) {
  const canvas = new Picture(recap).draw();
  const blob = await new Promise((done) => canvas.toBlob(done));
  const href = URL.createObjectURL(blob);
  const dialog = openDialog(
    "Keep this game",
    h("img", { class: "keepsake", src: href, alt: `${recap.title}: ${recap.headline}` }),
    h("a", { class: "button primary", href, download: `${recap.game}-${recap.id}.png` }, "Save the picture"),
  );
  dialog.addEventListener("close", () => setTimeout(() => URL.revokeObjectURL(href), 60_000));
}

class Picture {
  #theme = getComputedStyle(document.documentElement);

  /** @param {Recap} recap */
  constructor(recap) {
    this.recap = recap;
    this.canvas = h("canvas", {
      width: WIDTH,
      height: AWARDS_TOP + AWARD_HEIGHT * recap.ranking.length + 80,
    });
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  }

  draw() {
    const { title, headline, started, rounds, ranking } = this.recap;
    const date = new Date(started * 1000).toLocaleDateString([], { dateStyle: "long" });
    this.#sky();
    this.#text(title.toUpperCase(), WIDTH / 2, 80, 34, "signal");
    this.#text(headline, WIDTH / 2, 165, 60, "amber");
    this.#text(`${date} · ${pluralize(rounds, "round")}`, WIDTH / 2, 230, 28, "dim", { weight: 400 });
    this.#podium();
    this.#chart();
    for (const [rank, player] of ranking.entries()) this.#award(player, AWARDS_TOP + AWARD_HEIGHT * rank);
    this.#text("Tabletop Companion", WIDTH / 2, this.canvas.height - 40, 24, "dim", { weight: 400 });
    return this.canvas;
  }

  /** @param {string} name */
  #colour(name) {
    return this.#theme.getPropertyValue(`--${name}`).trim() || "#eef2f8";
  }

  #sky() {
    const { pen, canvas } = this;
    pen.fillStyle = this.#colour("void");
    pen.fillRect(0, 0, WIDTH, canvas.height);
    const glow = pen.createRadialGradient(WIDTH / 2, 430, 0, WIDTH / 2, 430, 620);
    glow.addColorStop(0, `${this.#colour(this.recap.ranking[0].colour)}66`);
    glow.addColorStop(1, `${this.#colour("hull")}00`);
    pen.fillStyle = glow;
    pen.fillRect(0, 0, WIDTH, canvas.height);
    pen.fillStyle = "#ffffff70";
    for (let n = 1; n < 120; n++) {
      const size = 1 + (n % 3);
      pen.fillRect(((n * n * 0.618) % 1) * WIDTH, ((n * 0.7549) % 1) * PODIUM_FOOT, size, size);
    }
  }

  #podium() {
    const { pen } = this;
    const ranks = [...this.recap.ranking.keys()].sort((a, b) => columnOf(a) - columnOf(b));
    const width = Math.min(280, (WIDTH - 2 * MARGIN) / ranks.length);
    for (const [column, rank] of ranks.entries()) {
      const player = this.recap.ranking[rank];
      const x = WIDTH / 2 + (column - (ranks.length - 1) / 2) * width;
      const top = PODIUM_FOOT - 250 * heightOf(player.place);
      const tint = this.#colour(player.colour);
      const face = pen.createLinearGradient(0, top, 0, PODIUM_FOOT);
      face.addColorStop(0, `${tint}77`);
      face.addColorStop(1, `${tint}11`);
      pen.fillStyle = face;
      pen.fillRect(x - width / 2 + 5, top, width - 10, PODIUM_FOOT - top);
      pen.fillStyle = tint;
      pen.fillRect(x - width / 2 + 5, top, width - 10, 8);
      const size = rank ? 3.4 : 5;
      this.#badge(player, x, top - 70 - 11 * size, size);
      if (!rank) this.#shape(CROWN, x - 36, top - 238, 3, "amber");
      this.#text(player.name, x, top - 32, 36, "ink", { width: width - 16 });
      this.#text(String(player.place), x, top + 52, 64, rank ? "ink" : "amber");
      this.#text(player.score, x, top + 102, 26, "ink", { width: width - 24, weight: 400 });
    }
  }

  #chart() {
    const { pen } = this;
    const { least, most, lines } = chartOf(this.recap);
    const left = MARGIN + 50;
    const width = WIDTH - left - MARGIN - 50 - 44 * Math.max(...lines.map(({ crowded }) => crowded));
    this.#text("THE SCORE OVER TIME", MARGIN, CHART.top - 50, 24, "signal", { align: "left" });
    for (const [value, y] of [
      [most, CHART.top],
      [least, CHART.top + CHART.height],
    ]) {
      pen.fillStyle = this.#colour("line");
      pen.fillRect(left, y, width, 2);
      this.#text(String(value), left - 14, y, 24, "dim", { align: "right", weight: 400 });
    }
    for (const { player, points, end, crowded } of lines) {
      pen.beginPath();
      for (const { x, y } of points) pen.lineTo(left + x * width, CHART.top + y * CHART.height);
      Object.assign(pen, { strokeStyle: this.#colour(player.colour), lineJoin: "round" });
      pen.lineWidth = player.place === 1 ? 8 : 5;
      pen.stroke();
      this.#badge(player, left + width + 28 + 44 * crowded, CHART.top + end.y * CHART.height, 1.8);
    }
  }

  /** @param {Ranked} player @param {number} top */
  #award(player, top) {
    const left = MARGIN + 100;
    const layout = { align: /** @type {const} */ ("left"), width: WIDTH - left - MARGIN - 20 };
    this.pen.fillStyle = this.#colour("hull");
    this.pen.fillRect(MARGIN, top, WIDTH - 2 * MARGIN, AWARD_HEIGHT - 12);
    this.#badge(player, MARGIN + 50, top + 46, 2.6);
    this.#text(player.award.title, left, top + 29, 32, "amber", layout);
    this.#text(`${player.name} · ${player.award.text}`, left, top + 66, 26, "ink", {
      ...layout,
      weight: 400,
    });
  }

  /** @param {Ranked} player @param {number} x @param {number} y @param {number} scale */
  #badge(player, x, y, scale) {
    this.#shape(shapeOf(player.seat), x, y, scale, player.colour);
    this.#text(initial(player.name), x, y + scale * 0.6, 13 * scale, "dark");
  }

  /** @param {string} path @param {number} x @param {number} y @param {number} scale @param {string} colour */
  #shape(path, x, y, scale, colour) {
    this.pen.setTransform(scale, 0, 0, scale, x, y);
    this.pen.fillStyle = this.#colour(colour);
    this.pen.fill(new Path2D(path));
    this.pen.resetTransform();
  }

  /** One line, which is made smaller if it is too wide.
   * @param {string} words @param {number} x @param {number} y @param {number} size @param {string} colour
   * @param {{align?: CanvasTextAlign, width?: number, weight?: number}} [layout] */
  #text(words, x, y, size, colour, { align = "center", width = WIDTH - 2 * MARGIN, weight = 700 } = {}) {
    const { pen } = this;
    const font = (/** @type {number} */ px) =>
      `${weight} ${px}px ${this.#theme.getPropertyValue("--display")}`;
    pen.font = font(size);
    pen.font = font(size * Math.max(0.55, Math.min(1, width / pen.measureText(words).width)));
    Object.assign(pen, { fillStyle: this.#colour(colour), textAlign: align, textBaseline: "middle" });
    pen.fillText(words, x, y, width);
  }
}

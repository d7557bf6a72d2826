// The whole ending as one picture, drawn on this device.
/** @import { Brand } from "../../lib/branding.js" */
/** @import { Ranked, Recap } from "../../types/ending.js" */
import { branding, siteOf } from "../../lib/branding.js";
import { openDialog } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";
import { downloadFile } from "../../lib/download.js";
import { initial, shapeOf } from "../../lib/seats.js";
import { pluralize } from "../../lib/text.js";
import { colourVariables } from "../branding/widgets.js";
import { CROWN, columnOf, heightOf } from "./podium.js";
import { chartOf } from "./story.js";

const WIDTH = 1080;
const MARGIN = 70;
const PODIUM_FOOT = 760;
const CHART = { top: 880, height: 230 };
const AWARDS_TOP = 1190;
const AWARD_HEIGHT = 104;
const BANNER_HEIGHT = 300;
const MAX_TITLE_LINE = 18;

/** A page on plain HTTP may not use the share sheet, so the picture is shown, to save or to hold a finger on.
 * @param {Recap} recap */
export async function openPicture(recap) {
  const brand = branding.current;
  const signed = brand && (brand.chosen.title || brand.logoUrl || brand.qr) ? brand : null;
  const picture = new Picture(recap, signed ? BANNER_HEIGHT : 0);
  const canvas = picture.draw();
  if (signed) picture.sign(signed, await loadLogo(signed));
  const blob = await new Promise((done) => canvas.toBlob(done));
  const href = URL.createObjectURL(blob);
  const save = () => downloadFile(blob, `${recap.game}-${recap.id}.png`);
  const dialog = openDialog(
    "Keep this game",
    h("img", { class: "keepsake", src: href, alt: `${recap.title}: ${recap.headline}` }),
    h("button", { class: "primary", onclick: save }, "Save the picture"),
  );
  dialog.addEventListener("close", () => URL.revokeObjectURL(href));
}

/** Null if there is none, or the table is out of reach by now. @param {Brand} brand */
function loadLogo({ logoUrl }) {
  if (!logoUrl) return null;
  const logo = h("img", { src: logoUrl });
  return logo.decode().then(
    () => logo,
    () => null,
  );
}

/** Parted at the space nearest its middle. @param {string} title */
function inTwoIfLong(title) {
  const offCentre = (/** @type {number} */ at) => Math.abs(at - title.length / 2);
  const [at] = [...title.matchAll(/ /g)]
    .map(({ index }) => index)
    .sort((a, b) => offCentre(a) - offCentre(b));
  return at && title.length > MAX_TITLE_LINE ? [title.slice(0, at), title.slice(at + 1)] : [title];
}

class Picture {
  /** @type {Record<string, string>} */
  #branded = colourVariables(branding.current);
  #theme = getComputedStyle(document.documentElement);

  /** @param {Recap} recap @param {number} footer the height to leave for `sign` */
  constructor(recap, footer) {
    this.recap = recap;
    this.foot = AWARDS_TOP + AWARD_HEIGHT * recap.ranking.length + 80;
    this.canvas = h("canvas", {
      width: WIDTH,
      height: this.foot + footer,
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
    this.#text("Tabletop Companion", WIDTH / 2, this.foot - 40, 24, "dim", { weight: 400 });
    return this.canvas;
  }

  /** The exhibitor's banner. @param {Brand} brand @param {HTMLImageElement | null} logo */
  sign({ chosen, qr }, logo) {
    const { pen, foot } = this;
    const middle = foot + BANNER_HEIGHT / 2;
    let [left, right] = [MARGIN, WIDTH - MARGIN];
    pen.fillStyle = this.#colour("banner");
    pen.fillRect(0, foot, WIDTH, BANNER_HEIGHT);
    if (qr) {
      // Whole pixels to each square, or seams would show between them.
      const scale = Math.floor((BANNER_HEIGHT - 40) / qr.size);
      const [side, top] = [scale * qr.size, Math.round(middle - (scale * qr.size) / 2)];
      pen.fillStyle = "#ffffff";
      pen.fillRect(right - side, top, side, side);
      this.#shape(qr.path, right - side, top, scale, "dark");
      right -= side + 30;
    }
    if (logo) {
      const scale = Math.min(220 / logo.naturalWidth, 200 / logo.naturalHeight);
      const [width, height] = [logo.naturalWidth * scale, logo.naturalHeight * scale];
      pen.drawImage(
        logo,
        chosen.title || qr ? left : (WIDTH - width) / 2,
        middle - height / 2,
        width,
        height,
      );
      left += width + 30;
    }
    const [x, width] = [(left + right) / 2, right - left];
    const lines = [...inTwoIfLong(chosen.title), siteOf(chosen.link)].filter(Boolean);
    for (const [n, line] of lines.entries()) {
      const [y, isLink] = [middle + (n - (lines.length - 1) / 2) * 62, qr && n === lines.length - 1];
      this.#text(line, x, y, isLink ? 34 : 48, "on-banner", { width, weight: isLink ? 400 : 700 });
    }
  }

  /** @param {string} name */
  #colour(name) {
    return this.#branded[`--${name}`] || this.#theme.getPropertyValue(`--${name}`).trim() || "#eef2f8";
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
    const letters = initial(player.name);
    this.#text(letters, x, y + scale * 0.6, ([...letters].length > 1 ? 10 : 13) * scale, "dark");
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

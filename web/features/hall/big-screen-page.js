// For a projector. Tables keep their places, and take turns by the page if they do not all fit.
/** @import { HallView } from "../../types/hall.js" */
import { byId, h, render } from "../../lib/dom.js";
import { logo } from "../../lib/icons.js";
import { qrCode } from "../../table/invitation.js";
import { breakBeforePort, stripScheme } from "../convention/join-info.js";
import { todaysBest } from "../convention/widgets.js";
import { followHall, headline, tableCard, totals } from "./widgets.js";

const PAGE_MS = 8000;
const LEADERS = 10;
// The smallest card that can still be read, in rem, and the shape that suits its text.
const MIN_CARD = { width: 7.6, height: 3.3 };
const CARD_SHAPE = 1.7;
// So few tables get a row each, with their players beside them.
const MAX_IN_ONE_COLUMN = 3;

/** @type {HallView | null} */
let view = null;
/** @type {{address: string, qr: {size: number, path: string}} | null} */
let sign = null;
let turns = 0;

const api = followHall((latest) => {
  view = latest;
  draw();
});
fetchSign();
new ResizeObserver(() => requestAnimationFrame(draw)).observe(byId("tables"));
setInterval(() => {
  turns += 1;
  fetchSign();
}, PAGE_MS);

/** Again and again, as the machine's address may change. */
async function fetchSign() {
  sign = await api.get("/api/sign").catch(() => sign);
  draw();
}

/** The grid with the largest cards. @param {number} count */
function layOut(count) {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const [width, height] = [byId("tables").clientWidth / rem, byId("tables").clientHeight / rem];
  const maxColumns = Math.max(1, Math.floor(width / MIN_CARD.width));
  const maxRows = Math.max(1, Math.floor(height / MIN_CARD.height));
  const pages = Math.ceil(count / (maxColumns * maxRows));
  const shown = Math.ceil(count / pages);
  if (shown <= Math.min(MAX_IN_ONE_COLUMN, maxRows)) return { columns: 1, rows: shown, pages, shown };
  const size = (/** @type {{columns: number, rows: number}} */ { columns, rows }) =>
    Math.min(width / columns / CARD_SHAPE, height / rows);
  const [grid] = Array.from({ length: maxColumns }, (_, index) => index + 1)
    .map((columns) => ({ columns, rows: Math.ceil(shown / columns) }))
    .filter(({ rows }) => rows <= maxRows)
    .sort((one, other) => size(other) - size(one));
  return { ...grid, pages, shown };
}

function draw() {
  if (!view) return;
  const { tables, best, leaders, connected } = view;
  const { columns, rows, pages, shown } = layOut(Math.max(1, tables.length));
  const page = turns % pages;
  const cards = tables
    .slice(page * shown, (page + 1) * shown)
    .map((table) => tableCard(table, table.name === best, connected));
  render(
    byId("headline"),
    h("h1", null, logo(), h("span", { class: "unseen" }, "The hall")),
    h("div", { class: "headline" }, headline(view)),
    h(
      "p",
      { class: "aside" },
      h("span", { class: "totals" }, totals(view)),
      pages > 1 && `Page ${page + 1} of ${pages}`,
    ),
  );
  render(
    byId("tables"),
    h("div", { class: "cards", style: { "--columns": columns, "--rows": rows } }, cards),
  );
  render(
    byId("day"),
    todaysBest(leaders, LEADERS),
    sign &&
      h(
        "div",
        { class: "hall-sign" },
        qrCode(sign.qr, "QR code for the hall's phone page"),
        h(
          "p",
          null,
          h("span", { class: "eyebrow" }, "Find a seat"),
          h("b", { class: "address" }, breakBeforePort(stripScheme(sign.address))),
        ),
      ),
  );
}

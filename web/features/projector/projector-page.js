// The black page that a projector throws on the board. It holds no token, so it can show no secret.
/** @import { Board, View } from "../../lib/types.js" */
/** @import { PictureSize, ProjectorView } from "../../types/projector.js" */
import { AnonymousApi, ApiError } from "../../lib/api.js";
import { byId, render } from "../../lib/dom.js";
import { ViewStream } from "../../lib/stream.js";
import { cornersOf, homography, inPixels, sameShape } from "./geometry.js";
import { BoardProjection } from "./projection.js";

const CALL_EVERY_MS = 4000;

const api = new AnonymousApi();
const projection = new BoardProjection();
const page = {
  view: /** @type {View | null} */ (null),
  board: /** @type {Board | null} */ (null),
  /** What `board` was fetched for. */
  subject: "",
  reported: /** @type {PictureSize | null} */ (null),
  busy: false,
};

byId("picture").append(projection.element);
new ViewStream(api, (view) => {
  // After a restart, the table has forgotten this page.
  const forgotten = !view.extensions.projector && page.view?.extensions.projector;
  page.view = view;
  if (forgotten || subject() !== page.subject) catchUp();
  draw();
}).open();
catchUp();
setInterval(catchUp, CALL_EVERY_MS);
addEventListener("resize", () => {
  catchUp();
  draw();
});
addEventListener("click", () => document.documentElement.requestFullscreen?.().catch(() => {}));

/** @returns {PictureSize} */
function picture() {
  return { width: innerWidth, height: innerHeight };
}

/** Empty with no board. Tiles lie differently in each saved game. */
function subject() {
  const projector = page.view?.extensions.projector;
  // The board is kept while a restarted table catches up, or a show that began meanwhile would be blank.
  if (!projector) return page.subject;
  const { board } = projector;
  return board ? `${board} ${page.view?.sitting}` : "";
}

/** Tells the table that this page is showing, and fetches the board if that has changed. */
async function catchUp() {
  if (page.busy || document.hidden) return;
  page.busy = true;
  try {
    do {
      const [size, wanted] = [picture(), subject()];
      await api.post("/api/projector/page", { picture: size, replaces: page.reported });
      page.reported = size;
      if (wanted === page.subject) continue;
      page.board = wanted ? await api.get("/api/projector/board") : null;
      page.subject = wanted;
      projection.load(page.board);
      draw();
    } while (subject() !== page.subject || !sameShape(page.reported, picture()));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
  } finally {
    page.busy = false;
  }
}

function draw() {
  const { view, board } = page;
  if (!view) return;
  const projector = view.extensions.projector;
  const alignment = projector?.alignment;
  const fits = alignment && sameShape(alignment.picture, picture());
  const ready = fits && board && page.subject === subject();
  projection.draw(
    view,
    projector,
    ready ? homography(cornersOf(board), inPixels(alignment, picture())) : null,
  );
  render(byId("advice"), projector && !fits && advice(projector));
}

/** @param {ProjectorView} projector */
function advice({ board, alignment }) {
  if (!board)
    return "The projector is ready. Start a game, or open Projector on the host's page to align it.";
  return alignment
    ? "This is not the picture that was aligned. Click to fill the screen, or align it again."
    : "To align this with the board, open Projector on the host's page.";
}

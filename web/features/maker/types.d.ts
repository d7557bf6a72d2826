// The shapes of docs/reference/game-files.md, and of the Make page's own state.
import type { Drag, Plan } from "../../content/boards/types.js";
import type { Child, Point, Unchecked } from "../../lib/types.js";
import type { GameEditor } from "./editor.js";

/** `layout` is no file. It is kept among them so that an undo and a reload restore it too. */
export type Files = { game: Unchecked; board: Plan; cards: Unchecked; art?: Unchecked; layout: Layout };
export type Listing = { id: string; title: string; shipped: boolean; problem: string };
export type GameList = { games: Listing[]; question_decks: Record<string, string> };
export type Report = { sentences: string[]; landings: Record<string, number> };
export interface Tool {
  glyph: string;
  /** Its panel is a long form, which takes room from the picture on a phone. */
  tall?: boolean;
  panel(editor: GameEditor): Child;
  tap?(editor: GameEditor, at: Point): void;
  grab?(editor: GameEditor, at: Point): Drag | null;
  overlay?(editor: GameEditor): Child;
}
export interface Layout {
  shape: string;
  columns: number;
  rows: number;
  count: number;
  turns: number;
  spokes: number;
  between: number;
  along: number;
  /** Where space 1 is, as a key of CORNERS. */
  corner: string;
  zigzag: boolean;
  square: boolean;
  reversed: boolean;
  /** Two opposite corners of the track, as shares of the sheet, once they have been dragged. */
  box: Point[] | null;
}

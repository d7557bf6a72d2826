// The shapes of companion/engine/plan.py and docs/reference/content-files.md.
import type { Point, Unchecked } from "../../lib/types.js";
import type { Draft } from "./draft.js";

export type Spot = { id: string; x: number; y: number; kind: string; traits?: Record<string, string> };
export type Link = { a: string; b: string; kind?: string };
export interface Sheet {
  id: string;
  name: string;
  width: number;
  height: number;
  outline?: number[][];
  photo?: string;
  spaces: Spot[];
  links: Link[];
}
export type Plan = { version: 1; game: string; name: string; sheets: Sheet[] };
export type Trait = { id: string; label: string; choices: Record<string, string>; required: boolean };
export type SpaceKind = { id: string; label: string; colour: string; traits: Trait[] };
export interface Legend {
  spaces: SpaceKind[];
  links: Record<string, string>;
  one_way: boolean;
  hex_grid: [string, string] | null;
  help: string;
}
export type Fault = { text: string; sheet: string; spaces: string[]; file: string };
export interface GameContent {
  id: string;
  title: string;
  legend: Legend;
  boards: { name: string; title: string }[];
  box: { file: string; holds: string[]; corrected: boolean }[];
}
export type SavedFile = { values: Unchecked; schema?: Unchecked; revision: string };
export interface SaveResult {
  saved: boolean;
  game: string;
  board: string;
  faults: Fault[];
  trial: { games: { players: number; winner: string; turns: number }[]; problem: string } | null;
  notes: string[];
  title: string;
  revisions: Record<string, string>;
}

/** What the photo and size controls need of an editor. */
export type SheetEditor = { draft: Draft<Unchecked>; sheet: Sheet; draw(): void; onPhotoAdded?(): void };
/** What new spaces are made as. */
export type Brush = { kind: string; traits?: Record<string, string> };
/** A picture as taken, and where the sheet's corners are in it, as shares of its size. */
/** `guess` is the sheet's size as it was last guessed from the corners. */
export type PhotoCorners = { snapshot: string; corners: Point[]; guess?: number[] };
/** A drag under way. `end(false)` means that it was cut short. */
export type Drag = { move(at: Point): void; end(finished: boolean): void };
export interface HexGrid {
  /** The centres of the top left and bottom right hexes. */
  first: Point;
  last: Point;
  columns: number;
  rows: number;
  flat: boolean;
  /** Which way every second row, or column of flat-topped hexes, is shifted: 1 or -1. */
  shift: number;
}

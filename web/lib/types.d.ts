// The shapes of docs/reference/api.md and docs/reference/panels.md. Import with: /** @import { View } from "./types.js" */
import type { Api } from "./api.js";

// biome-ignore lint/suspicious/noExplicitAny: each game and extension knows its own shapes
export type Unchecked = any;
export type Child = Node | string | number | null | undefined | false | Child[];
export type Face = number | string;
export type Answer = Face[] | string | Record<string, number> | null;
export type Point = { x: number; y: number };

export interface Option {
  id: string;
  label: string;
  hint?: string;
  route?: string[];
  tone?: "plain" | "new" | "capture" | "home";
  space?: string;
  pawn?: string;
  colour?: string;
}
export type Thing = { id: string; label: string; min: number; max: number; group?: string };
interface PromptBase {
  id: string;
  /** The game's own name for the question. */
  key: string;
  seat: number;
  text: string;
  why: string;
  required: boolean;
  secret: boolean;
  cover: string;
  lesson: string;
  deck: string;
}
export type Roll = PromptBase & { kind: "roll"; dice: { name: string; faces: Face[] }[]; bag: boolean };
export type Move = PromptBase & { kind: "move"; pawn: string; options: Option[] };
export type Choose = PromptBase & { kind: "choose"; options: Option[] };
export type Amounts = PromptBase & { kind: "amounts"; things: Thing[]; min: number; max: number };
export type TextPrompt = PromptBase & { kind: "text"; longest: number };
export type Prompt = Roll | Move | Choose | Amounts | TextPrompt;

export interface Seat {
  seat: number;
  name: string;
  colour: string;
  bot: boolean;
  phone: boolean;
  skill: string;
  person: number | null;
  score: { points: number; goal: number; text: string };
  pawns: { id: string; label: string; mark: string }[];
}
export interface LogEntry {
  version: number;
  text: string;
  seat?: number | null;
  cue?: string;
  spaces?: string[];
  lesson?: string;
}
export type Cue = { meaning: string; colour: string; rhythm: string; spaces: string[] };

export interface View {
  version: number;
  game: string | null;
  title: string;
  sitting: number | null;
  options: Record<string, string>;
  role: "host" | "screen" | "seat" | "guest" | "spectator";
  seat: number | null;
  me: { id: number; name: string } | null;
  seats: Seat[];
  people: { id: number; name: string; seat: number | null }[];
  turn: number | null;
  winner: number | null;
  last_round: boolean;
  pawns: Record<string, string>;
  sensed: Record<string, string | null>;
  misplaced: { pawn: string; belongs: string | null }[];
  prompts: Prompt[];
  waiting: { seat: number; kind: string; text: string }[];
  public: Unchecked;
  mine: Unchecked;
  log: LogEntry[];
  cues: Cue[];
  focus: string | null;
  cursor: { prompt: string; option: string; label: string } | null;
  countdown: { pawn: string; space: string; seconds: number } | null;
  half_roll: Face[] | null;
  which: { space: string; pawns: string[] } | null;
  notice: string;
  down: { name: string; detail?: string }[];
  paused: boolean;
  held: boolean;
  take_back?: string | null;
  undo?: { label: string; reveals: boolean } | null;
  join_code?: string;
  extensions: Record<string, Unchecked>;
}

export type Space = Point & { id: string; radius: number; label: string; minor?: boolean; stand?: boolean };
export interface Shape {
  kind: "shape";
  path: string;
  fill?: string;
  stroke?: string;
  width?: number;
  opacity?: number;
  dashed?: boolean;
}
export type ArtText = Point & { kind: "words"; text: string; size: number; colour: string; turn?: number };
export type Photo = { name: string; width: number; height: number; transform: number[]; clip: string };
export interface Board {
  name: string;
  width: number;
  height: number;
  spaces: Space[];
  art: (Shape | ArtText)[];
  photos?: Photo[];
}

export interface Setting {
  id: string;
  label: string;
  choices: Record<string, string>;
  help: string;
  per_seat: boolean;
  advanced: boolean;
}
export interface GameInfo {
  id: string;
  title: string;
  summary: string[];
  lessons: Record<string, string>;
  seats: [number, number];
  colours: Record<string, string>;
  quick: Record<string, string>;
  settings: Setting[];
}
export type Invitation = { url: string; code: string; address: string; qr: { size: number; path: string } };

/** All that is needed to draw a prompt's controls. */
export interface PromptContext {
  view: View;
  /** What is kept between redraws under this name: `initial` at first. A prompt's id names a draft. */
  remember<T extends object>(name: string, initial: T): T;
  redraw(): void;
  answer(prompt: Prompt, answer: Answer): Promise<boolean>;
}

export interface Context extends PromptContext {
  place: "phone" | "table";
  api: Api;
  /** Whose secrets `mine` holds. Null for a spectator, and on the table screen unless someone peeks. */
  seat: number | null;
  mine: Unchecked;
  spaces: Map<string, Space>;
  catalogue: GameInfo[];
}

export interface Panels {
  card?(context: Context): Child;
  secrets?(context: Context): Child;
  score?(context: Context, seat: Seat): Child;
  markers?(context: Context): Child;
  prompt?(context: Context, prompt: Prompt): Child;
  claims?(context: Context, prompt: Prompt): boolean;
  spoken?(context: Context): string;
}

export interface Extension {
  top?(context: Context): Child;
  side?(context: Context): Child;
  lobby?(context: Context): Child;
  controls?(context: Context, prompt: Prompt): Child;
  idle?(context: Context): Child;
  guest?(context: Context): Child;
  card?(context: Context): Child;
  prompt?(context: Context, prompt: Prompt): Child;
}

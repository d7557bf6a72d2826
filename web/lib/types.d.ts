// Import with: /** @import { View } from "./types.js" */
// The view's types are generated from Python. The rest are those of docs/reference/api.md and panels.md.
import type { Extensions } from "../types/extensions.js";
import type * as generated from "../types/view.js";
import type { Api } from "./api.js";

export type {
  Face,
  LightCue as Cue,
  LogLine as LogEntry,
  Option,
  SeatSummary as Seat,
  Thing,
} from "../types/view.js";

// biome-ignore lint/suspicious/noExplicitAny: each game and extension knows its own shapes
export type Unchecked = any;
export type Child = Node | string | number | null | undefined | false | Child[];
export type Point = { x: number; y: number };

/** Null asks the table to roll. */
export type Answer = generated.Answer | null;

/** The table gives each prompt an id as it sends it. */
type WithId<T> = T & { id: string };
export type Roll = WithId<generated.Roll>;
export type Move = WithId<generated.Move>;
export type Choose = WithId<generated.Choose>;
export type Amounts = WithId<generated.Amounts>;
export type TextPrompt = WithId<generated.Text>;
export type Prompt = WithId<generated.Prompt>;

export interface View<Public = Unchecked> extends Omit<generated.View, "extensions" | "prompts" | "public"> {
  /** A feature that is written elsewhere may add a key of its own. */
  extensions: Extensions & Record<string, unknown>;
  prompts: Prompt[];
  public: Public;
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
  only_with: Record<string, string[]>;
  default: string;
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
export type Invitation = {
  url: string;
  code: string;
  address: string;
  qr: { size: number; path: string };
  waiting: boolean;
};

/** All that is needed to draw a prompt's controls. */
export interface PromptContext {
  view: View;
  /** What is kept between redraws under this name: `initial` at first. A prompt's id names a draft. */
  remember<T extends object>(name: string, initial: T): T;
  redraw(): void;
  answer(prompt: Prompt, answer: Answer): Promise<boolean>;
}

/** A game's panels give the types of its `view.public` and `mine`. */
export interface Context<Public = Unchecked, Private = Unchecked> extends PromptContext {
  view: View<Public>;
  place: "phone" | "table";
  api: Api;
  /** Whose secrets `mine` holds. Null for a spectator, and on the table screen unless someone peeks. */
  seat: number | null;
  mine: Private | null;
  spaces: Map<string, Space>;
  catalogue: GameInfo[];
  /** Brings another open prompt to the stage. */
  open(prompt: Prompt): unknown;
}

/** How the stage should treat one prompt. */
export interface Staging {
  /** A few words for the button that opens it. On the table screen they must tell no secret. */
  label?: string;
  /** An optional prompt that takes the stage as soon as it arrives. */
  urgent?: boolean;
  /** Its button sends its only option, with no second tap. */
  atOnce?: boolean;
  /** It stays open after an answer, if the game asks it again. */
  stays?: boolean;
  /** Whether it is answered on the map. By default it is if any option names a space. */
  map?: boolean;
  /** False where a bot has no advice to give. */
  advice?: boolean;
}

/** What one log entry adds to the result of its action. With no title, it only adds its line to another's. */
export interface ResultPart {
  title?: string;
  tone?: "good" | "bad" | "news";
  /** It heads the result even if an earlier part has a title. */
  leads?: boolean;
  /** Whose badge and colour it has, if not the entry's seat's. */
  about?: number;
  /** Who must read it. By default, the seat that a titled entry is about. */
  seats?: number[];
  /** A later result on the same topic replaces this one, even unread. */
  topic?: string;
  /** In place of the entry's sentence. */
  text?: string;
  /** In place of the sign and the title. */
  content?: Child;
}

export interface Panels {
  references?(context: Context): Record<string, () => Child>;
  glance?(context: Context): Child;
  featured?(context: Context): boolean;
  staging?(context: Context, prompt: Prompt): Staging | null | undefined;
  result?(context: Context, entry: generated.LogLine): ResultPart | null | false | undefined;
  card?(context: Context): Child;
  secrets?(context: Context): Child;
  hasSecrets?(context: Context): boolean;
  score?(context: Context, seat: generated.SeatSummary): Child;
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

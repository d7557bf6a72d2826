// Generated from companion/table/view_types.py. Change the Python, then run `make types`.

export type View = SetupView & SeatsView & GameView & LiveView & LightsView & FeaturesView & LogView & OwnView & RigView & IdentityView;

export type Face = number | string;

export type Answer = (number | string)[] | string | Record<string, number>;

export type Prompt = Roll | Move | Choose | Amounts | Text;

export interface Amounts {
  kind: "amounts";
  key: string;
  seat: number;
  text: string;
  why: string;
  doing: string;
  required: boolean;
  secret: boolean;
  cover: string;
  lesson: string;
  deck: string;
  things: Thing[];
  min: number;
  max: number;
}

export interface Choose {
  kind: "choose";
  key: string;
  seat: number;
  text: string;
  why: string;
  doing: string;
  required: boolean;
  secret: boolean;
  cover: string;
  lesson: string;
  deck: string;
  options: Option[];
}

export interface ClaimView {
  id: number;
  name: string;
  person: number | null;
  guest: number | null;
  new_name: string;
}

export interface CountdownView {
  pawn: string;
  space: string;
  seconds: number;
}

export interface CursorView {
  prompt: string;
  option: string;
  label: string;
}

export interface DeviceDownView {
  name: string;
  detail?: string;
}

export interface Die {
  name: string;
  faces: (number | string)[];
}

export interface FeaturesView {
  show: ShowView | null;
  extensions: Record<string, any>;
}

export interface GameView {
  version: number;
  paused: boolean;
  turn: number | null;
  winner: number | null;
  last_round: boolean;
  held: boolean;
  pawns: Record<string, string>;
  waiting: WaitingView[];
  public: any;
}

export interface IdentityView {
  role: "guest" | "host" | "screen" | "seat" | "spectator";
  me: Me | null;
}

export interface LightCue {
  meaning: string;
  colour: string;
  rhythm: "blink" | "chase" | "pulse" | "steady" | "turns";
  spaces: string[];
  turns?: string[];
}

export interface LightShow {
  seconds: number;
  waves: Wave[];
  dark: number;
}

export interface LightsView {
  focus: string | null;
  cues: LightCue[];
  lit: boolean;
}

export interface LiveView {
  sensed: Record<string, string | null>;
  misplaced: Misplaced[];
  cursor: CursorView | null;
  countdown: CountdownView | null;
  half_roll: (number | string)[];
  which: WhichPawnView | null;
  claims: ClaimView[];
  policy: Policy;
  notice: string;
}

export interface LogLine {
  version: number;
  text: string;
  kind: string;
  facts: Record<string, any>;
  seat?: number | null;
  cue?: string;
  spaces?: string[];
  lesson?: string;
  only?: number[] | null;
}

export interface LogView {
  log: LogLine[];
}

export interface Me {
  id: number;
  name: string;
}

export interface Misplaced {
  pawn: string;
  belongs: string | null;
}

export interface Move {
  kind: "move";
  key: string;
  seat: number;
  text: string;
  why: string;
  doing: string;
  required: boolean;
  secret: boolean;
  cover: string;
  lesson: string;
  deck: string;
  pawn: string;
  options: Option[];
  lit: boolean;
}

export interface Option {
  id: string;
  label: string;
  hint?: string;
  route?: string[];
  tone?: "capture" | "home" | "new" | "plain";
  space?: string;
  pawn?: string;
  colour?: string;
}

export interface OwnView {
  seat: number | null;
  prompts: Record<string, any>[];
  mine: any;
  take_back: string | null;
  take_back_id: string | null;
  undo?: UndoView | null;
}

export interface PawnView {
  id: string;
  label: string;
  mark: string;
}

export interface PersonView {
  id: number;
  name: string;
  seat: number | null;
}

export interface Policy {
  typed_dice: boolean;
  quick_label: string | null;
  screen_starts: boolean;
  rematch: boolean;
}

export interface RigView {
  down: DeviceDownView[];
  join_code?: string;
}

export interface Roll {
  kind: "roll";
  key: string;
  seat: number;
  text: string;
  why: string;
  doing: string;
  required: boolean;
  secret: boolean;
  cover: string;
  lesson: string;
  deck: string;
  dice: Die[];
  bag: boolean;
}

export interface Score {
  points: number;
  goal: number;
  text: string;
}

export interface SeatSummary {
  seat: number;
  name: string;
  colour: string;
  bot: boolean;
  phone: boolean;
  skill: "easy" | "hard" | "normal";
  person: number | null;
  score: Score;
  pawns: PawnView[];
}

export interface SeatsView {
  seats: SeatSummary[];
}

export interface SetupView {
  people: PersonView[];
  game: string | null;
  title: string | null;
  sitting: number | null;
  options: Record<string, string>;
}

export interface ShowView {
  id: string;
  delay: number;
  show: LightShow;
}

export interface Text {
  kind: "text";
  key: string;
  seat: number;
  text: string;
  why: string;
  doing: string;
  required: boolean;
  secret: boolean;
  cover: string;
  lesson: string;
  deck: string;
  longest: number;
}

export interface Thing {
  id: string;
  label: string;
  min: number;
  max: number;
  group: string;
}

export interface UndoView {
  id: string;
  label: string;
  reveals: boolean;
}

export interface WaitingView {
  seat: number;
  kind: string;
  text: string;
}

export interface Wave {
  effect: "beam" | "close" | "comet" | "glow" | "ripple" | "sparkle" | "spin" | "sweep";
  colour: string;
  spaces: string[];
  at: number;
  travel: number;
  rise: number;
  hold: number;
  fade: number;
  level: number;
  reach: number;
  angle: number;
}

export interface WhichPawnView {
  space: string;
  pawns: string[];
}

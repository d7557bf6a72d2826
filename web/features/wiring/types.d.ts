// The replies of docs/guides/wiring.md.
export type Stage = "lights" | "sensors" | "check";
export type Choice = { game: string; board: string; parts: string; anchor: string };
export type Guess = { space: string; colour: string };
export type Answer = { do: "point" | "accept" | "skip" | "finish" | "back"; space?: string; count?: number };

export interface Progress {
  choice: Choice;
  title: string;
  tiles: boolean;
  stage: Stage;
  stages: Stage[];
  led: number;
  last: string | null;
  guesses: Guess[];
  asked: string | null;
  lit: string[];
  sensed: string[];
  placings: number;
  can_go_back: boolean;
  note: string;
}
export interface State {
  step: number;
  led_count: number;
  can: Stage[];
  idle_seconds: number;
  walk: Progress | null;
  ended: "saved" | "left" | "discarded" | "idle" | "game" | null;
  down: { name: string; detail: string; stages: Stage[] }[];
  simulated?: { leds: Record<string, string>; pawn: string | null };
}
export interface BoardInfo {
  spaces: number;
  tiles: boolean;
  mapped: boolean;
  learned: boolean;
  dark: number;
  draft: { choice: Choice; leds: number; sensors: number } | null;
}

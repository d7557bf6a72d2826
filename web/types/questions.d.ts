// Generated from companion/features/questions. Change the Python, then run `make types`.

export interface GuessesView {
  open: OpenGuessing | null;
  reveal: Reveal | null;
}

export interface OpenGuessing {
  poll: Poll;
  seats: number[];
  locked: number[];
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

export interface Poll {
  id: string;
  text: string;
  options: Option[];
  illustration: string;
}

export interface Reveal {
  version: number;
  answer: string;
  guesses: RevealedGuess[];
}

export interface RevealedGuess {
  seat: number;
  label: string;
  right: boolean;
  score: [number, number];
}

export interface TimerView {
  seat: number;
  seconds: number;
  left: number;
  running: boolean;
}

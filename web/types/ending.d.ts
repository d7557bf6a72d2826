// Generated from companion/features/ending. Change the Python, then run `make types`.

export interface AwardView {
  title: string;
  text: string;
}

export interface EndingView {
  edition: number;
  rematch: RematchView | null;
  replay: string | null;
}

export interface MissedQuestion {
  text: string;
  given: string;
  answer: string;
}

export interface NameRecord {
  name: string;
  played: number;
  won: number;
  games: Record<string, Tally>;
}

export interface Ranked {
  seat: number;
  name: string;
  points: number;
  place: number;
  score: string;
  colour: string;
  bot: boolean;
  award: AwardView;
  asked: number;
  right: number;
  missed: MissedQuestion[];
  record: Tally | null;
}

export interface Recap {
  id: number;
  game: string;
  title: string;
  started: number;
  winner: number;
  headline: string;
  turns: number;
  rounds: number;
  ranking: Ranked[];
  scores: ScorePoint[];
  turning_points: TurningPoint[];
  withheld: boolean;
}

export interface RematchView {
  ready: number[];
  needed: number[];
}

export interface ScorePoint {
  turn: number;
  points: number[];
}

export interface Tally {
  played: number;
  won: number;
}

export interface TurningPoint {
  turn: number;
  round: number;
  seat: number;
  title: string;
  text: string;
}

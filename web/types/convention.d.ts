// Generated from companion/features/convention. Change the Python, then run `make types`.

export interface AwayView {
  seat: number;
  person: number | null;
}

export interface CallView {
  ticket: number;
  seat: number | null;
  ends: number | null;
}

export interface ConventionView {
  stage: "attract" | "lobby" | "playing" | "results";
  edition: string;
  game: string;
  quick: boolean;
  crowd: boolean;
  line: TicketView[];
  calls: CallView[];
  leaders: Leader[];
  crowd_leaders: Onlooker[];
  tidying?: boolean;
  teaser?: Teaser | null;
  places?: PlaceView[];
  here?: number[];
  ends?: number | null;
  clock?: number | null;
  closing?: "empty" | "overtime" | null;
  results?: ResultView[];
  open?: number[];
  warned?: WarningView[];
  away?: AwayView[];
  poll?: Poll | null;
  solved?: Solved | null;
}

export interface Leader {
  name: string;
  wins: number;
  points: number;
}

export interface Onlooker {
  name: string;
  right: number;
  asked: number;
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

export interface PlaceView {
  colour: string;
  ticket: number | null;
}

export interface Poll {
  id: string;
  text: string;
  options: Option[];
  illustration: string;
}

export interface ResultView {
  seat: number;
  person: number | null;
  outcome: "bot played" | "finished" | "joined late" | "unfinished" | "won";
  moves: number;
  seat_moves: number;
  rank: number | null;
}

export interface Solved {
  poll: Poll;
  option: string;
  votes: Record<string, number>;
}

export interface Teaser {
  subject: string;
  text: string;
  choices: string[];
  answer: string | null;
  is_question: boolean;
}

export interface TicketView {
  ticket: number;
  name: string;
  person: number | null;
}

export interface WarningView {
  seat: number;
  ends: number | null;
  more: boolean;
  alone: boolean;
}

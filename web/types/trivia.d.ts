// Generated from companion/games/trivia/views.py. Change the Python, then run `make types`.

export type PublicView = Public;

export type PrivateView = Private | null;

export interface CardView {
  seat: number;
  colour: string;
  deck: string;
  category: string;
  heading: string;
  manner: "aloud" | "box" | "choices" | "typed";
  stake?: string;
  reader?: number | null;
  id?: string;
  subject?: string;
  text?: string;
  choices?: Option[];
  answer?: string;
  also?: string[];
  given?: string;
  right?: boolean | null;
  overruled?: boolean;
  picture?: string;
  sound?: string;
  illustration?: string;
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

export interface Private {
  card: CardView;
}

export interface Public {
  step: string;
  ships: Starship[];
  goal: number;
  decks: Record<string, string>;
  quick: boolean;
  round: number;
  rounds: number | null;
  last_round: boolean;
  card: CardView | null;
  last: CardView | null;
}

export interface Starship {
  space: string;
  insignia?: string[];
  right?: number;
  wrong?: number;
  finished?: boolean;
}

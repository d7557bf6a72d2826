// Generated from companion/games/datagame/views.py. Change the Python, then run `make types`.

export type PublicView = Public;

export type PrivateView = Private;

export interface CounterView {
  id: string;
  name: string;
  colour: string;
  icon: Shape[];
  token: boolean;
  secret: boolean;
}

export interface EventCardView {
  id: string;
  deck: string;
  colour: string;
  title: string;
  text: string;
  icon?: Shape[];
  picture?: string;
  helps?: Record<string, number>;
}

export interface Holdings {
  spaces: (string | null)[];
  counters: Record<string, number>;
  cards: string[];
  hidden_cards: number;
  misses: number;
  waiting: boolean;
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
  counters: Record<string, number>;
  hand: EventCardView[];
  reading: ShownView | null;
}

export interface Public {
  step: string;
  choice: string;
  free_play: boolean;
  has_secrets: boolean;
  round: number;
  rounds: number | null;
  counters: CounterView[];
  seats: Holdings[];
  shown: ShownView | null;
  question: QuestionView | null;
}

export interface QuestionView {
  seat: number;
  heading: string;
  manner: "aloud" | "choices" | "typed";
  stake?: string;
  id?: string;
  subject?: string;
  text?: string;
  choices?: Option[];
  answer?: string;
  given?: string;
  right?: boolean | null;
  picture?: string;
  sound?: string;
  illustration?: string;
}

export interface Shape {
  kind: "shape";
  path: string;
  fill?: string;
  stroke?: string;
  width?: number;
  opacity?: number;
  dashed?: boolean;
}

export interface ShownView {
  seat: number;
  card: EventCardView;
  told: string[];
  reader: number | null;
  undecided: boolean;
}

// Generated from companion/features/playtest. Change the Python, then run `make types`.

export interface Bin {
  least: number;
  most: number;
  count: number;
}

export interface CardUse {
  id: string;
  deck: string;
  text: string;
  tries: number;
  misses: number;
}

export interface OwnRating {
  sitting: number | null;
  stars: number;
  comment: string;
}

export interface Report {
  game: string;
  title: string;
  bots: boolean;
  games: number;
  finished: number;
  won_by_bots: number;
  wins: Wins[];
  game_turns: Spread | null;
  game_minutes: Spread | null;
  turn_actions: Spread | null;
  turn_seconds: Spread | null;
  people: number;
  left: number;
  left_by_round: Spread | null;
  spaces: SpaceUse[];
  cards: CardUse[];
  looping: string[];
  stars: number[];
  reviews: Review[];
  sentences: string[];
}

export interface Review {
  game: number;
  seat: number;
  started: number;
  name: string;
  stars: number;
  comment: string;
  won: boolean;
}

export interface SpaceUse {
  id: string;
  label: string;
  landings: number;
  left: number;
}

export interface Spread {
  count: number;
  mean: number;
  least: number;
  median: number | number;
  most: number;
  usual: [number, number];
  bins: Bin[];
}

export interface Wins {
  players: number;
  games: number;
  by_seat: number[];
  by_order: number[];
  margin: number;
}

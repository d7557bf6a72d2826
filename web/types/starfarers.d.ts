// Generated from companion/games/starfarers/views.py. Change the Python, then run `make types`.

export type PublicView = Public;

export type PrivateView = Private;

export interface FleetView {
  points: number;
  cards: number;
  parts: Record<string, number>;
  thrust: number;
  firepower: number;
  fame: number;
  colonies: string[];
  ports: string[];
  posts: string[];
  ships: Ship[];
  friendships: string[];
  allies: string[];
  trophies: string[];
}

export interface FriendshipView {
  title: string;
  illustration: string;
}

export interface Offer {
  seat: number;
  give: Record<string, number>;
  get: Record<string, number>;
  to: number[];
  words: string;
}

export interface Private {
  hand: Record<string, number>;
  rates: Record<string, number>;
  quotes: Quote[];
  tokens: Record<string, string>;
  friendships: Record<string, string>;
  reading: string[];
  illustration: string;
}

export interface Public {
  phase: string;
  turn: number;
  goal: number;
  real_cards: boolean;
  costs: Record<string, Record<string, number>>;
  rounds_left: number | null;
  fleets: FleetView[];
  friendships: Record<string, string>;
  friendship_cards: Record<string, FriendshipView>;
  illustration: string;
  blocked: string[];
  tokens: Record<string, string>;
  bank: Record<string, number>;
  reserve: number;
  dice: (number | string)[];
  balls: (number | string)[];
  speed: number | null;
  offers: Offer[];
  offers_made: number;
  story: StoryView | null;
}

export interface Quote {
  item: string;
  cost: Record<string, number>;
  missing?: Record<string, number>;
  obstacle?: string;
}

export interface Ship {
  number: number;
  item: string;
  space: string;
}

export interface StoryView {
  reader: number;
  lines: string[];
  title: string;
  picture: string;
}

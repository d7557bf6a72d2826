// What companion/games/starfarers/views.py sends.
export type Cards = Record<string, number>;
export interface Fleet {
  points: number;
  cards: number;
  parts: Record<string, number>;
  thrust: number;
  firepower: number;
  fame: number;
  colonies: string[];
  ports: string[];
  posts: string[];
  ships: { number: number; item: string; space: string }[];
  friendships: string[];
  allies: string[];
  trophies: string[];
}
export type Offer = { seat: number; give: Cards; get: Cards; to: number[]; words: string };
export interface Galaxy {
  phase: "setup" | "production" | "building" | "encounter" | "flight";
  turn: number;
  goal: number;
  real_cards: boolean;
  rounds_left: number | null;
  fleets: Fleet[];
  blocked: string[];
  tokens: Record<string, string>;
  bank: Cards;
  reserve: number;
  dice: number[];
  balls: string[];
  speed: number | null;
  offers: Offer[];
  story: { reader: number; lines: string[] } | null;
}
export type Quote = { item: string; cost: Cards; missing?: Cards; obstacle?: string };
export interface Secrets {
  hand: Cards;
  rates: Cards;
  quotes: Quote[];
  tokens: Record<string, string>;
  friendships: Record<string, string>;
  reading: string[];
}

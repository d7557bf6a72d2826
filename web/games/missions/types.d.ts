// What companion/games/missions/views.py sends.
export type Star = { card: string; name: string; holders: number[] };
export type Sector = { faces: string; tile: number; name: string; stars: string[] };
export type DrawnCard = { seat: number; where: string; name: string; text: string; effect: string };
export interface Ship {
  space: string;
  starpath: string;
  markers: number;
  done: string[];
  home: string;
  homeward: boolean;
  warp_bonus: number;
  teleports: number;
  boosted: boolean;
}
export interface Galaxy {
  goal: number;
  quick: boolean;
  started: boolean;
  closing: boolean;
  sectors: Sector[];
  explored: Record<string, Star>;
  ships: Ship[];
  latest: DrawnCard | null;
}
export type Lead = { space: string; label: string; completes: boolean };
export interface Mission {
  id: string;
  title: string;
  text: string;
  task: string;
  have: number;
  need: number;
  leads: Lead[];
}
export type Hand = { missions: Mission[]; declares: boolean };

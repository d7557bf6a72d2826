// Generated from companion/games/missions/views.py. Change the Python, then run `make types`.

export type PublicView = Public;

export type PrivateView = Private;

export interface DrawnCard {
  seat: number;
  where: string;
  name: string;
  text: string;
  effect: string;
  illustration: string;
}

export interface FaceUpMission {
  title: string;
  task: string;
  id: string;
  illustration: string;
}

export interface Lead {
  space: string;
  label: string;
  completes: boolean;
}

export interface MissionView {
  id: string;
  title: string;
  text: string;
  task: string;
  have: number;
  need: number;
  leads: Lead[];
  seeks: string;
  illustration: string;
}

export interface Private {
  missions: MissionView[];
  declares: boolean;
}

export interface Public {
  goal: number;
  quick: boolean;
  started: boolean;
  closing: boolean;
  sectors: SectorView[];
  explored: Record<string, StarView>;
  ships: ShipView[];
  latest: DrawnCard | null;
}

export interface SectorView {
  faces: string;
  tile: number;
  name: string;
  stars: string[];
}

export interface ShipView {
  space: string;
  starpath: string;
  home: string;
  markers: number;
  done: string[];
  face_up: FaceUpMission[];
  homeward: boolean;
  finished: boolean;
  visited: string[];
  warp_bonus: number;
  impulse_bonus: number;
  teleports: number;
  boosted: boolean;
}

export interface StarView {
  card: string;
  name: string;
  holders: number[];
}

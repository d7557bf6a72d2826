// Generated from companion/features/hall. Change the Python, then run `make types`.

export interface HallView {
  role: "host" | "spectator";
  connected: boolean;
  tables: TableCard[];
  best: string | null;
  leaders: Leader[];
  games: number;
  host: HostView | null;
}

export interface HostView {
  broker: string;
  trouble: string[];
  problems: Record<string, Problem[]>;
  uncounted: string[];
  removed: number;
}

export interface Leader {
  name: string;
  wins: number;
  points: number;
}

export interface Problem {
  kind: string;
  text: string;
}

export interface PublishedSeat {
  name: string;
  colour: string;
  bot: boolean;
  points: number;
}

export interface TableCard {
  name: string;
  label: string;
  address: string;
  stage: string;
  title: string;
  seats: PublishedSeat[];
  turn: number | null;
  winner: number | null;
  free: number;
  waiting: number;
  wait: number | null;
}

// What the convention's routes return.
import type { Invitation } from "../../lib/types.js";

export type Qr = { size: number; path: string };

export interface JoinInfo {
  address: string;
  waiting: boolean;
  wifi: { name: string; password: string; qr: Qr } | null;
  watch: Qr | null;
  join: Invitation | null;
}

export interface ConventionSettings {
  game: string;
  options: Record<string, string>;
  seats: number;
  minutes: number;
  patience: number;
  network: string;
  wifi_name: string;
  wifi_password: string;
}

export interface Overview {
  arrangement: ConventionSettings;
  chosen: boolean;
  trouble: string;
  filter: string[];
  day: number;
  games: number;
  names: string[];
}

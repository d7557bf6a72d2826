// `view.extensions.convention`, as companion/features/convention/views.py makes it.
import type { Invitation, Option } from "../../lib/types.js";

export type Ticket = { ticket: number; name: string; person: number | null };
export type Call = { ticket: number; seat: number | null; ends: number | null };
export type Poll = { id: string; text: string; options: Option[] };
export type Result = {
  seat: number;
  person: number | null;
  outcome: "won" | "finished" | "joined late" | "bot played";
  moves: number;
  seat_moves: number;
  rank: number | null;
};
export type Qr = { size: number; path: string };

export interface ConventionView {
  stage: "attract" | "lobby" | "playing" | "results";
  edition: string;
  game: string;
  crowd: boolean;
  line: Ticket[];
  calls: Call[];
  leaders: { name: string; wins: number; points: number }[];
  crowd_leaders: { name: string; right: number; asked: number }[];
  ends?: number | null;
  tidying?: boolean;
  teaser?: {
    subject: string;
    text: string;
    choices: string[];
    answer: string | null;
    is_question: boolean;
  } | null;
  places?: { colour: string; ticket: number | null }[];
  here?: number[];
  quick?: boolean;
  clock?: number | null;
  open?: number[];
  warned?: { seat: number; ends: number | null; more: boolean; alone: boolean }[];
  closing?: "empty" | "overtime" | null;
  results?: Result[];
  away?: { seat: number; person: number | null }[];
  poll?: Poll | null;
  solved?: { poll: Poll; option: string; votes: Record<string, number> } | null;
}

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

// What the doctor's routes return.
export type Heard = {
  number: number;
  source: string;
  text: string;
  ago: number;
  whose?: string;
  why?: string;
};
export type DeviceHealth = {
  name: string;
  ok: boolean;
  detail: string;
  driver: string | null;
  how_to_test: string | null;
  last: Heard | null;
};
export type Pawn = { id: string; label: string; colour: string; names: string[] };
export type Cause = { cause: string; fix: string; serious: boolean };

export type Live = {
  devices: DeviceHealth[];
  events: Heard[];
  ignored: Heard[];
  holding: boolean;
  leds: number;
  pattern: string | null;
  patterns: Record<string, string>;
  tags: Record<string, string[]>;
  enrolling: string | null;
  enrolled: { pawn: string; uid: string; taken_from: string | null } | null;
  refusal: string;
};

export type System = {
  model: string;
  causes: Cause[];
  mapping: string[];
  ports: { path: string; node: string; used_by: string | null }[];
};

// What the rig's routes return.
import type { Cause } from "../doctor/types.js";

export type Connection = { terminal: string; to: string; position: number | null };
export type DeviceKeys = {
  name: string;
  driver: string;
  count?: number;
  max_milliamps?: number;
  order?: string;
};
export type Device = { keys: DeviceKeys; title: string; can: string[]; wiring: Connection[] };
export type Offer = { driver: string; title: string; wiring: Connection[]; refusal: string | null };
export type Found = { driver: string; title: string; address: string };
export type SearchResult = { found: Found[]; notes: string[] };

export type Hearing = {
  port: string;
  driver: string | null;
  baud: number | null;
  heard: string;
  note: string;
  ended: boolean;
};

export type RigView = {
  editable: boolean;
  simulated: boolean;
  damage: string | null;
  model: string;
  single_die: boolean;
  devices: Device[];
  ports: { port: string; title: string }[];
  offers: Offer[];
  causes: Cause[];
  hearing: Hearing | null;
};

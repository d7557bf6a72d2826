// Generated from companion/features/projector. Change the Python, then run `make types`.

export interface Alignment {
  picture: PictureSize;
  corners: [[number, number], [number, number], [number, number], [number, number]];
  version: 1;
}

export interface Guides {
  handles: "corners" | "spaces";
  selected: number;
}

export interface LightCue {
  meaning: string;
  colour: string;
  rhythm: "blink" | "chase" | "pulse" | "steady" | "turns";
  spaces: string[];
  turns?: string[];
}

export interface PictureSize {
  width: number;
  height: number;
}

export interface ProjectorView {
  picture: PictureSize;
  board: string | null;
  picked: boolean;
  alignment: Alignment | null;
  aligned: boolean;
  spaces_outside: number;
  guides: Guides | null;
  flashes: LightCue[];
}

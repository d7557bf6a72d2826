// Generated from companion/features/scenes. Change the Python, then run `make types`.

export interface SceneView {
  id: string;
  kind: string;
  size: "large" | "medium" | "small";
  seconds: number;
  colour: string;
  art: "beam" | "burst" | "cage" | "climb" | "clock" | "colony" | "friends" | "gate" | "home" | "medal" | "planet" | "raiders" | "shatter" | "shield" | "signal" | "slide" | "star" | "station" | "storm" | "swarm" | "target" | "trickster" | "trophy" | "versus" | "warp" | "wormhole";
  title: string;
  text: string;
  badge: string;
  sides: SideView[];
  sound: string;
  say: string;
  buzz: number[];
}

export interface ScenesView {
  mode: "cinematic" | "normal" | "quiet";
  scene: SceneView | null;
  suspense: SuspenseView | null;
  own_sounds: string[];
}

export interface SideView {
  name: string;
  score: string;
  colour: string;
}

export interface SuspenseView {
  title: string;
  colour: string;
}

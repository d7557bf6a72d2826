// Generated from companion/features/simulator. Change the Python, then run `make types`.

export interface SimulatorView {
  following: boolean;
  placed: Record<string, string | null>;
}

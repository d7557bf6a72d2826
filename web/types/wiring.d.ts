// Generated from companion/features/wiring. Change the Python, then run `make types`.

export interface WiringView {
  step: number;
  asked: string | null;
  noted: boolean;
}

// Generated from companion/features/cards. Change the Python, then run `make types`.

export interface ScannerView {
  reader: boolean;
  shared: boolean;
  claimant: number | null;
}

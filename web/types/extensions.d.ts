// Generated from each feature's `view`. Change the Python, then run `make types`.

export interface Extensions {
  branding?: import("./branding.js").BrandingEdition;
  cards?: import("./cards.js").ScannerView;
  convention?: import("./convention.js").ConventionView;
  ending?: import("./ending.js").EndingView;
  projector?: import("./projector.js").ProjectorView;
  guesses?: import("./questions.js").GuessesView;
  timer?: import("./questions.js").TimerView;
  scenes?: import("./scenes.js").ScenesView;
  simulator?: import("./simulator.js").SimulatorView;
  wiring?: import("./wiring.js").WiringView;
}

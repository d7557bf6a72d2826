// Returns what a player would find wrong with the page as it stands, as a list of sentences.
() => {
  const FINGER = 43.5;
  const faults = [];
  // Whatever is still sliding in is judged where it will come to rest.
  for (const animation of document.getAnimations()) animation.cancel();
  const root = document.querySelector("dialog[open]") ?? document.body;
  const seen = (element) => element.checkVisibility() && !element.closest(".unseen, .faces legend");
  const name = (element) => `"${(element.ariaLabel ?? element.textContent).trim().slice(0, 40)}"`;
  const within = (box, frame) =>
    box.left >= frame.left - 1 &&
    box.right <= frame.right + 1 &&
    box.top >= frame.top - 1 &&
    box.bottom <= frame.bottom + 1;
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const inSight = (box, element) => {
    for (let frame = element; frame; frame = frame.parentElement) {
      const clips = getComputedStyle(frame).overflow !== "visible" || frame.matches("button");
      if (clips && !within(box, frame.getBoundingClientRect())) return false;
    }
    return within(box, screen);
  };

  // The guard against double taps would hide every control from elementFromPoint.
  const { settling } = document.body.dataset;
  delete document.body.dataset.settling;
  for (const control of [...root.querySelectorAll("button, input, summary")].filter(seen)) {
    const box = control.getBoundingClientRect();
    const corners = [0.15, 0.85].flatMap((x) => [0.15, 0.85].map((y) => [x, y]));
    const hit = ([x, y]) => document.elementFromPoint(box.left + x * box.width, box.top + y * box.height);
    if (Math.min(box.width, box.height) < FINGER)
      faults.push(`${name(control)} is only ${Math.round(box.width)} by ${Math.round(box.height)}`);
    if (!inSight(box, control.parentElement)) faults.push(`${name(control)} is out of sight`);
    else if (![[0.5, 0.5], ...corners].every((point) => control.contains(hit(point))))
      faults.push(`${name(control)} is covered`);
  }
  if (settling) document.body.dataset.settling = settling;

  // A name in a <bdi> may end in an ellipsis, and the map may be zoomed in.
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { parentElement: parent, data } = texts.currentNode;
    if (!data.trim() || !seen(parent) || parent.closest("svg, bdi, noscript")) continue;
    const range = new Range();
    range.selectNode(texts.currentNode);
    // A line's box is taller than its letters.
    const lines = [...range.getClientRects()].map(
      ({ x, y, width, height }) => new DOMRect(x, y + height * 0.15, width, height * 0.7),
    );
    if (!lines.every((line) => inSight(line, parent))) faults.push(`the text "${data.slice(0, 40)}" is clipped`);
  }

  const buttons = [...root.querySelectorAll("game-board .zoom button")].filter(seen);
  for (const stop of root.querySelectorAll("game-board .mark:is(.stop, .new, .capture, .home)")) {
    const { x, y, width, height } = stop.getBoundingClientRect();
    const centre = new DOMRect(x + width / 2, y + height / 2, 0, 0);
    const shown = within(centre, stop.closest(".surface").getBoundingClientRect());
    const asked = root.querySelector('.prompt[data-kind="move"]:not(.covered)');
    if (asked && shown && buttons.some((button) => within(centre, button.getBoundingClientRect())))
      faults.push(`a zoom button covers the stop ${stop.dataset.space}`);
  }
  if (document.documentElement.scrollHeight > innerHeight + 1) faults.push("the page scrolls");
  return faults;
};

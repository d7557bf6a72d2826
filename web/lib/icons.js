import { h, svg } from "./dom.js";

const RING = "M12 2.5a9.5 9.5 0 1 0 .01 0Z";
const ICONS = {
  close: "M6 6l12 12M18 6 6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  help: `${RING}M9.2 9.6a2.8 2.8 0 1 1 4.3 2.4c-1 .6-1.5 1.1-1.5 2M12 17v.1`,
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M13 4.5h4v5h-4ZM7 14.5h4v5H7Z",
  join: "M4 4h6v6H4ZM14 4h6v6h-6ZM4 14h6v6H4ZM14 14h2v2M20 14v6h-6v-1",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0ZM12 9.5a2.5 2.5 0 1 0 .01 0Z",
  warning: "M12 3 22 20H2ZM12 10v4M12 17v.1",
  info: `${RING}M12 11v6M12 7.5v.1`,
  lock: "M5 11h14v10H5ZM8 11V7a4 4 0 0 1 8 0v4",
  undo: "M9 5 4 10l5 5M4 10h11a5 5 0 0 1 0 10h-4",
  die: "M7 3h10a4 4 0 0 1 4 4v10a4 4 0 0 1-4 4H7a4 4 0 0 1-4-4V7a4 4 0 0 1 4-4ZM8 8v.1M12 12v.1M16 16v.1",
  log: "M4 6h16M4 12h16M4 18h10",
  menu: "M4 6h16M4 12h16M4 18h16",
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  erase: "M9 5h12v14H9l-6-7ZM12 9.5l5 5M17 9.5l-5 5",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2ZM9 4v14M15 6v14",
  cards: "M9 3h11v14H9ZM5 7v14h11",
  star: "M12 3l2.7 5.8 6.3.8-4.6 4.3 1.2 6.3L12 17l-5.6 3.2 1.2-6.3L3 9.6l6.3-.8Z",
  podium: "M9 21V7h6v14M9 12H3v9h18v-6h-6",
  chart: "M3 4v16h18M6 16l5-6 4 3 6-8",
  picture: "M3 5h18v14H3ZM3 16l5-5 5 5 3-3 5 5M16 9v.1",
  play: "M7 4l13 8-13 8Z",
  tick: "M4 13l5 5L20 7",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: ICONS[name] }),
  );
}

/** @param {keyof typeof ICONS} name @param {string} label @param {() => unknown} onclick */
export function iconButton(name, label, onclick) {
  const props = { key: label, type: "button", class: "square", "aria-label": label, title: label, onclick };
  return h("button", props, icon(name));
}

export function logo() {
  return h("img", { class: "emblem", src: "/static/icon.svg", alt: "" });
}

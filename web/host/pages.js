/** Every host page, in the order of the navigation. */
export const HOST_PAGES = [
  { path: "/host", label: "Game" },
  { path: "/convention", label: "Convention" },
  { path: "/exhibit", label: "Exhibit" },
  { path: "/playtest", label: "Playtest" },
  { path: "/make", label: "Make" },
  { path: "/boards", label: "Boards" },
  { path: "/devices", label: "Devices" },
  { path: "/wiring", label: "Wiring" },
  { path: "/align", label: "Projector" },
  { path: "/decks", label: "Decks" },
  { path: "/print", label: "Print" },
  { path: "/broker", label: "Broker" },
  { path: "/upkeep", label: "Table" },
  { path: "/doctor", label: "Doctor" },
];

export const HALL_PAGES = [
  { path: "/host", label: "Hall" },
  { path: "/big", label: "Big screen" },
  { path: "/", label: "Phone page" },
];

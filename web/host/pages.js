/** @typedef {{path: string, label: string, menu?: string, about?: string}} PageLink */

/** Every host page, in the order of the navigation. @type {PageLink[]} */
export const HOST_PAGES = [
  { path: "/host", label: "Game" },
  { menu: "Visitors", path: "/convention", label: "Convention", about: "Let strangers run the table" },
  { menu: "Visitors", path: "/exhibit", label: "Exhibit", about: "Your title, logo and link" },
  { menu: "Visitors", path: "/playtest", label: "Playtest", about: "Reports and ratings" },
  { menu: "Visitors", path: "/broker", label: "Broker", about: "Join a hall, or Home Assistant" },
  { menu: "Content", path: "/make", label: "Make", about: "A game of your own" },
  { menu: "Content", path: "/boards", label: "Boards", about: "Trace or correct a board" },
  { menu: "Content", path: "/decks", label: "Decks", about: "Questions and event cards" },
  { menu: "Content", path: "/print", label: "Print", about: "Boards, pieces and cards" },
  { menu: "Setup", path: "/upkeep", label: "Table", about: "Brightness, screen and backups" },
  { menu: "Setup", path: "/devices", label: "Devices", about: "Add dice, readers and lights" },
  { menu: "Setup", path: "/wiring", label: "Wiring", about: "Match lights and sensors to spaces" },
  { menu: "Setup", path: "/align", label: "Projector", about: "Line it up with the board" },
  { menu: "Setup", path: "/doctor", label: "Doctor", about: "Test every device" },
];

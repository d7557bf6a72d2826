export { icon, iconButton, logo as emblem } from "../lib/icons.js";

export { controls } from "../features/cards/scan-controls.js";

export { controls, optionButton, spaceOptions as spots } from "../table/controls.js";

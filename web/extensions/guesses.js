export { guesses as card } from "../features/questions/guesses.js";

export { timer as card } from "../features/questions/timer.js";

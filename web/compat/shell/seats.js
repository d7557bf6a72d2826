export { badge, colour, describeController as playedBy, findPawn, piece } from "../lib/seats.js";

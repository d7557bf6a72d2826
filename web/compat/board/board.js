export { GameBoard } from "../table/board/board.js";

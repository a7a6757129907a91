export { actionOf, mask, moveOf, observation } from "./encoding.js";
export { IllegalMoveError, QuoridorError } from "./errors.js";
export { Game } from "./game.js";
export { Position, type Setup } from "./position.js";

import { defineReplay } from "page:replay";

/**
 * `<quoridor-replay>` steps through a game. Its attributes are `moves`, and if need be `ply`, `names`
 * and `start`. It sends a `ply` event when a person steps.
 */
export interface QuoridorReplay extends HTMLElement {
  /** How many of the moves are on the board. */
  ply: number;
}

declare global {
  interface HTMLElementTagNameMap {
    "quoridor-replay": QuoridorReplay;
  }
}

defineReplay();

// Positions and moves as the arrays and numbers that the Python package trains models on.

import { call, checkInteger, checkOptions, checkText } from "./checks.js";
import { IllegalMoveError } from "./errors.js";
import { checkPosition, type Position } from "./position.js";
import { rules } from "./rules-module.js";

/** The position as its mover sees it, plane by plane and row by row. */
export function observation(
  position: Position,
  options: { distances?: boolean } = {},
): Float32Array {
  checkOptions(options, ["distances"]);
  return rules.observation(checkPosition(position).notation, options.distances ?? false);
}

/** For each action, 1 if it is legal and otherwise 0. */
export function mask(position: Position): Uint8Array {
  return rules.mask(checkPosition(position).notation);
}

/** The action of a legal move. */
export function actionOf(position: Position, move: string): number {
  const { notation } = checkPosition(position);
  const text = checkText(move, "a move");
  return call(() => rules.actionOf(notation, text), IllegalMoveError);
}

/** The legal move that an action stands for. */
export function moveOf(position: Position, action: number): string {
  const { notation } = checkPosition(position);
  const number = checkInteger(action, "an action");
  return call(() => rules.moveOf(notation, number), IllegalMoveError);
}

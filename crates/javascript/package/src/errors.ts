/** Bad input: a broken position, an unknown bot, a number out of range. The message says why. */
export class QuoridorError extends Error {
  override name = "QuoridorError";
}

/** A move or an action that cannot be played. */
export class IllegalMoveError extends QuoridorError {
  override name = "IllegalMoveError";
}

import { call, checkText } from "./checks.js";
import { IllegalMoveError, QuoridorError } from "./errors.js";
import { checkPosition, Position } from "./position.js";
import { rules } from "./rules-module.js";

/** A starting position and the moves played from it. Unlike a `Position`, it changes. */
export class Game {
  private readonly played: string[] = [];
  /** The position after each move. */
  private readonly later: Position[] = [];
  /** The position before the first move. */
  readonly start: Position;

  constructor(start: Position = new Position(), moves: readonly string[] = []) {
    this.start = checkPosition(start);
    if (!Array.isArray(moves)) throw new TypeError("moves must be an array");
    for (const move of moves as string[]) this.play(move);
  }

  /** Plays a move. An illegal one throws an `IllegalMoveError`, and changes nothing. */
  play(move: string): void {
    const text = checkText(move, "a move");
    const name = call(() => rules.normalizeMove(this.position.notation, text), IllegalMoveError);
    this.later.push(this.position.play(name));
    this.played.push(name);
  }

  /** Takes back the last move, and returns it. */
  undo(): string {
    const move = this.played.pop();
    if (move === undefined) throw new QuoridorError("no move has been played");
    this.later.pop();
    return move;
  }

  /** Every legal move in the position now. */
  legalMoves(): string[] {
    return this.position.legalMoves();
  }

  /** A game that goes on from here by itself. */
  copy(): Game {
    return new Game(this.start, this.played);
  }

  /** Every position of the game, from the start to now. */
  positions(): Position[] {
    return [this.start, ...this.later];
  }

  /** The position now. */
  get position(): Position {
    return this.later.at(-1) ?? this.start;
  }

  /** A copy of the moves so far. */
  get moves(): string[] {
    return [...this.played];
  }

  /** Who is to move. */
  get turn(): number {
    return this.position.turn;
  }

  /** The player whose pawn is home, or `null` while the game goes on. */
  get winner(): number | null {
    return this.position.winner;
  }

  /** The text to put after the `#` of the game's page, which opens this game. */
  get link(): string {
    return rules.link(...startAndMoves(this));
  }

  toJSON(): { start: string; moves: string[] } {
    return { start: this.start.notation, moves: this.moves };
  }
}

/**
 * A game, or the one that starts with a position, as the modules take it.
 * @internal
 */
export function startAndMoves(game: unknown): [string, string] {
  if (game instanceof Game) return [game.start.notation, game.moves.join(" ")];
  if (game instanceof Position) return [game.notation, ""];
  throw new TypeError("expected a Position or a Game, such as a record's `game`");
}

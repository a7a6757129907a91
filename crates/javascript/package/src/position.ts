import { call, checkInteger, checkOptionalInteger, checkOptions, checkText } from "./checks.js";
import { IllegalMoveError } from "./errors.js";
import { namesOf, rules } from "./rules-module.js";

/** What is agreed before a game. */
export interface Setup {
  /** The squares along a side: 3, 5, 7 or 9, which is the default. */
  size?: number;
  /** 2, which is the default, or 4. */
  players?: number;
  /** The walls that each player holds, from 0 to 20. The default is the board's usual number. */
  walls?: number;
  /** Who opens; player 1 by default. */
  first?: number;
}

/** A position's notation that is known to be right. Only this file can make one. */
class Notation {
  constructor(readonly text: string) {}
}

/**
 * The board, the walls in hand and who is to move. It never changes: `play` gives a new one.
 * Moves are strings such as "e2" and "e3h", and players count from 1.
 */
export class Position {
  /** The position's notation, such as "d4f4e7 / a2a8 / e4 e6 / 7 8 / 2". */
  readonly notation: string;

  /** The start of a game. */
  constructor(setup: Setup = {}) {
    this.notation = setup instanceof Notation ? setup.text : startOf(setup);
    Object.freeze(this);
  }

  /**
   * Reads a position's notation: the horizontal walls, the vertical walls, the pawns, the walls in
   * hand, the mover, and the size if it is not 9.
   */
  static parse(text: string): Position {
    return positionOf(call(() => rules.normalize(checkText(text, "a position"))));
  }

  /** The position after a move. An illegal one throws an `IllegalMoveError`. */
  play(move: string): Position {
    const text = checkText(move, "a move");
    return positionOf(call(() => rules.play(this.notation, text), IllegalMoveError));
  }

  /** Every legal move. There are none once the game is over, and otherwise at least one. */
  legalMoves(): string[] {
    return namesOf(rules.legalMoves(this.notation));
  }

  /** Whether `play` would take that move. */
  isLegal(move: string): boolean {
    return rules.isLegal(this.notation, checkText(move, "a move"));
  }

  /** The legal moves of the pawn that leave it the fewest steps to go. */
  shortestMoves(): string[] {
    return namesOf(rules.shortestMoves(this.notation));
  }

  /** The position with left and right exchanged. With four players it throws. */
  mirrored(): Position {
    return positionOf(call(() => rules.mirrored(this.notation)));
  }

  /** The squares along a side of the board. */
  get size(): number {
    return rules.size(this.notation);
  }

  /** How many play. */
  get players(): number {
    return this.pawns.length;
  }

  /** Who is to move. */
  get turn(): number {
    return rules.turn(this.notation);
  }

  /** The player whose pawn is home, or `null` while the game goes on. */
  get winner(): number | null {
    return rules.winner(this.notation) ?? null;
  }

  /** Each player's square. */
  get pawns(): string[] {
    return namesOf(rules.pawns(this.notation));
  }

  /** The walls on the board. */
  get walls(): string[] {
    return namesOf(rules.walls(this.notation));
  }

  /** The walls that each player holds. */
  get wallsLeft(): number[] {
    return [...rules.wallsLeft(this.notation)];
  }

  /** The length of each player's shortest route home, with pawns ignored. */
  get steps(): number[] {
    return [...rules.steps(this.notation)];
  }

  /** A hash of 64 bits that is the same on every machine and in every version. */
  get key(): bigint {
    return rules.key(this.notation);
  }

  equals(other: Position): boolean {
    return other instanceof Position && other.notation === this.notation;
  }

  /** The board in ASCII. */
  diagram(): string {
    return rules.diagram(this.notation);
  }

  /** The board as an SVG picture. */
  svg(): string {
    return rules.svg(this.notation);
  }

  /** The notation, which `Position.parse` reads. */
  toString(): string {
    return this.notation;
  }

  toJSON(): string {
    return this.notation;
  }
}

function positionOf(notation: string): Position {
  return new Position(new Notation(notation) as Setup);
}

function startOf(setup: Setup): string {
  checkOptions(setup, ["size", "players", "walls", "first"]);
  const size = checkInteger(setup.size ?? 9, "size");
  const players = checkInteger(setup.players ?? 2, "players");
  const walls = checkOptionalInteger(setup.walls, "walls");
  const first = checkInteger(setup.first ?? 1, "first");
  return call(() => rules.start(size, players, walls, first));
}

/** @internal */
export function checkPosition(position: unknown): Position {
  if (position instanceof Position) return position;
  throw new TypeError("expected a Position; Position.parse(text) makes one from its notation");
}

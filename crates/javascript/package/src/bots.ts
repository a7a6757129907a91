import { checkInteger, checkOptions, checkText } from "./checks.js";
import { QuoridorError } from "./errors.js";
import { type Game, startAndMoves } from "./game.js";
import { run } from "./pool.js";
import type { Position } from "./position.js";

/** A move, and what a bot thinks of it. Its figures are the mover's. */
export interface Line {
  move: string;
  /** The principal variation: the move, then those that the bot expects after it. */
  pv: string[];
  /** The lead in hundredths of a step, if the bot keeps score. */
  score: number | null;
  /** The chance of winning, from 0 to 1, if the bot can say. */
  chance: number | null;
  /** The result with best play, if that is certain. */
  proven: "win" | "loss" | "draw" | null;
}

/** The move that a bot chose. */
export interface Analysis extends Line {
  /** The plies looked ahead, or 0 if the bot does not say. */
  depth: number;
  /** The positions looked at, or 0 if the bot does not say. */
  nodes: number;
  /** The best moves, the best first. "expert:multipv=3" gives three. */
  lines: Line[];
}

export interface ChooseOptions {
  /** Ends the search, and rejects its promise with the signal's reason. */
  signal?: AbortSignal;
  /** Hears the best move so far, from a bot that searches deeper and deeper. */
  onProgress?: (analysis: Analysis) => void;
}

/**
 * One of our bots, by a name such as "hard", "rival:elo=1500" or "expert:nodes=1000".
 *
 * Its first move is that of `quoridor analyze` with the same seed. Each later one takes new draws
 * from the seed, so a new `Bot` repeats them all.
 */
export class Bot {
  readonly name: string;
  private readonly seed: bigint;
  private earlierMoves = 0;

  /** The name is looked up by `choose`, which rejects a wrong one. The seed is 0 by default. */
  constructor(name = "expert", options: { seed?: number | bigint } = {}) {
    checkOptions(options, ["seed"]);
    const { seed = 0 } = options;
    this.name = checkText(name, "a bot's name");
    this.seed = typeof seed === "bigint" ? seed : BigInt(checkInteger(seed, "seed"));
    if (this.seed !== BigInt.asUintN(64, this.seed)) {
      throw new QuoridorError("a seed is from 0 to 2 ** 64 - 1");
    }
  }

  /** Chooses a move in a position, or at the end of a game. It thinks in a worker. */
  async choose(position: Position | Game, options: ChooseOptions = {}): Promise<Analysis> {
    checkOptions(options, ["signal", "onProgress"]);
    const game = startAndMoves(position);
    const earlierMoves = this.earlierMoves++;
    const task = { kind: "choose", game, bot: this.name, seed: this.seed, earlierMoves } as const;
    return (await run(task, options.signal, options.onProgress)) as Analysis;
  }
}

import { checkOptionalInteger, checkOptions, checkText } from "./checks.js";
import { type Game, startAndMoves } from "./game.js";
import { run } from "./pool.js";

/** A move that cost its player chances. */
export interface Finding {
  /** The move's number, counting both players' moves from 1. */
  ply: number;
  player: number;
  move: string;
  verdict: "inaccuracy" | "mistake" | "blunder";
  /** The move that the bot would have made, and the line that it expects from that move on. */
  better: string;
  line: string[];
  /** The moves that the bot expects after the one that was made. */
  refutation: string[];
}

export interface Review {
  bot: string;
  /** Player 1's chance of winning at the start, and after each ply. */
  chances: number[];
  findings: Finding[];
  /** The ply at which the game was lost. */
  turningPoint: number | null;
  /** How well each player played while the game was open, from 0 to 1. */
  accuracy: [number | null, number | null];
}

export interface ReviewOptions {
  /** A bot that keeps score; "expert" by default. */
  bot?: string;
  /** About how many positions to search for each ply. The default takes several seconds a game. */
  nodesPerPly?: number;
  /** Ends the review, and rejects its promise with the signal's reason. */
  signal?: AbortSignal;
  /** Hears the share of the work that is done, from 0 to 1. */
  onProgress?: (share: number) => void;
}

/** Finds where a game of two was lost. It thinks in a worker. */
export async function review(game: Game, options: ReviewOptions = {}): Promise<Review> {
  checkOptions(options, ["bot", "nodesPerPly", "signal", "onProgress"]);
  const task = {
    kind: "review",
    game: startAndMoves(game),
    bot: checkText(options.bot ?? "expert", "a bot's name"),
    nodesPerPly: checkOptionalInteger(options.nodesPerPly, "nodesPerPly"),
  } as const;
  const json = await run(task, options.signal, options.onProgress);
  const { turning_point: turningPoint, ...rest } = json as Review & {
    turning_point: number | null;
  };
  return { ...rest, turningPoint };
}

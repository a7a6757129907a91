import { bytes } from "embedded:records";
import * as records from "wasm/records";
import { call, checkOptionalInteger, checkOptions, checkText, isPlainObject } from "./checks.js";
import { QuoridorError } from "./errors.js";
import { Game, startAndMoves } from "./game.js";
import { Position, type Setup } from "./position.js";

records.initSync({ module: bytes });

const MAX_BYTES = 32 * 1024 * 1024;

/** A game with its result and its tags. */
export interface GameRecord {
  /** The game, without side lines and comments. */
  game: Game;
  moves: string[];
  /** Who won, on the board or by the record's result. */
  winner: number | null;
  tags: Record<string, string>;
  /** The name of the opening, if it has one. */
  opening: string | null;
  /** What the reader had to decide where the text could mean two things. */
  notes: string[];
  /** The record as we write it, with its side lines and comments. */
  text: string;
  /** The start of the game, from which all its lines branch. */
  tree: TreeNode;
}

/** A place in a record: the start, or the position after one of its moves. */
export interface TreeNode {
  /** The move that leads here; `null` at the start. */
  move: string | null;
  comment: string | null;
  /** Signs such as "!?", with spaces between them. */
  signs: string | null;
  /** The first continues this line, and each of the others starts a side line. */
  children: TreeNode[];
}

type Text = string | null;
type ListedNode = [parent: number | null, move: Text, comment: Text, signs: Text];

function treeOf(listed: ListedNode[]): TreeNode {
  const nodes: TreeNode[] = [];
  for (const [parent, move, comment, signs] of listed) {
    const node = { move, comment, signs, children: [] };
    if (parent !== null) nodes[parent]?.children.push(node);
    nodes.push(node);
  }
  return nodes[0] as TreeNode;
}

/** A game that cannot be read. */
export class RecordError extends QuoridorError {
  override name = "RecordError";

  constructor(
    message: string,
    /** The line of the text, counted from 1. */
    readonly line: number,
    /** The ply of the game, counted from 1, if the fault is among its moves. */
    readonly ply: number | null,
  ) {
    super(message);
  }
}

/** The board and the notation count only where a game's tags and moves do not show them. */
export interface ReadOptions extends Setup {
  notation?: "modern" | "northwest";
  /** Gets each bad game's error, and reading goes on. Without it, that error is thrown. */
  onError?: (error: RecordError) => void;
}

type Item =
  | (Omit<GameRecord, "game" | "tags" | "tree"> & {
      start: string;
      tags: [string, string][];
      nodes: ListedNode[];
    })
  | { error: string; line: number; ply: number | null };

/** The games in free text, CSV or JSON of up to 32 MiB. Give a file as bytes, in any encoding. */
export function readGames(source: string | Uint8Array, options: ReadOptions = {}): GameRecord[] {
  checkOptions(options, ["size", "players", "walls", "first", "notation", "onError"]);
  const { notation, onError, ...setup } = options;
  const data: unknown = typeof source === "string" ? new TextEncoder().encode(source) : source;
  if (!(data instanceof Uint8Array)) throw new TypeError("expected a string or a Uint8Array");
  if (data.length > MAX_BYTES) throw new QuoridorError("a text of games has at most 32 MiB");
  const board = new Position(setup).notation;
  const names = notation === undefined ? undefined : checkText(notation, "notation");

  const games: GameRecord[] = [];
  for (const json of call(() => records.read(data, board, names))) {
    const item = JSON.parse(json) as Item;
    if ("error" in item) {
      const error = new RecordError(item.error, item.line, item.ply);
      if (!onError) throw error;
      onError(error);
    } else {
      const { start, tags, nodes, ...rest } = item;
      let game: Game | undefined;
      const record = {
        ...rest,
        tree: treeOf(nodes),
        tags: Object.fromEntries(tags),
        // A game holds each of its positions, so it is made only if it is wanted.
        get game() {
          return (game ??= new Game(Position.parse(start), rest.moves));
        },
      };
      // A long game nests too deeply for `JSON.stringify`, and `text` says the same.
      games.push(Object.defineProperty(record, "tree", { enumerable: false }));
    }
  }
  return games;
}

/** The text of a game's record. `winner` is for a game that ended before a pawn was home. */
export function writeGame(
  game: Game,
  options: { winner?: number | null; tags?: Record<string, string> } = {},
): string {
  checkOptions(options, ["winner", "tags"]);
  const winner = checkOptionalInteger(options.winner, "winner");
  if (!isPlainObject(options.tags ?? {})) throw new TypeError("tags must be a plain object");
  const tags = Object.entries(options.tags ?? {});
  for (const [name, value] of tags) checkText(value, `the tag ${name}`);
  return call(() => records.write(...startAndMoves(game), winner, JSON.stringify(tags)));
}

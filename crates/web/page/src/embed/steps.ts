// A game's boards from its notation alone. It checks that each word is a move on that board, but knows
// no rules, so that a replay needs no WebAssembly.

import type { Board, Colour, PlacedWall, Shape, Spot } from "../view";

export const COLOURS: Colour[] = ["Blue", "Orange", "Green", "Purple"];

const STANDARD_START = "/ / e1 e9 / 10 10 / 1";
const FILES = "abcdefghi";
const MAX_PLIES = 2000;

/** A game after some of its moves. */
export interface Step {
  board: Board;
  wallsLeft: number[];
  /** The player who has just moved, counted from 0, and the move. */
  last?: [number, string];
  winner?: Colour;
}

/** The game at its start, and after each move. It throws if a text cannot be read. */
export function stepsOf(moves: string, start = STANDARD_START): Step[] {
  const [across = "", down = "", squares = "", hands = "", turn = "", side = "9"] =
    start.split("/");
  const size = Number(side);
  const [pawnNames, wallsLeft] = [words(squares), words(hands).map(Number)];
  const players = pawnNames.length;
  let mover = Number(turn) - 1;
  const isPosition =
    [3, 5, 7, 9].includes(size) &&
    [2, 4].includes(players) &&
    wallsLeft.length === players &&
    wallsLeft.every((count) => count >= 0) &&
    mover in pawnNames;
  if (!isPosition) throw new Error("start is not a position");

  const spotOf = (name: string, last = size): Spot => {
    const [column, rank] = [FILES.indexOf(name.charAt(0)), Number(name.charAt(1))];
    if (!/^[a-i][1-9][hv]?$/.test(name) || column >= last || rank > last) {
      throw new Error(`${name.slice(0, 20)} is not a move on this board`);
    }
    return { column, row: size - rank };
  };
  const wallOf = (name: string): PlacedWall => {
    const { column, row } = spotOf(name, size - 1);
    return name.endsWith("h")
      ? { name, from: { column, row }, to: { column: column + 2, row } }
      : {
          name,
          from: { column: column + 1, row: row - 1 },
          to: { column: column + 1, row: row + 1 },
        };
  };
  const wallsOf = (names: string, way: string) =>
    (names.trim().match(/.{1,2}/g) ?? []).map((name) => wallOf(name + way));

  const colours = COLOURS.slice(0, players);
  let step: Step = {
    board: {
      ...emptyBoard(size, colours),
      pawns: colours.map((colour, player) => ({ colour, spot: spotOf(pawnNames[player] ?? "") })),
      walls: [...wallsOf(across, "h"), ...wallsOf(down, "v")],
    },
    wallsLeft,
  };
  // Numbers and a result, as in a record's moves, are passed over.
  const played = words(moves.toLowerCase().replace(/\b\d+\.+|\*|\b[01](-[01])+\b/g, " "));
  if (played.length > MAX_PLIES) throw new Error(`a replay has at most ${MAX_PLIES} moves`);
  const steps = [step];
  for (const move of played) {
    const [board, colour] = [{ ...step.board, shapes: [] as Shape[] }, colours[mover] ?? "Blue"];
    step = { board, wallsLeft: [...step.wallsLeft], last: [mover, move] };
    if (/[hv]$/.test(move)) {
      const wall = wallOf(move);
      board.walls = [...board.walls, wall];
      board.shapes.push({
        kind: "MarkedWall",
        colour,
        name: move,
        spots: [wall.from, wall.to],
        rank: null,
      });
      step.wallsLeft = step.wallsLeft.map((count, player) => count - Number(player === mover));
    } else if (move !== "pass") {
      const spot = spotOf(move);
      const left = board.pawns.filter((pawn) => pawn.colour === colour).map((pawn) => pawn.spot);
      board.shapes.push({ kind: "Trail", colour, name: move, spots: left, rank: null });
      board.pawns = board.pawns.map((pawn) => (pawn.colour === colour ? { colour, spot } : pawn));
      if (board.tiles[spot.row * size + spot.column]?.goals.includes(colour)) step.winner = colour;
    }
    steps.push(step);
    mover = (mover + 1) % players;
  }
  return steps;
}

function words(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}

function emptyBoard(size: number, colours: Colour[]): Board {
  const indices = Array.from({ length: size }, (_, index) => index);
  const [columns, rows] = [
    indices.map((it) => FILES.charAt(it)),
    indices.map((it) => String(size - it)),
  ];
  const tile = (column: number, row: number) => {
    const [north, east, south, west] = [
      row === 0,
      column === size - 1,
      row === size - 1,
      column === 0,
    ];
    const isGoal = colours.length === 2 ? [north, south] : [north, east, south, west];
    const goals = colours.filter((_, player) => isGoal[player]);
    return { spot: { column, row }, name: `${columns[column]}${rows[row]}`, goals, dot: null };
  };
  const tiles = indices.flatMap((row) => indices.map((column) => tile(column, row)));
  return { size, is_turned: false, columns, rows, tiles, pawns: [], walls: [], shapes: [] };
}

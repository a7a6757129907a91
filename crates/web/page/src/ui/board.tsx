// A picture of a board. One unit is one square, as in the controls' points.

import type { Board as BoardView, Colour, Point, Spot, Thumbnail, Tile } from "../view";
import { at, GROOVE, RIM, SQUARE, WALL, wallTransform } from "./geometry";
import { Shapes } from "./shapes";

/** Each colour also has a shape, for those who cannot tell the colours apart. */
const EMBLEMS: Record<Colour, string> = {
  Blue: "M0-.11a.11.11 0 0 0 0 .22a.11.11 0 0 0 0-.22",
  Orange: "M0-.135.135 0 0 .135-.135 0z",
  Green: "M0-.135.125.09h-.25z",
  Purple: "M-.095-.095h.19v.19h-.19z",
};

interface BoardProps {
  board: BoardView;
  winner?: Colour;
  /** A wider frame than {@link RIM} gives a small picture larger letters and digits. */
  rim?: number;
  /** A pawn that is being dragged, and where it is. */
  lifted?: { colour: Colour; point: Point };
}

export function Board({ board, winner, rim = RIM, lifted }: BoardProps) {
  const span = board.size + 2 * rim;
  return (
    <svg
      key={board.size}
      class="board"
      viewBox={`${-rim} ${-rim} ${span} ${span}`}
      role="img"
      aria-label={describe(board)}
    >
      <rect class="frame" x={-rim} y={-rim} width={span} height={span} rx={span / 28} />
      <Coordinates board={board} rim={rim} />
      <g>
        {board.tiles.map((tile) => (
          <Square key={tile.name} tile={tile} />
        ))}
      </g>
      <Shapes board={board} layer="ground" />
      <g>
        {board.walls.map(({ name, from, to }) => (
          <g key={name} class="wall placed" style={{ transform: wallTransform(from, to) }}>
            <rect {...WALL} />
          </g>
        ))}
      </g>
      <g>
        {board.pawns.map(({ colour, spot }) => (
          <g
            key={colour}
            class="pawn"
            data-left={colour === lifted?.colour || undefined}
            style={{ transform: at(spot.column + 0.5, spot.row + 0.5) }}
          >
            {colour === winner && <circle class={`halo ${colour}`} r={0.52} />}
            <Pawn colour={colour} />
          </g>
        ))}
      </g>
      <Shapes board={board} layer="top" />
      {lifted && (
        <g class="lifted" style={{ transform: `${at(lifted.point.x, lifted.point.y)} scale(1.5)` }}>
          <Pawn colour={lifted.colour} />
        </g>
      )}
    </svg>
  );
}

/** A position in a few pixels, for a row of a list. */
export function Miniature({ of: { size, pawns, walls } }: { of: Thumbnail }) {
  const path = walls.map(({ from, to }) => `M${from.column} ${from.row}L${to.column} ${to.row}`);
  return (
    <svg class="miniature" viewBox={`-.3 -.3 ${size + 0.6} ${size + 0.6}`} aria-hidden="true">
      <path d={path.join("")} />
      {pawns.map(({ colour, spot }) => (
        <circle key={colour} class={colour} cx={spot.column + 0.5} cy={spot.row + 0.5} r={0.6} />
      ))}
    </svg>
  );
}

/** A pawn by itself, to stand beside a name. */
export function Token({ colour }: { colour: Colour }) {
  return (
    <svg class="token" viewBox="-.36 -.34 .72 .72" aria-hidden="true">
      <Pawn colour={colour} />
    </svg>
  );
}

function Pawn({ colour }: { colour: Colour }) {
  return (
    <g class={colour}>
      <circle class="base" cy={0.035} r={0.325} />
      <circle class="top" cy={-0.015} r={0.32} />
      <path class="emblem" transform="translate(0 -.015)" d={EMBLEMS[colour]} />
    </g>
  );
}

function Square({ tile: { spot, goals } }: { tile: Tile }) {
  return (
    <g transform={`translate(${spot.column + 0.5} ${spot.row + 0.5})`}>
      <rect {...SQUARE} class={goals[0] ? `tile goal ${goals[0]}` : "tile"} />
      {goals[1] && <rect {...SQUARE} class={`tile goal shared ${goals[1]}`} />}
    </g>
  );
}

function Coordinates({ board, rim }: { board: BoardView; rim: number }) {
  const inset = (rim - GROOVE / 2) / 2;
  const fontSize = 0.7 * (rim + GROOVE / 2);
  // Browsers round tiny font sizes, so the text is laid out large and scaled down.
  const label = (text: string, x: number, y: number) => (
    <text key={text} transform={`translate(${x} ${y}) scale(.01)`}>
      {text}
    </text>
  );
  return (
    <g class="coordinates" font-size={100 * fontSize} aria-hidden="true">
      {board.columns.map((text, index) => label(text, index + 0.5, board.size + inset - 0.02))}
      {board.rows.map((text, index) => label(text, -inset, index + 0.5))}
    </g>
  );
}

export function tileName(board: BoardView, { column, row }: Spot): string {
  return board.tiles[row * board.size + column]?.name ?? "";
}

function describe(board: BoardView): string {
  const pawns = board.pawns.map(({ colour, spot }) => `${colour} on ${tileName(board, spot)}`);
  const names = board.walls
    .map(({ name }) => name)
    .sort()
    .join(", ");
  return `${pawns.join(", ")}. Walls: ${names || "none"}.`;
}

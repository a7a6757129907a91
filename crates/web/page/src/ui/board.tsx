// A picture of a board. One unit is one square, as in the controls' points.

import type { Board as BoardView, Colour, Fence, Spot, Tile } from "../view";

/** The frame around the squares, which holds their letters and digits. */
export const RIM = 0.3;
const GROOVE = 0.17;
const SIDE = 1 - GROOVE;
const WALL = { length: 2 - GROOVE + 0.04, width: 0.19 };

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
}

export function Board({ board, winner, rim = RIM }: BoardProps) {
  const span = board.size + 2 * rim;
  const isPreview = ({ kind }: Fence) => kind === "Preview" || kind === "Illegal";
  // In a fixed order, since an element that changes its place plays its entrance again.
  const walls = board.fences.filter((fence) => !isPreview(fence));
  walls.sort((a, b) => a.name.localeCompare(b.name));
  const preview = board.fences.find(isPreview);
  return (
    <svg
      key={board.size}
      class="board"
      viewBox={`${-rim} ${-rim} ${span} ${span}`}
      role="img"
      aria-label={describe(board, walls)}
    >
      <rect class="frame" x={-rim} y={-rim} width={span} height={span} rx={span / 28} />
      <Coordinates board={board} rim={rim} />
      <g>
        {board.tiles.map((tile) => (
          <Square key={tile.name} tile={tile} />
        ))}
      </g>
      <g>
        {board.routes.map(({ colour, spots }, index) => (
          <Route
            key={colour}
            colour={colour}
            spots={spots}
            lane={index - (board.routes.length - 1) / 2}
          />
        ))}
      </g>
      <g>
        {walls.map((fence) => (
          <Wall key={fence.name} fence={fence} />
        ))}
      </g>
      <g>
        {board.pawns.map(({ colour, spot }) => (
          <g key={colour} class="pawn" style={{ transform: at(spot.column + 0.5, spot.row + 0.5) }}>
            {colour === winner && <circle class={`halo ${colour}`} r={0.52} />}
            <Pawn colour={colour} />
          </g>
        ))}
      </g>
      {preview && <Wall fence={preview} />}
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

function Square({ tile }: { tile: Tile }) {
  const { spot, goals, dot, cursor, trail } = tile;
  const box = { x: -SIDE / 2, y: -SIDE / 2, width: SIDE, height: SIDE, rx: 0.14 };
  return (
    <g transform={`translate(${spot.column + 0.5} ${spot.row + 0.5})`}>
      <rect {...box} class={goals[0] ? `tile goal ${goals[0]}` : "tile"} />
      {goals[1] && <rect {...box} class={`tile goal shared ${goals[1]}`} />}
      {trail && !dot && <circle class={`trail ${trail}`} r={0.17} />}
      {dot && <circle class={`dot ${dot}`} r={0.13} />}
      {dot && cursor && <rect {...box} class={`cursor ${dot}`} />}
    </g>
  );
}

function Wall({ fence }: { fence: Fence }) {
  const { from, to, kind, colour } = fence;
  const middle = at((from.column + to.column) / 2, (from.row + to.row) / 2);
  const turn = from.row === to.row ? 0 : 90;
  const { length, width } = WALL;
  const box = { x: -length / 2, y: -width / 2, width: length, height: width, rx: 0.07 };
  return (
    <g class={`wall ${kind} ${colour ?? ""}`} style={{ transform: `${middle} rotate(${turn}deg)` }}>
      <rect {...box} />
      {kind === "Illegal" && (
        <>
          <circle r={0.23} />
          <path d="M-.09-.09.09.09M-.09.09.09-.09" />
        </>
      )}
    </g>
  );
}

/** Each route has a lane of its own, so that none hides another. */
function Route({ colour, spots, lane }: { colour: Colour; spots: Spot[]; lane: number }) {
  const shift = 0.5 + lane * 0.16;
  const points = spots.map(({ column, row }) => `${column + shift},${row + shift}`);
  return <polyline class={`route ${colour}`} points={points.join(" ")} />;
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

function at(x: number, y: number): string {
  return `translate(${x}px, ${y}px)`;
}

export function tileName(board: BoardView, { column, row }: Spot): string {
  return board.tiles[row * board.size + column]?.name ?? "";
}

function describe(board: BoardView, walls: Fence[]): string {
  const pawns = board.pawns.map(({ colour, spot }) => `${colour} on ${tileName(board, spot)}`);
  const names = walls.map(({ name }) => name).join(", ");
  return `${pawns.join(", ")}. Walls: ${names || "none"}.`;
}

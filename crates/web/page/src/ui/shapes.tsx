// The marks on a board.

import type { Board, Shape, ShapeKind } from "../view";
import { middleTransform, SQUARE, squareTransform, WALL, wallTransform } from "./geometry";

/** Whether a kind of shape lies under the walls and pawns, or over them. */
const LAYERS: Record<ShapeKind, "ground" | "top"> = {
  Trail: "ground",
  Route: "ground",
  Dot: "ground",
  Cursor: "ground",
  MarkedWall: "ground",
  SuggestedStep: "top",
  SuggestedWall: "top",
  Preview: "top",
  IllegalPreview: "top",
};

export function Shapes({ board: { shapes }, layer }: { board: Board; layer: "ground" | "top" }) {
  const routes = shapes.filter(({ kind }) => kind === "Route");
  const isUnderDot = ({ kind, name }: Shape) =>
    kind === "Trail" && shapes.some((other) => other.kind === "Dot" && other.name === name);
  return (
    <g>
      {shapes
        .filter((shape) => LAYERS[shape.kind] === layer && !isUnderDot(shape))
        .map((shape) => (
          <g key={keyOf(shape)} class={shape.colour ?? undefined}>
            <Mark shape={shape} lane={routes.indexOf(shape) - (routes.length - 1) / 2} />
          </g>
        ))}
    </g>
  );
}

/** The preview keeps its element, so that it glides from one place to the next. */
function keyOf({ kind, name, colour }: Shape): string {
  return kind === "Preview" || kind === "IllegalPreview" ? "preview" : `${kind} ${colour} ${name}`;
}

/** Each route has a `lane` of its own, so that none hides another. */
function Mark({ shape, lane }: { shape: Shape; lane: number }) {
  const { kind, spots, rank } = shape;
  const [from, to] = [spots[0], spots.at(-1)];
  if (!from || !to) return null;
  const onSquare = { transform: squareTransform(to) };
  const onWall = { transform: wallTransform(from, to) };
  switch (kind) {
    case "Trail":
      return <circle class="trail" r={0.17} style={onSquare} />;
    case "Dot":
      return (
        <g style={onSquare}>
          <circle class="dot" r={0.13} />
        </g>
      );
    case "Cursor":
      return <rect {...SQUARE} class="cursor" style={onSquare} />;
    case "Route": {
      const shift = 0.5 + lane * 0.16;
      const points = spots.map(({ column, row }) => `${column + shift},${row + shift}`);
      return <polyline class="route" points={points.join(" ")} />;
    }
    case "SuggestedStep": {
      const [across, down] = [to.column - from.column, to.row - from.row];
      const turn = `${squareTransform(from)} rotate(${Math.atan2(down, across)}rad)`;
      const tip = Math.hypot(across, down) - (rank === null ? -0.15 : 0.2);
      return (
        <g class="suggestion" data-rank={rank}>
          <path
            class="arrow"
            style={{ transform: turn }}
            d={`M.36-.07H${tip - 0.26}V-.19L${tip} 0l-.26.19V.07H.36z`}
          />
          <Rank rank={rank} transform={squareTransform(to)} />
        </g>
      );
    }
    case "SuggestedWall":
      return (
        <g class="suggestion" data-rank={rank}>
          <rect {...WALL} style={onWall} />
          <Rank rank={rank} transform={middleTransform(from, to)} />
        </g>
      );
    case "MarkedWall":
    case "Preview":
    case "IllegalPreview":
      return (
        <g class={`wall ${kind}`} style={onWall}>
          <rect {...WALL} />
          {kind === "IllegalPreview" && (
            <>
              <circle r={0.23} />
              <path d="M-.09-.09.09.09M-.09.09.09-.09" />
            </>
          )}
        </g>
      );
  }
}

/** Browsers round tiny font sizes, so the digit is laid out large and scaled down. */
function Rank({ rank, transform }: { rank: number | null; transform: string }) {
  if (rank === null) return null;
  return (
    <g class="rank" style={{ transform }}>
      <circle r={0.21} />
      <text transform="scale(.01)">{rank}</text>
    </g>
  );
}

// The board as something to touch.

import { useRef } from "preact/hooks";
import type { Colour, Input, Point, Spot, Stage } from "../view";
import { Board, tileName } from "./board";
import { useInputs } from "./context";
import { type Dragging, hasTravelled } from "./drag";
import { RIM } from "./geometry";

interface SurfaceProps {
  stage: Stage;
  dragging: Dragging;
  winner?: Colour;
}

export function Surface({ stage, dragging, winner }: SurfaceProps) {
  const inputs = useInputs();
  const { surface, pointOf, carried } = dragging;
  /** Where the press began, for as long as it can still be a tap. */
  const pressed = useRef<Point | null>(null);
  const span = stage.board.size + 2 * RIM;
  const isMouse = ({ pointerType }: PointerEvent) => pointerType === "mouse";

  const press = (event: PointerEvent & { currentTarget: Element }) => {
    const point = pointOf(event);
    pressed.current = event.isPrimary && event.button === 0 ? point : null;
    if (isOnOwnPawn(stage, point)) dragging.grab("Pawn", event);
  };
  const forgetSwipe = (point: Point) => {
    if (pressed.current && hasTravelled(pressed.current, point)) pressed.current = null;
  };
  const move = (event: PointerEvent) => {
    forgetSwipe(pointOf(event));
    if (isMouse(event) && !dragging.isLifted()) inputs.send({ Hover: pointOf(event) });
  };
  // A click would be dropped if the finger rolled a little, and may be nudged by the browser.
  const release = (event: PointerEvent) => {
    forgetSwipe(pointOf(event));
    const point = pressed.current;
    pressed.current = null;
    if (!point) return;
    inputs.send({ Hover: isMouse(event) ? point : null });
    inputs.send({ Tap: point });
  };
  const leave = (event: PointerEvent) => {
    pressed.current = null;
    if (isMouse(event)) inputs.send({ Hover: null });
  };
  const place = ({ x, y }: Point) => ({
    left: `${((x + RIM) / span) * 100}%`,
    top: `${((y + RIM) / span) * 100}%`,
    width: `${100 / span}%`,
  });
  const lifted =
    carried?.piece === "Pawn" ? { colour: stage.colour, point: carried.point } : undefined;

  return (
    <div class="table">
      <div
        ref={surface}
        class="surface"
        role="application"
        aria-label="Board"
        tabIndex={0}
        data-mode={stage.mode}
        data-home={stage.typed === null || undefined}
        onPointerDown={press}
        onPointerUp={release}
        onPointerMove={move}
        onPointerLeave={leave}
      >
        <Board board={stage.board} winner={winner} lifted={lifted} />
        {carried?.piece === "Wall" && stage.mode !== "Wall" && (
          <i class={`carried ${stage.colour}`} style={place(carried.point)} />
        )}
        {targets(stage).map(({ label, corner, input }) => (
          <button
            key={label}
            class="target"
            tabIndex={-1}
            aria-label={label}
            style={place(corner)}
            onClick={() => inputs.send(input)}
          />
        ))}
      </div>
    </div>
  );
}

/** A position that is being set up has no dots to drag a pawn to. */
function isOnOwnPawn({ board, colour, mode, activity }: Stage, { x, y }: Point): boolean {
  const spot = board.pawns.find((pawn) => pawn.colour === colour)?.spot;
  const isThere = spot?.column === Math.floor(x) && spot.row === Math.floor(y);
  return isThere && mode === "Move" && activity !== "SetUp";
}

interface Target {
  label: string;
  corner: Point;
  input: Input;
}

/** Named places for screen readers and voice control. Fingers and mice go through them. */
function targets({ board, mode, activity }: Stage): Target[] {
  if (mode !== "Wall") {
    const dots = board.shapes.filter(({ kind }) => kind === "Dot").map(({ name }) => name);
    return board.tiles
      .filter(({ name }) => activity === "SetUp" || dots.includes(name))
      .map(({ name, spot }) => ({
        label: `Move to ${name}`,
        corner: { x: spot.column, y: spot.row },
        input: { TapSquare: spot },
      }));
  }
  const between = ({ column, row }: Spot) =>
    `${tileName(board, { column: column - 1, row })} and ${tileName(board, { column, row: row - 1 })}`;
  return board.tiles
    .filter(({ spot }) => spot.column > 0 && spot.row > 0)
    .map(({ spot }) => ({
      label: `Crossing between ${between(spot)}`,
      corner: { x: spot.column - 0.5, y: spot.row - 0.5 },
      input: { TapCrossing: spot },
    }));
}

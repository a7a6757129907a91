// The board as something to touch.

import { useRef } from "preact/hooks";
import type { Colour, Input, Point, Spot, Stage } from "../view";
import { Board, RIM, tileName } from "./board";
import { useShell } from "./context";

/** How far a finger may roll, in squares, before its tap is a swipe. */
const MAX_ROLL = 0.45;

export function Surface({ stage, winner }: { stage: Stage; winner?: Colour }) {
  const shell = useShell();
  const surface = useRef<HTMLDivElement>(null);
  /** Where the press began, for as long as it can still be a tap. */
  const pressed = useRef<Point | null>(null);
  const span = stage.board.size + 2 * RIM;

  const pointOf = ({ clientX, clientY }: PointerEvent): Point => {
    const { left, top, width } = surface.current?.getBoundingClientRect() ?? new DOMRect(0, 0, 1);
    return {
      x: ((clientX - left) / width) * span - RIM,
      y: ((clientY - top) / width) * span - RIM,
    };
  };
  const isMouse = ({ pointerType }: PointerEvent) => pointerType === "mouse";
  const press = (event: PointerEvent) => {
    pressed.current = event.isPrimary && event.button === 0 ? pointOf(event) : null;
  };
  const forgetSwipe = (point: Point) => {
    const from = pressed.current;
    if (from && Math.hypot(point.x - from.x, point.y - from.y) > MAX_ROLL) pressed.current = null;
  };
  const move = (event: PointerEvent) => {
    forgetSwipe(pointOf(event));
    if (isMouse(event)) shell.send({ Hover: pointOf(event) });
  };
  // A click would be dropped if the finger rolled a little, and may be nudged by the browser.
  const release = (event: PointerEvent) => {
    forgetSwipe(pointOf(event));
    const point = pressed.current;
    pressed.current = null;
    if (!point) return;
    shell.send({ Hover: isMouse(event) ? point : null });
    shell.send({ Tap: point });
  };
  const leave = (event: PointerEvent) => {
    pressed.current = null;
    if (isMouse(event)) shell.send({ Hover: null });
  };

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
        <Board board={stage.board} winner={winner} />
        {targets(stage).map(({ label, corner, input }) => (
          <button
            key={label}
            class="target"
            tabIndex={-1}
            aria-label={label}
            style={{
              left: `${((corner.x + RIM) / span) * 100}%`,
              top: `${((corner.y + RIM) / span) * 100}%`,
              width: `${100 / span}%`,
            }}
            onClick={() => shell.send(input)}
          />
        ))}
      </div>
    </div>
  );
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

// The board as something to touch.

import { useRef } from "preact/hooks";
import type { Colour, Input, Point, Spot, Stage } from "../view";
import { Board, RIM, tileName } from "./board";
import { useShell } from "./context";

export function Surface({ stage, winner }: { stage: Stage; winner?: Colour }) {
  const shell = useShell();
  const surface = useRef<HTMLDivElement>(null);
  const isPressed = useRef(false);
  const span = stage.board.size + 2 * RIM;

  const pointOf = ({ clientX, clientY }: PointerEvent): Point => {
    const { left, top, width } = surface.current?.getBoundingClientRect() ?? new DOMRect(0, 0, 1);
    return {
      x: ((clientX - left) / width) * span - RIM,
      y: ((clientY - top) / width) * span - RIM,
    };
  };
  const hover = (event: PointerEvent, point: Point | null) => {
    if (event.pointerType === "mouse") shell.send({ Hover: point });
  };
  // A click would be dropped if the finger rolled a little, and may be nudged by the browser.
  const release = (event: PointerEvent) => {
    if (isPressed.current) shell.send({ Tap: pointOf(event) });
    isPressed.current = false;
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
        onPointerDown={({ isPrimary, button }) => (isPressed.current = isPrimary && button === 0)}
        onPointerUp={release}
        onPointerMove={(event) => hover(event, pointOf(event))}
        onPointerLeave={(event) => {
          isPressed.current = false;
          hover(event, null);
        }}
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
function targets({ board, mode }: Stage): Target[] {
  if (mode !== "Wall") {
    return board.tiles
      .filter(({ dot }) => dot)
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

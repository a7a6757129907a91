// Dragging the pawn, or a wall from the rack. The controls decide what a drop means.

import { useRef, useState } from "preact/hooks";
import type { Piece, Point, Stage } from "../view";
import { useInputs } from "./context";
import { pointOn } from "./geometry";

/** How far a finger may roll, in squares, before its press is no longer a tap. */
const MAX_ROLL = 0.45;

export function hasTravelled(from: Point, to: Point): boolean {
  return Math.hypot(to.x - from.x, to.y - from.y) > MAX_ROLL;
}

export type Dragging = ReturnType<typeof useDragging>;

export function useDragging({ board, colour, is_over: isOver }: Stage) {
  // It changes with the position, so that a drag does not outlast its turn.
  const ply = JSON.stringify([board.pawns, board.walls, colour, isOver]);
  const inputs = useInputs();
  const surface = useRef<HTMLDivElement>(null);
  const held = useRef<{ piece: Piece; from: Point; ply: string; isLifted: boolean }>(null);
  const [carried, setCarried] = useState<{ piece: Piece; point: Point } | null>(null);
  const pointOf = (event: PointerEvent) => pointOn(surface.current, board.size, event);

  const letGo = (point: Point | null) => {
    const drag = held.current;
    held.current = null;
    setCarried(null);
    if (drag?.isLifted && drag.ply === ply) inputs.send({ Drop: [drag.piece, point] });
  };
  return {
    surface,
    pointOf,
    /** What is in the air, and where. */
    carried,
    isLifted: () => held.current?.isLifted ?? false,
    grab(piece: Piece, event: PointerEvent & { currentTarget: Element }) {
      if (!event.isPrimary || event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      held.current = { piece, from: pointOf(event), ply, isLifted: false };
    },
    /** For an element above those at which a drag begins. */
    handlers: {
      onPointerMove(event: PointerEvent) {
        const [drag, point] = [held.current, pointOf(event)];
        if (!drag || !event.isPrimary) return;
        if (drag.ply !== ply) {
          letGo(null);
          return;
        }
        drag.isLifted ||= hasTravelled(drag.from, point);
        if (!drag.isLifted) return;
        setCarried({ piece: drag.piece, point });
        inputs.send({ Drag: [drag.piece, point] });
      },
      onPointerUp: (event: PointerEvent) => event.isPrimary && letGo(pointOf(event)),
      onPointerCancel: () => letGo(null),
    },
  };
}

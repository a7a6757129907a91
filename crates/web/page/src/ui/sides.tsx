import { Footprints, Minus, Plus, TriangleAlert } from "lucide-preact";
import type { Action, ClockFace, Side, Stage } from "../view";
import { Token } from "./board";
import { useInputs } from "./context";
import type { Dragging } from "./drag";

export function Sides({ stage, dragging }: { stage: Stage; dragging: Dragging }) {
  const { sides, colour, mode, activity } = stage;
  const mover = mode !== null && activity !== "SetUp" ? colour : undefined;
  return (
    <ul class="sides" aria-label="Players" data-count={sides.length}>
      {sides.map((side) => (
        <Player
          key={side.colour}
          side={side}
          dragging={side.colour === mover ? dragging : undefined}
        />
      ))}
    </ul>
  );
}

/** With `dragging`, a wall can be taken from anywhere on the card, since the rack itself is small. */
function Player({ side, dragging }: { side: Side; dragging?: Dragging }) {
  const { colour, name, active, walls_left: left, walls_at_start: all, steps, detour } = side;
  return (
    <li
      class={`side ${colour}`}
      aria-current={active}
      data-draggable={dragging && true}
      onPointerDown={(event) => dragging?.grab("Wall", event)}
    >
      <Token colour={colour} />
      <span class="name">
        {name}
        {name !== colour && <span class="unseen">, {colour}</span>}
      </span>
      {steps !== null && (
        <span class="steps" title="Steps to go">
          <Footprints />
          <span class="unseen">Steps to go: </span>
          {steps}
          {detour !== null && <b>+{detour}</b>}
        </span>
      )}
      <span class="stock" title="Walls left">
        <span class="unseen">Walls left: </span>
        <b>{left}</b>
        <span class="rack">
          {Array.from({ length: all }, (_, index) => (
            <i key={index} class={index < left ? "held" : undefined} />
          ))}
        </span>
      </span>
      {side.clock && <Clock clock={side.clock} />}
      {side.wall_count_actions && <Hand name={name} steps={side.wall_count_actions} />}
    </li>
  );
}

/** A timer is read out only when it is asked for. */
function Clock({ clock: { text, is_running, is_low } }: { clock: ClockFace }) {
  return (
    <span class="clock" role="timer" data-running={is_running} data-low={is_low}>
      {is_low && <TriangleAlert />}
      <span class="unseen">{is_low ? "Little time left: " : "Time left: "}</span>
      {text}
    </span>
  );
}

/** In a set-up, the buttons for the walls in hand. */
function Hand({ name, steps: [less, more] }: { name: string; steps: [Action, Action] }) {
  const inputs = useInputs();
  return (
    <span class="hand">
      <button aria-label={`${name}: one wall less`} onClick={() => inputs.press(less)}>
        <Minus />
      </button>
      <button aria-label={`${name}: one wall more`} onClick={() => inputs.press(more)}>
        <Plus />
      </button>
    </span>
  );
}

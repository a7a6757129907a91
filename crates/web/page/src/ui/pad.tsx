// The buttons under a board.

import { type Button, nameOf, type Stage } from "../view";
import { except, only, Press, Presses } from "./button";

export function Pad({ stage }: { stage: Stage }) {
  const modes = only(stage.buttons, ["SetMode"]);
  const hasToggle = modes.length > 1;
  const isPrimary = ({ action, selected }: Button) =>
    selected || (nameOf(action) === "Confirm" && stage.mode === "Wall");
  return (
    <div class={`pad ${stage.mode ? stage.colour : ""}`}>
      {hasToggle && (
        <div class="toggle" role="group" aria-label="Mode">
          <Presses buttons={modes} look="quiet" />
        </div>
      )}
      {except(stage.buttons, hasToggle ? ["SetMode"] : []).map((button) => (
        <Press key={button.label} button={button} look={isPrimary(button) ? "primary" : "plain"} />
      ))}
    </div>
  );
}

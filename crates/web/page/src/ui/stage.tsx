// A game or the viewer: the board and all around it.

import { Check, Ellipsis, Trophy, X } from "lucide-preact";
import { useRef } from "preact/hooks";
import { type Button, nameOf, type Stage as StageView, type View } from "../view";
import { except, only, Own, Press, Presses } from "./button";
import { useShell } from "./context";
import { Moves } from "./moves";
import { Notes } from "./notes";
import { Review } from "./review";
import { Commands } from "./sheets";
import { Sides } from "./sides";
import { Surface } from "./surface";

/** Commands that are worth a place beside the notes, while they wait to be pressed. */
const URGENT = ["Finish", "Retry", "Review"];

export function Stage({ stage, view }: { stage: StageView; view: View }) {
  const shell = useShell();
  const isGame = "Game" in view.screen;
  const isOver = isGame && stage.is_over;
  const isThinking = isGame && shell.frame.errand !== null;
  const urgent = only(view.commands, URGENT).filter(
    ({ enabled, selected }) => enabled && !selected,
  );
  return (
    <main class={stage.review ? "stage reviewing" : "stage"}>
      <header class="bar">
        <Presses buttons={only(view.commands, ["Menu"])} look="icon" />
        <div class={`heading ${stage.colour}`}>
          <h1>{stage.title}</h1>
          <p class="status" data-thinking={isThinking} data-over={isOver}>
            {isOver && <Trophy />}
            {stage.status}
          </p>
        </div>
        <div class="tools">
          <Presses buttons={only(view.commands, ["Hints"])} look="icon" />
          <Own label="More" icon={Ellipsis} look="icon" onPress={() => shell.show("more")} />
        </div>
      </header>
      <Sides sides={stage.sides} />
      <Surface stage={stage} winner={isOver ? stage.colour : undefined} />
      <div class="notes">
        <div class={isOver ? `result ${stage.colour}` : undefined}>
          <Notes notes={view.notes} />
        </div>
        <Presses buttons={only(view.commands, ["Details"])} look="icon" />
        <Presses buttons={urgent} look={stage.review ? "plain" : "primary"} />
      </div>
      {stage.review && <Review review={stage.review} commands={view.commands} />}
      {stage.typed === null ? <Pad stage={stage} /> : <Line />}
      <div class="panel">
        <Moves stage={stage} />
        <Commands />
      </div>
    </main>
  );
}

function Pad({ stage }: { stage: StageView }) {
  const modes = only(stage.buttons, ["SetMode"]);
  const isPrimary = ({ action, selected }: Button) =>
    selected || (nameOf(action) === "Confirm" && stage.mode === "Wall");
  return (
    <div class={`pad ${stage.mode ? stage.colour : ""}`}>
      {modes.length > 0 && (
        <div class="toggle" role="group" aria-label="Mode">
          <Presses buttons={modes} look="quiet" />
        </div>
      )}
      {except(stage.buttons, ["SetMode"]).map((button) => (
        <Press key={button.label} button={button} look={isPrimary(button) ? "primary" : "plain"} />
      ))}
    </div>
  );
}

/** A real field, so that a phone shows its keyboard. */
function Line() {
  const shell = useShell();
  const field = useRef<HTMLInputElement>(null);
  const enter = () => shell.send({ Typed: field.current?.value ?? "" });
  return (
    <div class="pad line">
      <input
        ref={field}
        aria-label="Your move"
        placeholder="e2 or e3h"
        autocapitalize="off"
        autocomplete="off"
        enterkeyhint="go"
        spellcheck={false}
        maxLength={20}
        data-home
        onKeyDown={({ key }) => key === "Enter" && enter()}
      />
      <Own label="Cancel" icon={X} onPress={() => shell.act("Back")} />
      <Own label="Play" icon={Check} look="primary" onPress={enter} />
    </div>
  );
}

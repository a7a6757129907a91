// A game or the viewer: the board and all around it.

import { Ellipsis, ListTree, Trophy } from "lucide-preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { type ActionName, activityOf, type Stage as StageView, type View } from "../view";
import { Analysis } from "./analysis";
import { only, Own, Presses } from "./button";
import { useShell } from "./context";
import { useDragging } from "./drag";
import { Comment, Line } from "./fields";
import { Moves } from "./moves";
import { Notes } from "./notes";
import { Pad } from "./pad";
import { Review } from "./review";
import { Commands, SET_UP_TOOLS } from "./sheets";
import { Sides } from "./sides";
import { Surface } from "./surface";

/** Commands that are worth a place beside the notes, while they wait to be pressed. */
const URGENT: ActionName[] = ["Finish", "Retry", "Solution", "Review", "Backup", "Claim", "Agree"];

export function Stage({ stage, view }: { stage: StageView; view: View }) {
  const shell = useShell();
  const isGame = "Game" in view.screen;
  const isOver = isGame && stage.is_over;
  const isThinking = isGame && shell.frame.task !== null;
  const { review, analysis, isSetUp, invitation } = activityOf(stage);
  const urgent = only(view.commands, analysis ? ["Retry", "Backup"] : URGENT).filter(
    ({ enabled, selected }) => enabled && !selected,
  );
  const isQuiet = review !== undefined || only(urgent, ["Solution"]).length > 0;
  const dragging = useDragging(stage);
  // A small screen has room for the review or the best moves, or else for the move list.
  const [showsMoves, setShowsMoves] = useState(false);
  useLayoutEffect(() => setShowsMoves(false), [analysis?.is_openings, review === undefined]);
  const hasTwoPanels = (review ?? analysis) !== undefined;
  const isWon = isOver && !stage.is_lost;
  const tool = analysis ? "Openings" : isGame ? "Hints" : "Analyse";
  const kind = [
    isGame && "playing",
    hasTwoPanels && (showsMoves ? "shows-moves" : "hides-moves"),
    review && "reviewing",
    analysis && "analysing",
    isSetUp && "setting-up",
  ];
  return (
    <main class={["stage", ...kind].filter(Boolean).join(" ")} {...dragging.handlers}>
      <header class="bar">
        <Presses buttons={only(view.commands, ["Menu"])} look="icon" />
        <div class={`heading ${stage.colour}`}>
          <h1>{stage.title}</h1>
          <p class="status" data-thinking={isThinking} data-over={isOver}>
            {isWon && <Trophy />}
            <span>{stage.status}</span>
          </p>
        </div>
        <div class="tools">
          {!isSetUp && <Presses buttons={only(view.commands, [tool])} look="icon" />}
          {hasTwoPanels && (
            <span class="panel-switch">
              <Own
                label="Moves"
                icon={ListTree}
                look="icon"
                isOn={showsMoves}
                onPress={() => setShowsMoves(!showsMoves)}
              />
            </span>
          )}
          <Own label="More" icon={Ellipsis} look="icon" onPress={() => shell.show("more")} />
        </div>
      </header>
      <Sides stage={stage} dragging={dragging} />
      <Surface stage={stage} dragging={dragging} winner={isWon ? stage.colour : undefined} />
      <div class="notes">
        <div class={isOver ? `result ${stage.colour}` : undefined}>
          <Notes notes={view.notes} />
          {invitation !== null && (
            <input
              class="invitation"
              aria-label="Link"
              readonly
              value={invitation}
              onFocus={({ currentTarget }) => currentTarget.select()}
            />
          )}
        </div>
        <Presses buttons={only(view.commands, ["Details"])} look="icon" />
        <Presses buttons={urgent} look={isQuiet ? "plain" : "primary"} />
        {isSetUp && <Presses buttons={only(view.commands, ["Analyse"])} look="primary" />}
      </div>
      {review && <Review review={review} commands={view.commands} />}
      {analysis && <Analysis analysis={analysis} />}
      {stage.typed === null || stage.field === "Comment" ? (
        <Pad stage={stage} />
      ) : (
        <Line isName={stage.field === "Name"} />
      )}
      {stage.typed !== null && stage.field === "Comment" && <Comment text={stage.typed} />}
      <div class="panel">
        {isSetUp ? (
          <div class="set-up">
            <Presses buttons={only(view.commands, SET_UP_TOOLS)} look="quiet" />
          </div>
        ) : (
          <Moves stage={stage} layout={kind.join()} />
        )}
        <Commands />
      </div>
    </main>
  );
}

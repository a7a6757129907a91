// The review: its graph of winning chances, its words, and the jumps between mistakes.

import { GitBranch, SkipBack, SkipForward, Target, Zap } from "lucide-preact";
import type { ActionName, Button, ReviewPanel } from "../view";
import { Token } from "./board";
import { only, Press } from "./button";
import { useShell } from "./context";

/** The commands that are drawn here, and nowhere else. */
export const REVIEW_TOOLS: ActionName[] = ["GoTo", "BetterLine", "TryMistakes"];

/** From left to right, each by its key, since the jumps have one kind of action. */
const TOOLS = [
  ["b", SkipBack],
  ["t", Zap],
  ["m", Target],
  ["l", GitBranch],
  ["n", SkipForward],
] as const;

export function Review({ review, commands }: { review: ReviewPanel; commands: Button[] }) {
  const { progress, summary, comment } = review;
  const tools = only(commands, REVIEW_TOOLS);
  return (
    <section class="review" aria-label="Review">
      <p class="comment" tabIndex={0}>
        {comment.join(" ")} <span>{summary}</span>
      </p>
      <div class="chart">
        <Graph review={review} />
        <Accuracy review={review} />
      </div>
      <div class="jumps">
        {progress !== null && <progress aria-label="Reviewed" max={100} value={progress} />}
        {TOOLS.map(([letter, icon]) => {
          const button = tools.find(({ key }) => typeof key === "object" && key?.Char === letter);
          return button && <Press key={letter} button={button} icon={icon} look="quiet" />;
        })}
      </div>
    </section>
  );
}

function Accuracy({ review: { accuracy, colours } }: { review: ReviewPanel }) {
  return (
    <dl class="accuracy">
      <dt>Accuracy</dt>
      {colours.map((colour, side) => (
        <dd key={colour} class={colour}>
          <Token colour={colour} />
          <span class="unseen">{colour} </span>
          {accuracy[side] === null ? "–" : `${accuracy[side]}%`}
        </dd>
      ))}
    </dl>
  );
}

function Graph({ review: { graph, colours } }: { review: ReviewPanel }) {
  const shell = useShell();
  const last = Math.max(graph.length - 1, 1);
  const points = graph.map((point, ply) => ({ ...point, ply, x: (100 * ply) / last }));
  const known = points.flatMap(({ x, chance }) => (chance === null ? [] : { x, y: 100 - chance }));
  const line = known.map(({ x, y }) => `${x},${y}`).join(" ");
  const area = (y: number) => `${known[0]?.x ?? 0},${y} ${line} ${known.at(-1)?.x ?? 0},${y}`;
  const current = points.find((point) => point.current);
  const chance = current?.chance ?? null;

  const scrub = (event: PointerEvent & { currentTarget: HTMLElement }) => {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const point = graph[Math.round(((event.clientX - left) / width) * last)];
    if (event.buttons === 1 && point && !point.current) shell.act(point.action);
  };

  return (
    <div
      class="graph"
      role="slider"
      tabIndex={0}
      aria-label={`${colours[0]}'s chances`}
      aria-valuemin={0}
      aria-valuemax={graph.length - 1}
      aria-valuenow={current?.ply}
      aria-valuetext={chance === null ? "Not known yet" : `${chance}%`}
      onPointerDown={scrub}
      onPointerMove={scrub}
    >
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <polygon class={colours[0]} points={area(100)} />
        <polygon class={colours[1]} points={area(0)} />
        <path class="even" d="M0 50h100" />
        <polyline points={line} />
      </svg>
      <i class="needle" style={{ left: `${current?.x ?? 0}%` }} />
      {points.map(
        ({ mark, x, chance, ply }) =>
          mark && (
            <i
              key={ply}
              class={`mark ${mark.colour} ${mark.verdict}`}
              data-turning={mark.turning_point}
              style={{ left: `${x}%`, bottom: `${chance ?? 50}%` }}
            />
          ),
      )}
    </div>
  );
}

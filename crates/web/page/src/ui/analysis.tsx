// The analyst's best moves, or the openings, and the bar of chances.

import { useRef } from "preact/hooks";
import type { AnalysisPanel, Suggestion } from "../view";
import { useShell } from "./context";

export function Analysis({ analysis }: { analysis: AnalysisPanel }) {
  const { summary, is_working, is_openings: isOpenings, colour, suggestions } = analysis;
  return (
    <section
      class={`analysis ${colour}`}
      aria-label={isOpenings ? "Openings" : "Best moves"}
      aria-busy={is_working && !isOpenings}
    >
      <h2>
        <Chances blue={analysis.blue_chance} isWorking={is_working} /> <span>{summary}</span>
      </h2>
      <ol>
        {suggestions.map((suggestion, index) => (
          <Line key={index} suggestion={suggestion} rank={index + 1} />
        ))}
      </ol>
    </section>
  );
}

/** Blue's chances, from the left. It stays where it was until a new position has a result. */
function Chances({ blue, isWorking }: { blue: number | null; isWorking: boolean }) {
  const last = useRef(blue);
  if (blue !== null || !isWorking) last.current = blue;
  if (last.current === null) return null;
  return (
    <span class="chances" role="meter" aria-label="Blue's chances" aria-valuenow={last.current}>
      Blue {last.current}%
      <i>
        <i style={{ width: `${last.current}%` }} />
      </i>
    </span>
  );
}

function Line({ suggestion, rank }: { suggestion: Suggestion; rank: number }) {
  const shell = useShell();
  const { button, chance, chance_text: chanceText, continuation, remarks } = suggestion;
  return (
    <li>
      <button class="first" onClick={() => shell.act(button.action)}>
        <span class="badge">{rank}</span> <b>{button.label}</b>{" "}
        <span class="chance" style={{ "--chance": `${chance ?? 0}%` }}>
          {chanceText}
        </span>{" "}
        {continuation.length === 0 && <span class="remarks">{remarks.join(" · ")}</span>}
      </button>
      {continuation.length > 0 && (
        <span class="continuation">
          {continuation.map(({ label, action }, index) => (
            <button key={index} tabIndex={-1} onClick={() => shell.act(action)}>
              {label}
            </button>
          ))}
        </span>
      )}
    </li>
  );
}

// The analyst's best moves.

import type { AnalysisPanel, Suggestion } from "../view";
import { useShell } from "./context";

export function Analysis({ analysis }: { analysis: AnalysisPanel }) {
  const { summary, is_working, colour, suggestions } = analysis;
  return (
    <section class={`analysis ${colour}`} aria-label="Best moves" aria-busy={is_working}>
      <h2>
        Best for {colour} <span>{summary}</span>
      </h2>
      <ol>
        {suggestions.map((suggestion, index) => (
          <Line key={index} suggestion={suggestion} rank={index + 1} />
        ))}
      </ol>
    </section>
  );
}

function Line({ suggestion, rank }: { suggestion: Suggestion; rank: number }) {
  const shell = useShell();
  const { button, chance, chance_text: chanceText, continuation } = suggestion;
  return (
    <li>
      <button onClick={() => shell.act(button.action)}>
        <span class="badge">{rank}</span> <b>{button.label}</b>{" "}
        <span class="chance" style={{ "--chance": `${chance ?? 0}%` }}>
          {chanceText}
        </span>{" "}
        <span class="continuation">
          {continuation.split(" ").map((move, index) => (
            <span key={index}>{move} </span>
          ))}
        </span>
      </button>
    </li>
  );
}

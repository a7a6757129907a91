import { MessageSquareText } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { reveal } from "../browser/frame";
import type { Entry, SideLine, Stage } from "../view";
import { useShell } from "./context";

/** `layout` is anything that changes when the list comes into sight. */
export function Moves({ stage, layout }: { stage: Stage; layout: unknown }) {
  const list = useRef<HTMLOListElement>(null);
  const current = stage.rounds
    .flatMap(({ entries, side_lines }) => [...entries, ...side_lines.flatMap((it) => it.entries)])
    .findIndex(({ current }) => current);
  useLayoutEffect(() => {
    const entry =
      list.current?.querySelector("[aria-current=true]") ?? list.current?.firstElementChild;
    if (entry) reveal(entry);
  }, [current, layout]);
  return (
    <section class="moves" aria-label="Moves">
      <h2>
        Moves <span>{stage.opening}</span>
      </h2>
      <ol ref={list} tabIndex={0} data-count={stage.sides.length}>
        {stage.rounds.map(({ number, entries, side_lines }) => (
          <li key={number}>
            <span class="round">
              <span class="number">{number}</span>
              {entries.map((entry) => (
                <Move key={entry.colour} entry={entry} />
              ))}
            </span>
            {side_lines.map((line, index) => (
              <Aside key={index} line={line} />
            ))}
          </li>
        ))}
      </ol>
    </section>
  );
}

/** Side lines that lie deeper than this are indented no further. */
const MAX_INDENT = 4;

function Aside({ line: { nesting, entries } }: { line: SideLine }) {
  return (
    <span class="side-line" style={{ "--nesting": Math.min(nesting, MAX_INDENT) }}>
      {entries.map((entry, index) => (
        <span key={index}>
          {entry.number && <span class="number">{entry.number}</span>}
          <Move entry={entry} />
        </span>
      ))}
    </span>
  );
}

/** The arrow keys step through the moves, so Tab need not visit each. */
function Move({ entry }: { entry: Entry }) {
  const shell = useShell();
  const { colour, current, action, mark } = entry;
  const text = entry.text + (mark?.symbol ?? "");
  const look = { class: `entry ${colour}`, "aria-current": current, title: mark?.verdict };
  if (action === null) return <span {...look}>{text}</span>;
  return (
    <button {...look} tabIndex={-1} onClick={() => shell.act(action)}>
      {text}
      {entry.has_comment && <MessageSquareText role="img" aria-label="with a comment" />}
    </button>
  );
}

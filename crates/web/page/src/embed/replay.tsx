// `<quoridor-replay>`: a game to step through, for the npm package and for a tournament's site.

import styles from "embedded-styles:replay";
import { render } from "preact";
import { reason } from "../reason";
import { Board, Token } from "../ui/board";
import { COLOURS, type Step, stepsOf } from "./steps";
import { adopt } from "./styles";

export function defineReplay(): void {
  // A server that renders a page imports this too, and has no elements.
  if (typeof customElements === "undefined" || customElements.get("quoridor-replay")) return;

  class ReplayElement extends HTMLElement {
    static observedAttributes = ["moves", "start", "names", "ply"];
    readonly #root = this.attachShadow({ mode: "open" });
    #steps: Step[] = [];

    /** Without the attribute, or with one that is no number, all moves are on the board. */
    get ply(): number {
      const wanted = Number.parseInt(this.getAttribute("ply") ?? "");
      const last = Math.max(0, this.#steps.length - 1);
      return Number.isNaN(wanted) ? last : Math.max(0, Math.min(wanted, last));
    }

    set ply(ply: number) {
      this.setAttribute("ply", String(ply));
    }

    connectedCallback(): void {
      adopt(this.#root, styles);
      this.attributeChangedCallback("moves");
    }

    attributeChangedCallback(name: string): void {
      try {
        if (name !== "ply" || this.#steps.length === 0) {
          this.#steps = [];
          this.#steps = stepsOf(
            this.getAttribute("moves") ?? "",
            this.getAttribute("start") ?? undefined,
          );
        }
        const names = namesOf(this.getAttribute("names") ?? "");
        render(
          <Replay steps={this.#steps} ply={this.ply} names={names} go={this.#go} />,
          this.#root,
        );
      } catch (error) {
        render(<p role="alert">This game cannot be shown: {reason(error)}.</p>, this.#root);
      }
    }

    #go = (ply: number): void => {
      if (ply === this.ply || !(ply in this.#steps)) return;
      this.ply = ply;
      this.dispatchEvent(new CustomEvent("ply", { detail: ply, bubbles: true, composed: true }));
    };
  }
  customElements.define("quoridor-replay", ReplayElement);
}

/** Names have commas between them, or are a list in JSON. */
function namesOf(text: string): string[] {
  const names = text.startsWith('["') ? (JSON.parse(text) as unknown[]) : text.split(",");
  return names.map((name) => String(name).trim());
}

interface ReplayProps {
  steps: Step[];
  ply: number;
  names: string[];
  go: (ply: number) => void;
}

function Replay({ steps, ply, names, go }: ReplayProps) {
  const [step, end] = [steps[ply], steps.length - 1];
  if (!step) return null;
  const nameOf = (player: number) => names[player] || COLOURS[player];
  const jumps = [
    ["Start", "Home", 0, "M17 6l-6 6 6 6M7 6v12"],
    ["Back", "ArrowLeft", ply - 1, "M15 6l-6 6 6 6"],
    ["Next", "ArrowRight", ply + 1, "M9 6l6 6-6 6"],
    ["End", "End", end, "M7 6l6 6-6 6M17 6v12"],
  ] as const;
  const onKeyDown = (event: KeyboardEvent) => {
    const jump = jumps.find(([, key]) => key === event.key);
    if (!jump || event.altKey || event.metaKey) return;
    event.preventDefault();
    go(jump[2]);
  };
  const [mover, move] = step.last ?? [0, ""];
  const told = `Move ${ply} of ${end}: ${nameOf(mover)} plays ${move}${step.winner ? " and wins" : ""}.`;
  return (
    <div role="group" aria-label="Replay" tabIndex={-1} onKeyDown={onKeyDown}>
      <ul>
        {step.board.pawns.map(({ colour }, player) => (
          <li key={colour} class={colour}>
            <Token colour={colour} />
            <span>{nameOf(player)}</span>
            <small>walls {step.wallsLeft[player]}</small>
          </li>
        ))}
      </ul>
      <Board board={step.board} winner={step.winner} />
      <p role="status">{step.last ? told : "The start."}</p>
      <input
        type="range"
        aria-label="Move"
        min={0}
        max={end}
        value={ply}
        onInput={({ currentTarget }) => go(currentTarget.valueAsNumber)}
      />
      <div class="jumps">
        {jumps.map(([label, , to, icon]) => (
          <button
            key={label}
            aria-label={label}
            aria-disabled={to === ply || !(to in steps)}
            onClick={() => go(to)}
          >
            <svg viewBox="0 0 24 24" aria-hidden="true">
              <path d={icon} />
            </svg>
          </button>
        ))}
      </div>
    </div>
  );
}

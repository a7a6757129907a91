// The page's board for the npm package's `<quoridor-board>`, which keeps the game.

import styles from "embedded-styles:board";
import { render } from "preact";
import { keyOf, presses } from "../browser/keyboard";
import { type Inputs, InputsContext, useInputs } from "../ui/context";
import { useDragging } from "../ui/drag";
import { Notes } from "../ui/notes";
import { Pad } from "../ui/pad";
import { Sides } from "../ui/sides";
import { Surface } from "../ui/surface";
import { type Stage, stageOf, type View } from "../view";
import { adopt } from "./styles";

/** The view that each board shows. Most of a mouse's travel changes nothing, and is not drawn. */
const drawn = new WeakMap<ShadowRoot, string>();

export function drawBoard(root: ShadowRoot, json: string, send: (input: string) => boolean): void {
  if (drawn.get(root) === json) return;
  drawn.set(root, json);
  const view = JSON.parse(json) as View;
  const stage = stageOf(view);
  const inputs: Inputs = {
    send: (input) => send(JSON.stringify(input)),
    press: (action) => inputs.send({ Action: action }),
  };
  adopt(root, styles);
  render(
    <InputsContext.Provider value={inputs}>
      {stage && <Lone stage={stage} view={view} />}
    </InputsContext.Provider>,
    root,
  );
}

function Lone({ stage, view }: { stage: Stage; view: View }) {
  const inputs = useInputs();
  const dragging = useDragging(stage);
  const focusBoard = () => dragging.surface.current?.focus({ preventScroll: true });
  const onKeyDown = (event: KeyboardEvent) => {
    const key = keyOf(event);
    if (!key) return;
    // A key that is held down must not play move after move.
    const isTaken = (event.repeat && presses(event)) || inputs.send({ Key: key });
    // While a bot thinks, the keys that play must not scroll the page either.
    if (isTaken || presses(event) || event.key.startsWith("Arrow")) event.preventDefault();
    if (isTaken) focusBoard();
  };
  // After a click on Wall, Enter should place the wall, not press Wall again.
  const onClick = ({ detail }: MouseEvent) => detail > 0 && focusBoard();
  const winner = stage.is_over && !stage.is_lost ? stage.colour : undefined;
  return (
    <div class="lone" onKeyDown={onKeyDown} onClick={onClick} {...dragging.handlers}>
      <p class={`status ${stage.colour}`}>{stage.status}</p>
      <Sides stage={stage} dragging={dragging} />
      <Surface stage={stage} dragging={dragging} winner={winner} />
      <div class="notes">
        <Notes notes={view.notes} />
      </div>
      <Pad stage={stage} />
      <div role="status" class="unseen">
        {view.announcement}
      </div>
    </div>
  );
}

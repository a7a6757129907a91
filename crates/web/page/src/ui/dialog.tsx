import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Dialog } from "../view";
import { Cap } from "./button";
import { useShell } from "./context";

interface ModalProps {
  title: string;
  onDismiss: () => void;
  children: ComponentChildren;
}

/** A dialog that is open for as long as it is drawn. A tap beside it dismisses it. */
export function Modal({ title, onDismiss, children }: ModalProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  // A drag that selects text may end beside the dialog, and is no tap there.
  const beganBeside = useRef(false);
  return (
    <dialog
      ref={dialog}
      aria-labelledby="dialog-title"
      aria-describedby="dialog-text"
      onClose={onDismiss}
      onPointerDown={({ target }) => (beganBeside.current = target === dialog.current)}
      onClick={() => beganBeside.current && onDismiss()}
    >
      <div class="sheet">
        <h2 id="dialog-title">{title}</h2>
        {children}
      </div>
    </dialog>
  );
}

export function Question({ dialog }: { dialog: Dialog }) {
  const shell = useShell();
  return (
    <Modal title={dialog.title} onDismiss={() => shell.act("Back")}>
      {dialog.text && <p id="dialog-text">{dialog.text}</p>}
      {dialog.keys.length > 0 && (
        <dl class="key-table" id="dialog-text">
          {dialog.keys.map(({ keys, effect }) => (
            <div key={keys}>
              <dt>{keys}</dt>
              <dd>{effect}</dd>
            </div>
          ))}
        </dl>
      )}
      {dialog.lines.length > 0 && (
        <ul class="lines" tabIndex={0} aria-labelledby="dialog-title" data-home>
          {dialog.lines.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      )}
      <div class="answers">
        {dialog.answers.map(({ label, action, key, selected }, index) => (
          <button
            key={label}
            class={selected ? "button primary" : "button plain"}
            autofocus={selected}
            data-home={selected || undefined}
            onFocus={() => !selected && shell.act({ Focus: index })}
            onClick={() => shell.act(action)}
          >
            <span class="label">{label}</span>
            <Cap of={key} />
          </button>
        ))}
      </div>
    </Modal>
  );
}

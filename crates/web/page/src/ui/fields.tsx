// The fields in which a move, a name or a comment is typed.

import { Check, X } from "lucide-preact";
import { useRef } from "preact/hooks";
import { Own } from "./button";
import { useShell } from "./context";
import { Modal } from "./dialog";

/** A real field, so that a phone shows its keyboard. */
export function Line({ isName }: { isName: boolean }) {
  const shell = useShell();
  const field = useRef<HTMLInputElement>(null);
  const enter = () => shell.send({ Typed: field.current?.value ?? "" });
  return (
    <div class="pad line">
      <input
        ref={field}
        aria-label={isName ? "Name" : "Your move"}
        placeholder={isName ? "A name" : "e2 or e3h"}
        autocapitalize="off"
        autocomplete="off"
        enterkeyhint="go"
        spellcheck={false}
        maxLength={isName ? 40 : 20}
        data-home
        onKeyDown={({ key }) => key === "Enter" && enter()}
      />
      <Own label="Cancel" icon={X} onPress={() => shell.act("Back")} />
      <Own label={isName ? "Name it" : "Play"} icon={Check} look="primary" onPress={enter} />
    </div>
  );
}

/** The shell keeps what is typed, while an analysis draws the screen again and across a reload. */
export function Comment({ text }: { text: string }) {
  const shell = useShell();
  const keep = () => shell.send({ Typed: shell.comment ?? text });
  const cancel = () => shell.act("Back");
  return (
    <Modal title="Comment" onDismiss={cancel}>
      <textarea
        aria-labelledby="dialog-title"
        value={shell.comment ?? text}
        onInput={({ currentTarget }) => shell.setComment(currentTarget.value)}
        rows={5}
        maxLength={10_000}
        data-home
      />
      <div class="answers">
        <Own label="Cancel" icon={X} onPress={cancel} />
        <Own label="Keep it" icon={Check} look="primary" onPress={keep} />
      </div>
    </Modal>
  );
}

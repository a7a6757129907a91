// The page's own dialogs: further commands, and records on their way in and out.

import {
  Check,
  ClipboardCopy,
  Download,
  FileUp,
  FolderOpen,
  Link,
  Share2,
  Volume2,
  VolumeX,
  X,
} from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { saveFile } from "../browser/files";
import type { ActionName } from "../view";
import { except, Own, Presses } from "./button";
import { useShell } from "./context";
import { Modal } from "./dialog";
import { Notes } from "./notes";
import { REVIEW_TOOLS } from "./review";

export function Sheets() {
  switch (useShell().sheet) {
    case "more":
      return (
        <Sheet title="More">
          <Commands />
        </Sheet>
      );
    case "open":
      return <Open />;
    case "share":
      return <Share />;
    case undefined:
      return null;
  }
}

/** The commands of a set-up that stand in place of the move list. */
export const SET_UP_TOOLS: ActionName[] = ["NextTurn", "NextSize", "Clear"];

/** The commands that have a place of their own. */
const PLACED: ActionName[] = ["Menu", "Export", "Less", "More", ...SET_UP_TOOLS, ...REVIEW_TOOLS];

/** All that can be done beside a board. */
export function Commands() {
  const shell = useShell();
  return (
    <div class="commands">
      <Presses buttons={except(shell.frame.view.commands, PLACED)} look="quiet" />
      <Own
        label="Sound"
        icon={shell.sound.isOn ? Volume2 : VolumeX}
        look="quiet"
        isOn={shell.sound.isOn}
        onPress={() => shell.toggleSound()}
      />
      <Own label="Share" icon={Share2} look="quiet" onPress={() => shell.show("share")} />
      <Own label="Open" icon={FolderOpen} look="quiet" onPress={() => shell.show("open")} />
    </div>
  );
}

function Sheet({ title, children }: { title: string; children: ComponentChildren }) {
  const shell = useShell();
  const close = () => shell.show(undefined);
  return (
    <Modal title={title} onDismiss={close}>
      <div class="corner">
        <Own label="Close" icon={X} look="icon" onPress={close} />
      </div>
      {children}
    </Modal>
  );
}

function Open() {
  const shell = useShell();
  const paste = () => shell.paste(shell.draft);
  return (
    <Sheet title="Open a game">
      <label>
        Paste a record, a position or a link
        <textarea
          value={shell.draft}
          onInput={({ currentTarget }) => shell.setDraft(currentTarget.value)}
          rows={4}
          placeholder="1. e2 e8 2. e3 e7"
          spellcheck={false}
          data-home
        />
      </label>
      {shell.refusal && (
        <div role="alert">
          <Notes notes={[{ tone: "Refusal", text: shell.refusal }]} />
        </div>
      )}
      <div class="answers">
        <Own label="Choose a file" icon={FileUp} onPress={() => shell.choose()} />
        <Own label="Open" icon={Check} look="primary" onPress={paste} />
      </div>
    </Sheet>
  );
}

function Share() {
  const shell = useShell();
  const [remark, setRemark] = useState("");
  const { link, record, omissions } = shell.shared();
  // A game has no command for it, since its keys are taken.
  const save = () => shell.send({ Action: "Export" }) || saveFile("quoridor-game.txt", record);
  const copy = async (what: string, text: string) => {
    try {
      await navigator.clipboard.writeText(text);
      setRemark(`The ${what} is copied.`);
    } catch {
      setRemark(`The browser refuses to copy. Select the ${what} above, and copy it from there.`);
    }
  };
  return (
    <Sheet title="Share">
      <div class="fields">
        <label>
          Link
          <input readonly value={link} onFocus={({ currentTarget }) => currentTarget.select()} />
        </label>
        {omissions && <Notes notes={[{ tone: "Tip", text: omissions }]} />}
        <label>
          Record
          <textarea readonly rows={4} value={record} />
        </label>
      </div>
      <p role="status" class="remark">
        {remark}
      </p>
      <div class="answers">
        <Own label="Copy record" icon={ClipboardCopy} onPress={() => void copy("record", record)} />
        <Own label="Save file" icon={Download} onPress={save} />
        <Own label="Copy link" icon={Link} look="primary" onPress={() => void copy("link", link)} />
      </div>
    </Sheet>
  );
}

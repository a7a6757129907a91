import type { LucideIcon } from "lucide-preact";
import { type ActionName, type Button, type Key, nameOf } from "../view";
import { useInputs } from "./context";
import { Icon } from "./icons";

/** The actions whose buttons are on or off. */
const TOGGLES: ActionName[] = ["Hints", "SetMode", "BetterLine", "Openings"];

/** These are toggles only once they are on: before that their buttons do other things too. */
const ON_ONCE_CHOSEN: ActionName[] = ["Review", "Analyse", "NextOpponent", "NextResult"];

function isToggle({ action, selected }: Button): boolean {
  const isOn = selected && ON_ONCE_CHOSEN.includes(nameOf(action));
  return TOGGLES.includes(nameOf(action)) || isOn;
}

const CAPS: Partial<Record<Extract<Key, string>, string>> = {
  Left: "←",
  Right: "→",
  Escape: "Esc",
  PageUp: "PgUp",
  PageDown: "PgDn",
};

/** `icon` shows no label. */
type Look = "plain" | "primary" | "quiet" | "icon";

interface PressProps {
  button: Button;
  look?: Look;
  /** In place of the action's own. */
  icon?: LucideIcon;
}

/** A button of the view. One that is not enabled can still be pressed, and may then say why. */
export function Press({ button, look = "plain", icon: Shape }: PressProps) {
  const inputs = useInputs();
  const { label, action, key, enabled, selected } = button;
  return (
    <button
      class={`button ${look}`}
      title={look === "icon" ? label : undefined}
      aria-disabled={!enabled}
      aria-pressed={isToggle(button) ? selected : undefined}
      onClick={() => inputs.press(action)}
    >
      {Shape ? <Shape /> : <Icon of={action} />}
      <span class="label">{label}</span>
      <Cap of={key} />
    </button>
  );
}

interface OwnProps {
  label: string;
  icon: LucideIcon;
  look?: Look;
  /** For a toggle. */
  isOn?: boolean;
  onPress: () => void;
}

/** A button for something that the page does by itself. */
export function Own({ label, icon: Shape, look = "plain", isOn, onPress }: OwnProps) {
  const title = look === "icon" ? label : undefined;
  return (
    <button
      type="button"
      class={`button ${look}`}
      title={title}
      aria-pressed={isOn}
      onClick={onPress}
    >
      <Shape />
      <span class="label">{label}</span>
    </button>
  );
}

export function Cap({ of: key }: { of: Key | null }) {
  if (key === null) return null;
  const name = typeof key === "string" ? (CAPS[key] ?? key) : key.Char.toUpperCase();
  return <kbd aria-hidden="true">{name}</kbd>;
}

/** The buttons whose actions have one of those names. */
export function only(buttons: Button[], names: ActionName[]): Button[] {
  return buttons.filter(({ action }) => names.includes(nameOf(action)));
}

export function except(buttons: Button[], names: ActionName[]): Button[] {
  return buttons.filter(({ action }) => !names.includes(nameOf(action)));
}

export function Presses({ buttons, look }: { buttons: Button[]; look?: Look }) {
  return buttons.map((button) => <Press key={button.label} button={button} look={look} />);
}

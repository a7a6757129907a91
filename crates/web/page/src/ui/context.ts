import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Shell } from "../shell";
import type { Action, Input } from "../view";

export const ShellContext = createContext<Shell | undefined>(undefined);

export function useShell(): Shell {
  const shell = useContext(ShellContext);
  if (!shell) throw new Error("drawn outside the root");
  return shell;
}

/** All that the board and its buttons need of a shell, so that they also work in other pages. */
export interface Inputs {
  send(input: Input): boolean;
  press(action: Action): void;
}

export const InputsContext = createContext<Inputs>({ send: () => false, press: () => undefined });

export function useInputs(): Inputs {
  return useContext(InputsContext);
}

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Shell } from "../shell";

export const ShellContext = createContext<Shell | undefined>(undefined);

export function useShell(): Shell {
  const shell = useContext(ShellContext);
  if (!shell) throw new Error("drawn outside the root");
  return shell;
}

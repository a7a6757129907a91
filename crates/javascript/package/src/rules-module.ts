import { bytes } from "embedded:rules";
import * as rules from "wasm/rules";

rules.initSync({ module: bytes });

const MOVE_NAMES = rules.moveNames().split(" ");

/** The names of the moves with those indices. */
export function namesOf(indices: Uint8Array): string[] {
  const names: string[] = [];
  for (const index of indices) names.push(MOVE_NAMES[index] ?? "");
  return names;
}

export { rules };

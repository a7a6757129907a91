import { execFileSync } from "node:child_process";
import { TARGET } from "../../scripts/folders.js";

interface Options {
  input?: string;
  home?: string;
  profile?: "debug" | "release";
}

/** Runs the `quoridor` command, and gives its output. */
export function quoridor(words: string, { input, home, profile = "debug" }: Options = {}): string {
  const program = process.env.QUORIDOR_BIN ?? `${TARGET}/${profile}/quoridor`;
  const env = { ...process.env, NO_COLOR: "1", QUORIDOR_HOME: home };
  return execFileSync(program, words.split(" "), { input, env, encoding: "utf8" });
}

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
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

/** A program that runs beside the test, and whose output so far is in `out`. */
export class Running {
  out = "";
  readonly exitCode: Promise<unknown>;
  private readonly child;

  constructor(program: string, words: string[], home: string) {
    this.child = spawn(program, words, { env: { ...process.env, QUORIDOR_HOME: home } });
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream.on("data", (bytes) => (this.out += String(bytes)));
    }
    process.once("exit", () => this.child.kill());
    this.exitCode = once(this.child, "close").then(([code]: unknown[]) => code);
  }

  static quoridor(words: string, home: string): Running {
    return new Running(`${TARGET}/debug/quoridor`, words.split(" "), home);
  }

  type(line: string): void {
    this.child.stdin.write(`${line}\n`);
  }
}

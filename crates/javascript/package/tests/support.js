import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";

export const ROOT = process.env.QUORIDOR_ROOT;

/** Loads one of the package's tools, which the project under test does not have. */
export const requireTool = createRequire(`${ROOT}crates/javascript/package/`);

/** Runs the `quoridor` program that `cargo xtask ci javascript` has built, and reads its JSON. */
export function quoridor(command, ...words) {
  return JSON.parse(execFileSync(`${ROOT}target/debug/quoridor`, [command, "--json", ...words]));
}

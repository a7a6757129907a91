import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/**
 * Where the first of those programs is, among the folders of `PATH`.
 * @param {string[]} names
 */
export function findProgram(...names) {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return paths.find(existsSync);
}

/** `CHROMIUM`, or a Chromium on the path, or else the one of `npx playwright install`. */
export const chromium =
  process.env.CHROMIUM ?? findProgram("google-chrome", "chromium", "chromium-browser");

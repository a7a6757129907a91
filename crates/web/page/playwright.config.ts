import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";
import { TARGET } from "./scripts/folders.js";

/** `CHROMIUM`, or a Chromium on the path, or else the one of `npx playwright install`. */
function browser(): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const names = ["google-chrome", "chromium", "chromium-browser"];
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.CHROMIUM ?? paths.find(existsSync);
}

export default defineConfig({
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "measure", testDir: "measure" },
  ],
  outputDir: `${TARGET}/web-tests`,
  reporter: "list",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  // Nothing here is about speed, so a loaded machine gets all the time it needs.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: {
    actionTimeout: 60_000,
    screenshot: "only-on-failure",
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: { executablePath: browser(), args: ["--disable-gpu", "--disable-quic"] },
  },
});

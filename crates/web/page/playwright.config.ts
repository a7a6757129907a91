import { defineConfig } from "@playwright/test";
import { TARGET } from "./scripts/folders.js";
import { chromium } from "./scripts/programs.js";

export default defineConfig({
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "browsers", testDir: "browsers", outputDir: `${TARGET}/web-tests-browsers` },
    { name: "update", testDir: "update" },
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
    launchOptions: { executablePath: chromium, args: ["--disable-gpu", "--disable-quic"] },
  },
});

// Playwright can drive only its own builds of Firefox and WebKit. WebDriver drives the real ones.

import { Builder, type WebDriver } from "selenium-webdriver";
import { ServiceBuilder } from "selenium-webdriver/safari.js";
import { findProgram } from "../scripts/programs.js";

export interface Browser {
  name: string;
  /** The program that serves WebDriver for it. */
  server: string;
  capabilities(): object;
}

export const BROWSERS: Browser[] = [
  {
    name: "Firefox",
    server: "geckodriver",
    capabilities: () => ({
      browserName: "firefox",
      "moz:firefoxOptions": { binary: needProgram("firefox", "firefox-esr") },
    }),
  },
  {
    name: "WebKit",
    server: "WebKitWebDriver",
    capabilities: () => ({ browserName: "MiniBrowser" }),
  },
];

function needProgram(...names: string[]): string {
  const path = findProgram(...names);
  if (path === undefined) throw new Error(`${names.join(" or ")} is not on the path`);
  return path;
}

/** Starts the browser with an empty profile, runs `work`, and ends the browser again. */
export async function withBrowser(
  browser: Browser,
  work: (driver: WebDriver) => Promise<void>,
): Promise<void> {
  // Safari's builder suits any server: all that it does is to pick a free port on this machine.
  const server = new ServiceBuilder(needProgram(browser.server)).build();
  try {
    const driver = await new Builder()
      .disableEnvironmentOverrides()
      .usingServer(await server.start())
      .withCapabilities(browser.capabilities())
      .build();
    await work(driver).finally(() => driver.quit());
  } finally {
    await server.kill();
  }
}

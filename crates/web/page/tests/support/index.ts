import { test as base, expect } from "@playwright/test";
import { Host } from "./host";
import { Tab } from "./tab";

export { expect, Tab };

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const DESK = { viewport: { width: 1440, height: 900 } };

/** Every test also fails on an uncaught error, and on a request that leaves the site. */
export const test = base.extend<{ host: Host; tab: Tab }>({
  host: async ({ context }, use) => {
    const host = new Host();
    await host.start();
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(host.url) && !url.startsWith("blob:")) faults.push(`asked for ${url}`);
    });
    await use(host);
    host.stop();
    expect(faults).toEqual([]);
  },
  tab: async ({ page, host }, use) => {
    await use(new Tab(page, host.url));
  },
});

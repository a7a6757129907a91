// One person's whole visit, in each browser that the other tests do not use.

import { writeFile } from "node:fs/promises";
import { expect, test } from "@playwright/test";
import { By, type WebDriver } from "selenium-webdriver";
import { Host } from "../tests/support/host";
import { BROWSERS, withBrowser } from "./drivers";

/** How long a person looks at the screen before the next click. The page ignores a quicker one. */
const LOOK_MILLISECONDS = 400;

interface Point {
  x: number;
  y: number;
}

/** Repeats a check until it passes. While a page reloads, even asking it may fail. */
function eventually(check: () => Promise<void>): Promise<void> {
  return expect(check).toPass({ timeout: 120_000, intervals: [100] });
}

/** A window of the game, used with a mouse. */
class Visitor {
  constructor(private readonly driver: WebDriver) {}

  /** The text of each element that matches. */
  texts(selector: string): Promise<string[]> {
    const read = (selector: string) =>
      Array.from(document.querySelectorAll(selector), ({ textContent }) => textContent);
    return this.driver.executeScript(read, selector);
  }

  async text(selector: string): Promise<string> {
    return (await this.texts(selector)).join(" ");
  }

  async sees(selector: string, text: RegExp): Promise<void> {
    await eventually(async () => expect(await this.text(selector)).toMatch(text));
  }

  /** Clicks the middle of the topmost shown element that matches, and whose text starts so. */
  async click(selector: string, start = ""): Promise<void> {
    const locate = (selector: string, start: string) => {
      const box = Array.from(document.querySelectorAll(selector))
        .filter(({ textContent }) => textContent.startsWith(start))
        .map((element) => element.getBoundingClientRect())
        .sort((a, b) => a.y - b.y)
        .find(({ width }) => width > 0);
      if (!box) throw new Error(`there is no ${selector} ${start}`);
      return { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
    };
    await this.driver.sleep(LOOK_MILLISECONDS);
    const point = await this.driver.executeScript<Point>(locate, selector, start);
    await this.driver
      .actions()
      .move({ ...point, duration: 0 })
      .click()
      .perform();
  }

  async press(label: string): Promise<void> {
    await this.sees("button", new RegExp(label));
    await this.click("button", label);
  }

  /** As the browser's button does. WebDriver's own reload bypasses Firefox's service worker. */
  async reload(): Promise<void> {
    const began = () => this.driver.executeScript<number>(() => performance.timeOrigin);
    const before = await began();
    await this.driver.executeScript(() => void setTimeout(() => location.reload()));
    await eventually(async () => expect(await began()).not.toBe(before));
  }

  /** Waits for the bot, and says whether the game goes on. */
  async turn(): Promise<boolean> {
    await this.sees(".status", /^You/);
    return (await this.text(".status")) === "Your turn";
  }

  /** Clicks something that plays a move, and waits until the move is listed. */
  async play(click: () => Promise<void>): Promise<void> {
    const count = async () => (await this.texts(".entry")).length;
    const before = await count();
    await click();
    await expect.poll(count).toBeGreaterThan(before);
  }

  /** Moves to the dot that is nearest the top. */
  stepAhead(): Promise<void> {
    return this.play(() => this.click(".dot"));
  }

  isKeptOffline(): Promise<boolean> {
    return this.driver.executeScript(() => navigator.serviceWorker.controller !== null);
  }
}

async function visit(driver: WebDriver, host: Host): Promise<void> {
  const visitor = new Visitor(driver);
  await driver.manage().window().setRect({ width: 1200, height: 900 });

  await test.step("arrive while the host lacks the script", async () => {
    const mend = host.spoil(host.named("main", ".js"), undefined);
    await driver.get(`${host.url}?seed=7`);
    await visitor.sees("[role=alert]", /its script is missing/);
    mend();
  });

  await test.step("begin a game with a step and a wall", async () => {
    await visitor.press("Against Easy");
    await visitor.turn();
    await visitor.stepAhead();
    await visitor.turn();
    await visitor.press("Wall");
    await visitor.play(() => visitor.press("Confirm"));
    await visitor.turn();
    await visitor.sees(".entry", /\b[a-h][1-8][hv]\b/);
  });

  await test.step("reload without the host", async () => {
    const moves = await visitor.texts(".entry");
    await expect.poll(() => visitor.isKeptOffline()).toBe(true);
    host.stop();
    await visitor.reload();
    await expect.poll(() => visitor.texts(".entry")).toEqual(moves);
  });

  while (await visitor.turn()) await visitor.stepAhead();
  const hasWon = (await visitor.text(".status")).includes("You won");

  await test.step("review the game", async () => {
    await visitor.press("Review");
    await visitor.sees(".review .comment", /\w/);
    await expect.poll(() => visitor.texts(".review progress"), { timeout: 600_000 }).toEqual([]);
    const graph = await driver.findElement(By.css(".graph polyline")).getAttribute("points");
    const moves = await visitor.texts(".entry");
    expect(graph?.split(" ")).toHaveLength(moves.length + 1);
  });

  await test.step("find the game counted once", async () => {
    await driver.get(host.url);
    await visitor.sees(".item.Level", hasWon ? /Easy 1 won, 0 lost/ : /Easy 0 won, 1 lost/);
  });
}

// A whole game and its review are many times the work of any other test.
test.setTimeout(900_000);

for (const browser of BROWSERS) {
  test(`a whole game, a reload and a review in ${browser.name}`, async () => {
    await withBrowser(browser, async (driver) => {
      console.log(browser.name, (await driver.getCapabilities()).getBrowserVersion());
      const host = new Host();
      await host.start();
      try {
        await visit(driver, host);
      } catch (error) {
        const picture = await driver.takeScreenshot();
        await writeFile(test.info().outputPath("failure.png"), picture, "base64");
        throw error;
      } finally {
        host.stop();
      }
    });
  });
}

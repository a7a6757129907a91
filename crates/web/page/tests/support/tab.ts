import { readFileSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";

/** Longer than the page takes a second press for part of a double tap. */
const GLANCE_MILLISECONDS = 320;

export type Pixel = [number, number];

export async function middle(element: Locator): Promise<Pixel> {
  const box = await element.boundingBox();
  if (!box) throw new Error("it is not shown");
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** One tab of the game, as a person uses it. */
export class Tab {
  readonly status: Locator;
  readonly notes: Locator;
  readonly board: Locator;
  readonly moves: Locator;
  readonly dialog: Locator;

  constructor(
    readonly page: Page,
    private readonly url: string,
  ) {
    this.status = page.locator(".status");
    this.notes = page.locator(".notes");
    this.board = page.getByRole("application").getByRole("img");
    this.moves = page.locator(".entry");
    this.dialog = page.getByRole("dialog");
  }

  async open(rest = "?seed=7"): Promise<void> {
    await this.page.goto(this.url + rest);
    await expect(this.page.locator("main:not(.splash)")).toBeVisible();
  }

  /** The first button whose name starts so, in the dialog if one is open. */
  button(name: string): Locator {
    const layer = this.page.locator("dialog[open], body:not(:has(dialog[open]))");
    return layer.getByRole("button", { name: new RegExp(`^${name}`) }).first();
  }

  /** Takes the moment that a person needs to see what is on the screen. */
  async glance(): Promise<void> {
    await this.page.waitForTimeout(GLANCE_MILLISECONDS);
  }

  async press(...names: string[]): Promise<void> {
    for (const name of names) {
      await this.button(name).waitFor();
      await this.glance();
      await this.button(name).click();
    }
  }

  async keys(...keys: string[]): Promise<void> {
    for (const key of keys) {
      if (key === "Enter" || key === " ") await this.glance();
      await this.page.keyboard.press(key);
    }
  }

  /** Presses a command, wherever the layout has put it. */
  async command(name: string): Promise<void> {
    if (await this.button("More").isVisible()) await this.press("More");
    await this.press(name);
  }

  /** Where a point of the board is, given in squares from its top left corner. */
  async pixel(x: number, y: number): Promise<Pixel> {
    return this.board.evaluate(
      (svg: SVGSVGElement, point) => {
        const { x, y } = DOMPoint.fromPoint(point).matrixTransform(svg.getScreenCTM() ?? undefined);
        return [x, y];
      },
      { x, y },
    );
  }

  async tap(x: number, y: number): Promise<void> {
    await this.glance();
    await this.page.touchscreen.tap(...(await this.pixel(x, y)));
  }

  /** Drags a finger or the mouse between two places of the window, and looks before letting go. */
  async drag(
    by: "touch" | "mouse",
    from: Pixel,
    to: Pixel,
    look?: () => Promise<void>,
  ): Promise<void> {
    await this.glance();
    const halfway: Pixel = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
    if (by === "mouse") {
      await this.page.mouse.move(...from);
      await this.page.mouse.down();
      await this.page.mouse.move(...to, { steps: 4 });
      await look?.();
      return this.page.mouse.up();
    }
    const browser = await this.page.context().newCDPSession(this.page);
    for (const [x, y] of [from, halfway, to]) {
      const type = x === from[0] && y === from[1] ? "touchStart" : "touchMove";
      await browser.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
    }
    await look?.();
    await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** Taps the dot that is nearest the top. */
  async tapAhead(): Promise<void> {
    await this.glance();
    const dots = await this.page
      .locator(".dot")
      .evaluateAll((dots) =>
        dots
          .map((dot) => dot.getBoundingClientRect())
          .map(({ x, y, width, height }) => [x + width / 2, y + height / 2] as const),
      );
    const [top] = dots.sort((a, b) => a[1] - b[1]);
    if (!top) throw new Error("there is no dot");
    await this.page.touchscreen.tap(...top);
  }

  /** Moves to the cursor that many times with Enter, after showing it if it is hidden. */
  async step(times = 1): Promise<void> {
    if (!(await this.page.locator(".cursor").isVisible())) await this.keys("Enter");
    await this.keys(...Array<string>(times).fill("Enter"));
  }

  /** Waits for the bots, and says whether the game goes on. */
  async turn(): Promise<boolean> {
    await expect(this.status).toHaveText(/to move|wins|^You/);
    return /to move|Your turn/.test(await this.status.innerText());
  }

  async paste(text: string): Promise<void> {
    await this.press("Open a game");
    await this.dialog.getByRole("textbox").fill(text);
    await this.press("Open");
  }

  /** Presses a button that asks for a file, and chooses one with those bytes. */
  async upload(button: string, buffer: Buffer): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.press(button);
    await (await chooser).setFiles({ name: "game", mimeType: "text/plain", buffer });
  }

  /** Presses a button that saves a file, and gives its bytes. */
  async download(button: string): Promise<Buffer> {
    const download = this.page.waitForEvent("download");
    await this.press(button);
    return readFileSync(await (await download).path());
  }

  /** Fills the browser's storage under the key `filler`, but for that many characters. */
  async fillStorage(room = 0): Promise<void> {
    await this.page.evaluate((room) => {
      let filler = "";
      for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
          localStorage.setItem("filler", filler + "x".repeat(size));
          filler += "x".repeat(size);
        } catch {
          // Half as much may still fit.
        }
      }
      localStorage.setItem("filler", filler.slice(room));
    }, room);
  }

  /** All of the browser's storage. */
  stored(): Promise<Record<string, string>> {
    return this.page.evaluate(() => Object.fromEntries(Object.entries<string>(localStorage)));
  }

  async keptOffline(): Promise<void> {
    await expect
      .poll(() => this.page.evaluate(() => navigator.serviceWorker.controller?.state))
      .toBe("activated");
  }
}

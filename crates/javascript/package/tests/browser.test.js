import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { requireTool, ROOT } from "./support.js";

const vite = await import(pathToFileURL(requireTool.resolve("vite")));
const { chromium } = await import(pathToFileURL(`${ROOT}crates/web/page/scripts/programs.js`));
const browser = await requireTool("playwright-core").chromium.launch({ executablePath: chromium });
after(() => browser.close());

const PAGE = readFileSync(`${ROOT}examples/page.html`, "utf8");
const LOCAL = { host: "127.0.0.1" };

/** Places a wall, and then steps towards a1 until the bot has won. */
async function play(url) {
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(url);
  await page.getByRole("button", { name: "a1v" }).click();
  const step = page.locator(".square:enabled").first();
  const result = page.getByText("The bot wins.");
  for (;;) {
    await step.or(result).waitFor();
    if (await result.isVisible()) break;
    await step.click();
  }
  assert.equal(await page.locator('.wall[aria-label="a1v"]').count(), 1);
  await page.close();
}

test("the example page plays from plain files", async (t) => {
  writeFileSync("page.html", PAGE);
  const server = await requireTool("esbuild").context({});
  t.after(() => server.dispose());
  const { port } = await server.serve({ ...LOCAL, servedir: "." });
  await play(`http://${LOCAL.host}:${port}/page.html`);
});

test("it plays in Vite's server, and in what Vite builds", async (t) => {
  mkdirSync("app");
  const imports = /\.\/node_modules\/quoridor-rs(?:\/index)?(.*)\.js/g;
  writeFileSync("app/index.html", PAGE.replace(imports, "quoridor-rs$1"));
  const settings = { root: "app", logLevel: "error", server: LOCAL, preview: LOCAL };

  const server = await (await vite.createServer(settings)).listen();
  t.after(() => server.close());
  await play(server.resolvedUrls.local[0]);

  await vite.build(settings);
  const preview = await vite.preview(settings);
  t.after(() => preview.close());
  await play(preview.resolvedUrls.local[0]);
});

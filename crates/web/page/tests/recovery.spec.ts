// A start that fails says so, and mends itself.

import { expect, PHONE, test } from "./support";
import { cachedFiles, cacheNames, leaveGame } from "./support/offline";

test.use(PHONE);

const FAULTS = [
  { part: "script", start: "main", end: ".js", text: undefined, reason: "its script" },
  { part: "script", start: "main", end: ".js", text: "", reason: "its script" },
  { part: "style sheet", start: "main", end: ".css", text: undefined, reason: "its style sheet" },
  { part: "module", start: "simd", end: ".wasm", text: undefined, reason: "status 404" },
  { part: "module", start: "simd", end: ".wasm", text: "<!doctype html>", reason: "WebAssembly" },
];

for (const { part, start, end, text, reason } of FAULTS) {
  const fault = `${text === undefined ? "missing" : "damaged"} ${part}`;

  test(`a ${fault} is reported, and the link opens once the host is right`, async ({
    tab,
    page,
    host,
  }) => {
    // The browser would go on using the bad answer.
    host.maxAge = 600;
    const mend = host.spoil(host.named(start, end), text);
    await page.goto(`${host.url}#e2e8`);
    await expect(page.getByRole("alert")).toContainText(reason);
    mend();
    await expect(tab.moves).toHaveText(["e2", "e8"]);
  });
}

test("a damaged offline copy is replaced, and nothing else", async ({ tab, page, host }) => {
  await leaveGame(tab);
  const [name = ""] = await cacheNames(page);
  const files = await cachedFiles(page);
  const saved = await tab.stored();
  const neighbour = `quoridor ${host.url}beta/ 1`;
  await page.evaluate(
    async ({ name, file, neighbour }) => {
      await caches.open(neighbour);
      await (await caches.open(name)).put(file, new Response("damaged"));
    },
    { name, file: host.named("simd"), neighbour },
  );

  await page.reload();
  await expect(tab.button("Go on")).toContainText("1 move");
  expect(await tab.stored()).toEqual(saved);
  expect(await cacheNames(page)).toContain(neighbour);
  await expect.poll(() => cachedFiles(page)).toEqual(files);
});

test("without the host, a failed start keeps the offline copy", async ({ tab, page, host }) => {
  await leaveGame(tab);
  host.stop();
  await page.addInitScript(() => {
    if (window.name === "failed once") return;
    window.name = "failed once";
    WebAssembly.compile = () => Promise.reject(new Error("out of memory"));
  });
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("out of memory");
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(tab.button("Go on")).toContainText("1 move");
});

test("a start that always fails does not reload for ever", async ({ page, host }) => {
  // Every wait is skipped, and the page's title tells whether one has begun.
  await page.addInitScript(() => {
    const wait = (then: () => void) => {
      document.title = "waiting";
      then();
    };
    Object.assign(window, { setTimeout: wait });
  });
  let loads = 0;
  page.on("request", (request) => (loads += Number(request.isNavigationRequest())));
  host.files.delete(host.named("simd"));
  await page.goto(host.url, { waitUntil: "commit" });
  await page.waitForFunction(
    () => document.querySelector("[role=alert]") && document.title !== "waiting",
  );
  expect(loads).toBe(6);
});

test("after a bad seed, Try again goes on without it", async ({ tab, page, host }) => {
  await page.goto(`${host.url}?seed=x#e2e8`);
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(tab.moves).toHaveText(["e2", "e8"]);
});

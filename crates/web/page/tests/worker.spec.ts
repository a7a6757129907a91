import { DESK, expect, type Tab, test } from "./support";

test.use(DESK);

/** Makes the worker do that with each task. */
function sabotage(statement: string): (script: string) => string {
  return (script) =>
    `addEventListener("message", ({ data }) => { if (data.json) { ${statement} } });${script}`;
}

/** Leaves Easy to move. */
async function provoke(tab: Tab): Promise<void> {
  await tab.open("#e2e8");
  await tab.keys("p", "1", "Enter");
}

test("the page stays alive while a bot thinks, and leaving ends the thinking", async ({
  tab,
  page,
  host,
}) => {
  host.edit(host.named("thinker"), sabotage("for (;;);"));
  await provoke(tab);
  await expect.poll(() => page.workers().length).toBe(1);
  await tab.press("Hints");
  await expect(page.locator(".route")).toHaveCount(2);
  await expect(tab.status).toHaveText("Orange is thinking");
  await tab.press("Menu", "Two people", "Drop it");
  await expect.poll(() => page.workers().length).toBe(0);
});

test("a worker that breaks down is reported, and can be tried again", async ({
  tab,
  page,
  host,
}) => {
  host.edit(host.named("thinker"), sabotage("throw new Error('out of memory');"));
  await provoke(tab);
  await expect(tab.notes).toContainText(/The bot broke down: .*out of memory/);
  const another = page.waitForEvent("worker");
  await tab.press("Try again");
  await another;
});

test("only a browser with vector instructions gets them, and both play alike", async ({
  tab,
  page,
  host,
}) => {
  const reply = async () => {
    await tab.open("?seed=3#e2e8e3e7");
    await tab.keys("p", "4", "Enter");
    await expect(tab.moves).toHaveCount(6);
    await tab.keys("x", "y");
    return tab.moves.last().innerText();
  };
  const withVectors = await reply();
  expect(host.asked).toContain(host.named("simd"));
  expect(host.asked).not.toContain(host.named("plain"));

  await page.addInitScript(() => (WebAssembly.validate = () => false));
  await page.goto("about:blank");
  expect(await reply()).toBe(withVectors);
  expect(host.asked).toContain(host.named("plain"));
});

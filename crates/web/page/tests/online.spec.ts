// Games with friends, on a real server.

import { ROOT } from "../scripts/folders.js";
import { expect, test as hosted, PHONE, type Tab } from "./support";
import { inspector } from "./support/looks";
import { cachedFiles } from "./support/offline";
import { test } from "./support/server";
import { quoridor, Running } from "./support/terminal";

test.use(PHONE);

const SMALL_AND_TIMED = ["Clock: previous", "Board: previous", "Board: previous"];

/** Invites with those settings, and gives what follows the address in the link. */
async function invite(tab: Tab, settings: string[] = []): Promise<string> {
  await tab.open("");
  await tab.press("Play a friend", ...settings, "Invite");
  return new URL(await tab.page.getByRole("textbox", { name: "Link" }).inputValue()).hash;
}

async function accept(tab: Tab, game: string): Promise<void> {
  await tab.open(game);
  await tab.press("Accept");
}

/** The one whose turn it is, and then the other. */
async function byTurn(first: Tab, second: Tab): Promise<[Tab, Tab]> {
  for (const tab of [first, second]) await expect(tab.status).toHaveText(/turn$/);
  return (await first.status.innerText()) === "Your turn" ? [first, second] : [second, first];
}

async function step(tab: Tab): Promise<void> {
  await expect(tab.status).toHaveText("Your turn");
  await tab.tapAhead();
  await expect(tab.status).toHaveText(/'s turn|won/);
}

/** Both run for home, and the winner is given. */
async function race(mover: Tab, other: Tab): Promise<Tab> {
  await step(mover);
  return (await mover.status.innerText()) === "You won" ? mover : race(other, mover);
}

test("two people play a timed game and a rematch through trouble, and a third watches", async ({
  arrive,
  server,
}) => {
  const [host, guest, third] = [await arrive(), await arrive(), await arrive()];
  const game = await invite(host.tab, SMALL_AND_TIMED);
  await guest.tab.open(game);
  await expect(guest.tab.status).toHaveText("Host invites you");
  await expect(host.tab.status).toHaveText("Waiting for your friend");
  await guest.tab.press("Accept");
  const [opener, second] = await byTurn(host.tab, guest.tab);
  await third.tab.open(game);
  await expect(third.tab.notes).toContainText("You are watching");

  await step(opener);
  await second.page.reload();
  await step(second);
  await expect(opener.page.locator(".clock[data-running=true]")).toContainText("14:5");

  const { line } = opener === host.tab ? host : guest;
  line.cut();
  await opener.tapAhead();
  await expect(opener.notes).toContainText("Not connected");
  await expect(second.notes).toContainText("is away");
  await expect(opener.status).toHaveText(/^Sending/);
  await expect(opener.moves).toHaveCount(2);
  line.mend();
  await expect(second.status).toHaveText("Your turn");

  await server.kill();
  await server.start();
  const winner = await race(second, opener);
  await expect(third.tab.status).toHaveText(winner === host.tab ? "Host won" : "Guest won");

  for (const tab of [opener, second]) await expect(tab.notes).not.toContainText(/away|connected/);
  await opener.press("Rematch");
  await expect(second.notes).toContainText("asks for a rematch");
  await second.press("Rematch");
  await race(second, opener);
  await third.tab.press("Next game");
  await expect(third.tab.status).toHaveText(winner === host.tab ? "Guest won" : "Host won");

  await host.tab.press("Menu", "Past games");
  expect(host.tab.page.url()).toBe(host.line.url);
  await expect(host.tab.page.getByRole("button", { name: /^(?!Delete).*Guest/ })).toHaveCount(2);
  await host.tab.keptOffline();
  expect((await cachedFiles(host.tab.page)).filter((url) => url.includes("/api/"))).toEqual([]);
});

test("a terminal plays a browser, whose second tab follows and calls its owner", async ({
  arrive,
  server,
}) => {
  const home = `${server.folder}/home`;
  const words = `invite --server ${server.url} --size 3 --first 1 --tc 600+1 --name <b>Ann</b>`;
  const terminal = Running.quoridor(words, home);
  await expect.poll(() => terminal.out).toContain("#game=");
  const game = new URL(terminal.out.split("\n")[0] ?? "").hash;
  const { tab } = await arrive();
  await accept(tab, game);
  await expect(tab.status).toHaveText("<b>Ann</b>'s turn");

  const hidden = await tab.page.context().newPage();
  await hidden.addInitScript(() => Object.defineProperty(document, "hidden", { value: true }));
  await hidden.goto(tab.page.url());
  terminal.type("b2");
  await expect(hidden).toHaveTitle(/^Your turn/);
  await step(tab);
  expect(await terminal.exitCode).toBe(0);
  expect(terminal.out).toMatch(/Blue plays b2\n[^]*Orange plays b1\n[^]*Orange wins/);
  await expect(hidden).toHaveTitle(/^Quoridor/);
  expect(quoridor("export 1", { home })).toMatch(/<b>Ann<\/b>[^]*Guest/);
});

for (const [name, start] of Object.entries({
  "a bot": (link: string, home: string) => Running.quoridor(`join ${link} --bot easy`, home),
  "the example in Python": (link: string, home: string) =>
    new Running("python3", [`${ROOT}examples/online_bot.py`, link], home),
})) {
  test(`${name} takes a seat and plays to the end`, async ({ arrive, server }) => {
    const { tab } = await arrive();
    const game = await invite(tab, ["Board: previous", "Board: previous"]);
    const bot = start(server.url + game, `${server.folder}/home`);
    for (;;) {
      await expect(tab.status).toHaveText(/Your turn|won/);
      if ((await tab.status.innerText()).endsWith("won")) break;
      const plies = await tab.moves.count();
      await tab.tapAhead();
      await expect(tab.moves).not.toHaveCount(plies);
    }
    expect(await bot.exitCode).toBe(0);
    expect(bot.out).toMatch(/(wins|Winner: \d)\n$/);
  });
}

hosted("a host of files alone offers no game with a friend", async ({ tab, host }) => {
  await tab.open();
  await expect.poll(() => host.asked).toContain("api/health");
  await tab.glance();
  await expect(tab.button("Play a friend")).toHaveCount(0);
});

for (const [width, height] of [
  [320, 568],
  [390, 844],
  [568, 320],
] as const) {
  test(`each screen fits ${width}×${height}, and axe finds nothing`, async ({ arrive }) => {
    const [{ tab: host }, { tab: guest }] = [await arrive(), await arrive()];
    for (const { page } of [host, guest]) await page.setViewportSize({ width, height });
    const [look, lookAtGuest] = [await inspector(host.page), await inspector(guest.page)];
    await host.open("");
    await host.button("Play a friend").waitFor();
    await look("start-with-server");
    await host.press("Play a friend", "Clock: previous");
    await look("invite");
    await host.press("Invite");
    await expect(host.status).toHaveText("Waiting for your friend");
    await look("waiting");
    await guest.open(new URL(host.page.url()).hash);
    await guest.button("Accept").waitFor();
    await lookAtGuest("invitation");
    await guest.press("Name");
    await guest.page.getByRole("textbox").fill("W".repeat(40));
    await guest.keys("Enter");
    await guest.press("Accept");
    for (const tab of await byTurn(host, guest)) await step(tab);
    await look("online");
    await host.press("Menu", "Play a friend");
    await look("friends");
    await guest.keys("x", "y");
    await expect(guest.status).toHaveText("Host won");
    await lookAtGuest("online-result");
  });
}

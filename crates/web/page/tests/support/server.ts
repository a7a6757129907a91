import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { SITE, TARGET } from "../../scripts/folders.js";
import { Tab } from "./tab";

/** A real `quoridor-server` with the built site. */
export class Server {
  readonly folder = mkdtempSync(join(tmpdir(), "quoridor-"));
  port = 0;
  private process: ChildProcess | undefined;

  get url(): string {
    return `http://127.0.0.1:${this.port}/`;
  }

  /** After a kill, it takes the same port again. */
  async start(): Promise<void> {
    const flags = ["--listen", `127.0.0.1:${this.port}`, "--data", this.folder, "--site", SITE];
    const process = spawn(`${TARGET}/debug/quoridor-server`, flags, {
      stdio: ["ignore", "pipe", "ignore"],
    });
    this.process = process;
    const [line] = (await once(process.stdout, "data")) as [Buffer];
    this.port = Number(String(line).split(":").pop());
  }

  async kill(): Promise<void> {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
  }
}

/** One person's way to the server, which can be cut. */
export class Line {
  url = "";
  private isCut = false;
  private readonly sockets = new Set<Socket>();
  private readonly proxy;

  constructor(server: Server) {
    this.proxy = createServer((near) => {
      const far = connect(server.port, "127.0.0.1");
      for (const socket of [near, far]) {
        this.sockets.add(socket);
        socket.on("error", () => socket.destroy());
        socket.on("close", () => [near, far].forEach((it) => it.destroy()));
      }
      if (this.isCut) near.destroy();
      else near.pipe(far).pipe(near);
    });
  }

  async open(): Promise<void> {
    await once(this.proxy.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.proxy.address() as AddressInfo).port}/`;
  }

  cut(): void {
    this.isCut = true;
    this.sockets.forEach((socket) => socket.destroy());
  }

  mend(): void {
    this.isCut = false;
  }

  close(): void {
    this.cut();
    this.proxy.close();
  }
}

export interface Person {
  tab: Tab;
  line: Line;
}

/** `arrive` gives a person with a browser of their own. An uncaught error in any fails the test. */
export const test = base.extend<{ server: Server; arrive: () => Promise<Person> }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from the pattern.
  server: async ({}, use) => {
    const server = new Server();
    await server.start();
    await use(server);
    await server.kill();
    rmSync(server.folder, { recursive: true });
  },
  arrive: async ({ browser, server }, use) => {
    const people: Person[] = [];
    const faults: string[] = [];
    await use(async () => {
      const [context, line] = [await browser.newContext(), new Line(server)];
      context.on("weberror", (error) => faults.push(String(error.error())));
      await line.open();
      const person = { tab: new Tab(await context.newPage(), line.url), line };
      people.push(person);
      return person;
    });
    for (const { tab, line } of people) {
      await tab.page.context().close();
      line.close();
    }
    expect(faults).toEqual([]);
  },
});

import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { SITE } from "../../scripts/folders.js";

/** The site must work under any path. */
const PATH = "/some/folder/";

const TYPES: Partial<Record<string, string>> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export function filesOf(folder: string): Map<string, Buffer> {
  return new Map(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));
}

/** A plain host of the built site, whose files a test can change. */
export class Host {
  files = filesOf(SITE);
  /** The names of the files that were asked for. */
  readonly asked = new Set<string>();
  /** For how many seconds a browser may reuse a file without asking. */
  maxAge = 0;
  url = "";

  private readonly server = createServer((request, response) => {
    const path = request.url?.split("?")[0] ?? "";
    const name = path.startsWith(PATH) ? path.slice(PATH.length) || "index.html" : path;
    const file = this.files.get(name);
    this.asked.add(name);
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    const headers = { "content-type": type, "cache-control": `max-age=${this.maxAge}` };
    response.writeHead(file ? 200 : 404, headers).end(file);
  });

  async start(): Promise<void> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}${PATH}`;
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  /** The name of the file that starts and ends so, without knowing its hash. */
  named(start: string, end = ""): string {
    const names = [...this.files.keys()];
    const name = names.find((name) => name.startsWith(start) && name.endsWith(end));
    if (name === undefined) throw new Error(`no file starts with ${start}`);
    return name;
  }

  /** The size in gzip of all files that were asked for. */
  compressedBytes(): number {
    const sizes = [...this.asked].map((name) => gzipSync(this.files.get(name) ?? "").length);
    return sizes.reduce((sum, size) => sum + size, 0);
  }

  edit(name: string, change: (text: string) => string): void {
    this.files.set(name, Buffer.from(change(String(this.files.get(name)))));
  }

  /** Spoils a file, or removes it if `text` is undefined. Gives a function that puts it back. */
  spoil(name: string, text: string | undefined): () => void {
    const good = this.files.get(name);
    if (!good) throw new Error(`there is no ${name}`);
    if (text === undefined) this.files.delete(name);
    else this.files.set(name, Buffer.from(text));
    return () => this.files.set(name, good);
  }

  /** The version that the page names. */
  version(): string {
    return /<data hidden value="(.+?)"/.exec(String(this.files.get("index.html")))?.[1] ?? "";
  }

  /** Moves on to the version "newer", whose page has the title "Newer" and another script. */
  deploy(): void {
    const version = this.version();
    const script = this.named("main", ".js");
    this.files.set("main-2.js", this.files.get(script) ?? Buffer.of());
    this.files.delete(script);
    for (const name of ["index.html", "offline.js"]) {
      this.edit(name, (text) => text.replaceAll(version, "newer"));
      this.edit(name, (text) => text.replaceAll(script, "main-2.js"));
    }
    this.edit("index.html", (text) => text.replace("<title>Quoridor", "<title>Newer"));
  }
}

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

/** A plain host of the built site, whose files a test can change. */
export class Host {
  readonly files = new Map(readdirSync(SITE).map((name) => [name, readFileSync(join(SITE, name))]));
  /** The names of the files that were asked for. */
  readonly asked = new Set<string>();
  url = "";

  private readonly server = createServer((request, response) => {
    const path = request.url?.split("?")[0] ?? "";
    const name = path.startsWith(PATH) ? path.slice(PATH.length) || "index.html" : path;
    const file = this.files.get(name);
    this.asked.add(name);
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(file ? 200 : 404, { "content-type": type }).end(file);
  });

  async start(): Promise<void> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}${PATH}`;
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  /** The name of the file that starts so, without knowing its hash. */
  named(start: string): string {
    const name = [...this.files.keys()].find((name) => name.startsWith(start));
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
}

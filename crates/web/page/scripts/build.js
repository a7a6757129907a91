// Bundles the page and the modules that `cargo xtask web` has compiled into a folder of static files.

import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { buildSync } from "esbuild";
import { SITE, TARGET } from "./folders.js";

const LIBRARIES = ["preact", "lucide-preact", "@fontsource-variable/figtree"];

/** @param {Uint8Array[]} parts */
function digest(...parts) {
  return createHash("sha256").update(Buffer.concat(parts)).digest("hex").slice(0, 12);
}

/**
 * Copies one build of the module into the site, and gives its name there.
 * @param {string} build
 */
function copyModule(build) {
  const bytes = readFileSync(join(TARGET, "wasm", build, "quoridor_web_bg.wasm"));
  const name = `${build}-${digest(bytes)}.wasm`;
  writeFileSync(join(SITE, name), bytes);
  return name;
}

/**
 * Gives the name of the entry's bundle.
 * @param {string} entry
 * @param {Record<string, unknown>} constants
 */
function bundle(entry, constants = {}, entryNames = "[name]-[hash]") {
  const define = Object.entries(constants).map(
    ([name, value]) => /** @type {const} */ ([name, JSON.stringify(value)]),
  );
  const { metafile } = buildSync({
    entryPoints: [entry],
    outdir: SITE,
    entryNames,
    bundle: true,
    minify: true,
    metafile: true,
    target: ["chrome111", "firefox114", "safari16.2"],
    loader: { ".woff2": "file" },
    define: Object.fromEntries(define),
  });
  const [path] = Object.entries(metafile.outputs).find(([, file]) => file.entryPoint) ?? [""];
  return basename(path);
}

rmSync(SITE, { recursive: true, force: true });
cpSync("static", SITE, { recursive: true });

const MODULES = { simd: copyModule("simd"), plain: copyModule("plain") };
const THINKER = bundle("src/workers/thinker.ts");
const page = readFileSync("src/index.html", "utf8")
  .replace("main.tsx", bundle("src/main.tsx", { MODULES, THINKER }))
  .replace("styles/main.css", bundle("src/styles/main.css"));
writeFileSync(join(SITE, "index.html"), page);

const files = readdirSync(SITE).sort();
const VERSION = digest(...files.map((name) => readFileSync(join(SITE, name))));
const FILES = files.filter((name) => name !== "index.html" && !name.endsWith(".wasm"));
bundle("src/workers/offline.ts", { MODULES, VERSION, FILES }, "[name]");

const licences = LIBRARIES.map(
  (name) => `${name}\n\n${readFileSync(join("node_modules", name, "LICENSE"), "utf8")}`,
);
writeFileSync(join(SITE, "licences.txt"), licences.join("\n\n"));

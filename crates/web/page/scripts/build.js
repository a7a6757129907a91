// Bundles the page and the modules that `cargo xtask web` has compiled into a folder of static files.

import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { buildSync } from "esbuild";
import { SITE, TARGET } from "./folders.js";

const LIBRARIES = ["preact", "lucide-preact", "@fontsource-variable/figtree"];
/** The oldest browsers that can run the page. docs/web.md says what decides them. */
const BROWSERS = ["chrome111", "firefox121", "safari16.2"];

/**
 * A short hash, for a name.
 * @param {string | Uint8Array} content
 */
function digest(content) {
  return createHash("sha256").update(content).digest("hex").slice(0, 12);
}

/**
 * A hash in the form that a browser checks.
 * @param {string | Uint8Array} content
 */
function integrity(content) {
  return `sha256-${createHash("sha256").update(content).digest("base64")}`;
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
    target: BROWSERS,
    loader: { ".woff2": "file" },
    define: Object.fromEntries(define),
    // By this, the page knows that its style sheet came whole.
    footer: { css: ":root{--styles-loaded:1}" },
  });
  const [path] = Object.entries(metafile.outputs).find(([, file]) => file.entryPoint) ?? [""];
  return basename(path);
}

/** Gives the watchdog's code. It is also for browsers that are too old for the page. */
function bundleWatchdog() {
  const { outputFiles } = buildSync({
    entryPoints: ["src/watchdog.ts"],
    bundle: true,
    minify: true,
    target: "es2017",
    write: false,
  });
  return outputFiles.map(({ text }) => text).join("");
}

/**
 * Gives `index.html` with a value in place of each `{{name}}`.
 * @param {Record<string, string>} values
 */
function fillPage(values) {
  const template = readFileSync("src/index.html", "utf8");
  return template.replace(/{{([a-z-]+)}}/g, (_, /** @type {string} */ name) => {
    const value = values[name];
    if (value === undefined) throw new Error(`index.html has the unknown {{${name}}}`);
    return value;
  });
}

/** The hash of each file that the site has so far. */
function hashFiles() {
  const hashes = readdirSync(SITE)
    .sort()
    .map((name) => /** @type {const} */ ([name, integrity(readFileSync(join(SITE, name)))]));
  return Object.fromEntries(hashes);
}

rmSync(SITE, { recursive: true, force: true });
cpSync("static", SITE, { recursive: true });

const MODULES = { simd: copyModule("simd"), plain: copyModule("plain") };
const THINKER = bundle("src/workers/thinker.ts");
const watchdog = bundleWatchdog();
const parts = {
  script: bundle("src/main.tsx", { MODULES, THINKER }),
  styles: bundle("src/styles/main.css"),
  watchdog: `<script>${watchdog}</script>`,
  "watchdog-hash": integrity(watchdog),
};

const HASHES = hashFiles();
const VERSION = digest(JSON.stringify(HASHES) + fillPage({ ...parts, version: "" }));
writeFileSync(join(SITE, "index.html"), fillPage({ ...parts, version: VERSION }));
bundle("src/workers/offline.ts", { MODULES, VERSION, HASHES }, "[name]");

const licences = LIBRARIES.map(
  (name) => `${name}\n\n${readFileSync(join("node_modules", name, "LICENSE"), "utf8")}`,
);
writeFileSync(join(SITE, "licences.txt"), licences.join("\n\n"));

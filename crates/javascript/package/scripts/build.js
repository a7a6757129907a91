// Bundles the package with the modules that `cargo xtask npm` has compiled, and packs it.
// The argument is its version.

import { execSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { CONTENTS, MODULES, OUTPUT, ROOT } from "./folders.js";

/** The declarations that users can reach. */
const PUBLIC = ["index", "bots", "records", "review", "encoding", "errors", "game", "position"];

/** @type {import("esbuild").BuildOptions} */
const COMMON = { bundle: true, target: "es2022", minifySyntax: true, logLevel: "warning" };

/**
 * Makes the imports of `embedded.d.ts`.
 * @param {string} worker
 * @returns {import("esbuild").Plugin}
 */
function embed(worker) {
  return {
    name: "embed",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^embedded/ }, ({ path }) => ({ path, namespace: "embed" }));
      onLoad({ filter: /^embedded-worker$/, namespace: "embed" }, () => ({
        contents: `export const source = ${JSON.stringify(worker)};`,
      }));
      onLoad({ filter: /^embedded:/, namespace: "embed" }, ({ path }) => ({
        contents: `export { default as bytes } from "./quoridor_javascript_bg.wasm";`,
        resolveDir: `${MODULES}/${path.split(":")[1]}`,
      }));
    },
  };
}

rmSync(OUTPUT, { recursive: true, force: true });

const worker = await build({ ...COMMON, entryPoints: ["src/worker.ts"], write: false });
const manifest = JSON.parse(readFileSync("package.json", "utf8"));
await build({
  ...COMMON,
  entryPoints: ["index", "bots", "records", "review"].map((name) => `src/${name}.ts`),
  outdir: CONTENTS,
  format: "esm",
  splitting: true,
  loader: { ".wasm": "binary" },
  plugins: [embed(worker.outputFiles[0].text)],
});

execSync(`tsc --outDir "${OUTPUT}/types"`, { stdio: "inherit" });
for (const name of PUBLIC) copyFileSync(`${OUTPUT}/types/${name}.d.ts`, `${CONTENTS}/${name}.d.ts`);
rmSync(`${OUTPUT}/types`, { recursive: true });

for (const field of ["private", "scripts", "devDependencies"]) delete manifest[field];
const published = { name: manifest.name, version: process.argv[2], ...manifest };
writeFileSync(`${CONTENTS}/package.json`, JSON.stringify(published, null, 2) + "\n");
copyFileSync("README.md", `${CONTENTS}/README.md`);
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) {
  copyFileSync(ROOT + licence, `${CONTENTS}/${licence}`);
}
execSync("npm pack --silent --pack-destination ..", { cwd: CONTENTS, stdio: "inherit" });

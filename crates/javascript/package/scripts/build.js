// Bundles the package with the modules that `cargo xtask npm` has compiled, and packs it.
// The argument is its version.

import { execSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { CONTENTS, MODULES, OUTPUT, ROOT } from "./folders.js";

/** The declarations that users can reach. */
const PUBLIC = [
  "index",
  "board",
  "bots",
  "records",
  "replay",
  "review",
  "encoding",
  "errors",
  "game",
  "position",
];

/** @type {import("esbuild").BuildOptions} */
const COMMON = {
  bundle: true,
  target: "es2022",
  minifySyntax: true,
  logLevel: "warning",
  jsx: "automatic",
  jsxImportSource: "preact",
};

const PAGE = `${ROOT}crates/web/page`;

/** The libraries within the elements. */
const LIBRARIES = ["preact", "lucide-preact"];
const CREDIT = { js: "/*! Includes Preact, under the MIT licence, copyright Jason Miller. */" };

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
      onResolve({ filter: /^page:/ }, ({ path }) => ({
        path: `${PAGE}/src/embed/${path.slice(5)}.tsx`,
      }));
      onLoad({ filter: /^embedded-styles:/, namespace: "embed" }, async ({ path }) => {
        const entryPoints = [`${PAGE}/src/embed/${path.split(":")[1]}.css`];
        const { outputFiles } = await build({
          entryPoints,
          bundle: true,
          minify: true,
          target: "chrome111",
          write: false,
        });
        return { contents: outputFiles[0].text, loader: "text" };
      });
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
  entryPoints: ["index", "board", "bots", "records", "review"].map((name) => `src/${name}.ts`),
  outdir: CONTENTS,
  format: "esm",
  splitting: true,
  loader: { ".wasm": "binary" },
  plugins: [embed(worker.outputFiles[0].text)],
});

// A replay shares nothing with the rest, and a tournament's site has it as a classic script.
const alone = { ...COMMON, minify: true, banner: CREDIT, plugins: [embed("")] };
await build({ ...alone, entryPoints: ["src/replay.ts"], outdir: CONTENTS, format: "esm" });
await build({ ...alone, entryPoints: [`${PAGE}/src/embed/site.ts`], outfile: `${OUTPUT}/site.js` });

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
const licences = LIBRARIES.map(
  (name) => `${name}\n\n${readFileSync(`${PAGE}/node_modules/${name}/LICENSE`, "utf8")}`,
);
writeFileSync(`${CONTENTS}/licences.txt`, licences.join("\n\n"));
execSync("npm pack --silent --pack-destination ..", { cwd: CONTENTS, stdio: "inherit" });

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { requireTool, ROOT } from "./support.js";

for (const [entry, most] of [
  ["quoridor-rs", 80_000],
  ["quoridor-rs/replay", 15_000],
]) {
  test(`${entry} alone is under ${most} bytes in gzip`, () => {
    const stdin = { contents: `export * from "${entry}";`, resolveDir: "." };
    const options = { stdin, bundle: true, format: "esm", write: false };
    const [bundle] = requireTool("esbuild").buildSync(options).outputFiles;
    const bytes = gzipSync(bundle.contents).length;
    assert.ok(bytes > 5000 && bytes < most, `${bytes} bytes`);
  });
}

test("the elements can be imported where there is no page", async () => {
  await import("quoridor-rs/replay");
  assert.equal(typeof (await import("quoridor-rs/board")).QuoridorBoard, "function");
});

test("the examples of the manual run, end by themselves, and fit the types", () => {
  const files = [];
  for (const page of ["README.md", "docs/javascript.md", "crates/javascript/package/README.md"]) {
    const examples = [...readFileSync(ROOT + page, "utf8").matchAll(/```js\n(.*?)```/gs)];
    assert.notEqual(examples.length, 0, page);
    for (const [, code] of examples) {
      execFileSync(process.execPath, ["--input-type=module"], { input: code });
      files.push(`example-${files.length}.ts`);
      writeFileSync(files.at(-1), code);
    }
  }
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
  const tsc = requireTool.resolve("typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, ...flags, ...files], { stdio: "inherit" });
});

// Installs the tarball in a project of its own, and runs the tests there. Those of the package in
// Node are run again by each program in `OTHER_NODES`, a list in the form of `PATH`.

import { execFileSync, execSync } from "node:child_process";
import { cpSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { delimiter } from "node:path";
import { OUTPUT, ROOT } from "./folders.js";

const project = `${ROOT}target/npm-tests`;
const tarball = readdirSync(OUTPUT).find((name) => name.endsWith(".tgz"));
const options = { cwd: project, stdio: "inherit", env: { ...process.env, QUORIDOR_ROOT: ROOT } };

rmSync(project, { recursive: true, force: true });
cpSync("tests", project, { recursive: true });
writeFileSync(`${project}/package.json`, `{ "type": "module" }`);
execSync(`npm install --silent --no-audit --no-fund "${OUTPUT}/${tarball}"`, options);
execSync("node --test", options);

if (process.env.OTHER_NODES) {
  const files = ["bots.test.js", "rules.test.js"];
  for (const node of process.env.OTHER_NODES.split(delimiter)) {
    execFileSync(node, ["--test", ...files], options);
  }
} else {
  console.log("The oldest versions were not tested; `.ci/run javascript` fetches and tests them.");
}

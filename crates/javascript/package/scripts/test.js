// Installs the tarball in a project of its own, and runs the tests there.

import { execSync } from "node:child_process";
import { cpSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { OUTPUT, ROOT } from "./folders.js";

const project = `${ROOT}target/npm-tests`;
const tarball = readdirSync(OUTPUT).find((name) => name.endsWith(".tgz"));
const options = { cwd: project, stdio: "inherit", env: { ...process.env, QUORIDOR_ROOT: ROOT } };

rmSync(project, { recursive: true, force: true });
cpSync("tests", project, { recursive: true });
writeFileSync(`${project}/package.json`, `{ "type": "module" }`);
execSync(`npm install --silent --no-audit --no-fund "${OUTPUT}/${tarball}"`, options);
execSync("node --test", options);

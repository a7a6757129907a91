import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../../../", import.meta.url));
/** Where `cargo xtask npm` has put each module and its bindings. */
export const MODULES = `${ROOT}target/wasm/npm`;
/** Where the tarball goes. */
export const OUTPUT = `${ROOT}target/npm`;
/** The tarball's files. */
export const CONTENTS = `${OUTPUT}/package`;

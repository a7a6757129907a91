// Serves the built site to this machine only. The argument is the port.

import { context } from "esbuild";
import { SITE } from "./folders.js";

const server = await context({});
try {
  const options = { servedir: SITE, host: "127.0.0.1", port: Number(process.argv[2]) };
  const { port } = await server.serve(options);
  console.error(`Serving http://localhost:${port}/ until Ctrl-C`);
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : String(error)}`);
  process.exit(1);
}

const nodeProcess = (globalThis as { process?: Partial<NodeJS.Process> }).process;

/** Node's threads, or nothing in a browser. An import would make bundlers look for the module. */
export const nodeThreads = nodeProcess?.getBuiltinModule?.("node:worker_threads");

/** How many threads can run at once. */
export function coreCount(): number {
  const system = nodeProcess?.getBuiltinModule?.("node:os");
  return system?.availableParallelism() ?? navigator.hardwareConcurrency;
}

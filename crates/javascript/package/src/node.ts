const nodeProcess = (globalThis as { process?: Partial<NodeJS.Process> }).process;

/** Node's threads, or nothing in a browser. An import would make bundlers look for the module. */
export const nodeThreads = nodeProcess?.getBuiltinModule?.("node:worker_threads");

/** Refuses a Node that is too old to hand out its threads, since npm installs there all the same. */
export function checkThreads(): void {
  if (nodeThreads || typeof Worker !== "undefined") return;
  throw new Error("bots need a browser's workers, Node 22.3 or later, or Node 20 from 20.17");
}

/** How many threads can run at once. */
export function coreCount(): number {
  const system = nodeProcess?.getBuiltinModule?.("node:os");
  return system?.availableParallelism() ?? navigator.hardwareConcurrency;
}

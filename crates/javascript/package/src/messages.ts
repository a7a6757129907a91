// What passes between the main thread and a worker.

export type Task =
  | { kind: "choose"; game: [string, string]; bot: string; seed: bigint; earlierMoves: number }
  | { kind: "review"; game: [string, string]; bot: string; nodesPerPly: number | undefined };

export interface Request {
  module: WebAssembly.Module;
  task: Task;
}

/** `progress` and `result` hold JSON, and `refusal` the reason why there is no result. */
export interface Reply {
  kind: "progress" | "result" | "refusal";
  text: string;
}

import type { Answer, Call, Heard } from "../view";

/** No more than this is read of a response that is no stream. */
const MAX_CHARACTERS = 64 * 1024;

/** Keeps just the calls going that the controls ask for, and reports what comes of them. */
export class Caller {
  private readonly running = new Map<number, AbortController>();

  constructor(private readonly report: (answer: Answer) => void) {}

  follow(calls: Call[]): void {
    for (const [id, controller] of this.running) {
      if (calls.some((call) => call.id === id)) continue;
      controller.abort();
      this.running.delete(id);
    }
    for (const call of calls.filter(({ id }) => !this.running.has(id))) {
      const controller = new AbortController();
      this.running.set(call.id, controller);
      const hear = (heard: Heard) => {
        if (!controller.signal.aborted) this.report({ call: call.id, heard });
      };
      make(call, controller.signal, hear).then(hear, () =>
        hear({ Failure: "the server cannot be reached" }),
      );
    }
  }
}

/** Reports the pieces of a stream, and gives what comes last. */
async function make(
  { url, token, body }: Call,
  signal: AbortSignal,
  hear: (heard: Heard) => void,
): Promise<Heard> {
  const headers = new Headers();
  if (token !== null) headers.set("authorization", `Bearer ${token}`);
  if (body !== null) headers.set("content-type", "application/json");
  const method = body === null ? "GET" : "POST";
  const options = { method, headers, body, signal, cache: "no-store", redirect: "error" } as const;
  const response = await fetch(url, options);
  const isStream = body === null && response.status === 200;
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  while (reader && text.length <= MAX_CHARACTERS) {
    const { done, value } = await reader.read();
    if (done) break;
    if (isStream) hear({ Piece: value });
    else text += value;
  }
  if (isStream) return { Failure: "the server has ended the connection" };
  return { Response: [response.status, text] };
}

/** The folder that the page came from, which is also the address of any server. */
export function ownAddress(): string {
  return new URL(".", location.href).href;
}

/** Whether the page's host is a server for games with friends, and not only a host of files. */
export async function hasServer(): Promise<boolean> {
  try {
    const response = await fetch("api/health", { cache: "no-store" });
    return response.ok && "quoridor" in ((await response.json()) as object);
  } catch {
    return false;
  }
}

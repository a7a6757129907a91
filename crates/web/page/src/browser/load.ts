import init from "quoridor-web";
import { moduleFile } from "../module";

declare const THINKER: string;

/**
 * Starts the module, and gives a way to make workers for it. That needs no further download, so it
 * works even after the host has moved on to another version.
 */
export async function load(): Promise<() => Worker> {
  if (!hasStyles()) throw new Error("its style sheet is missing or damaged");
  const [bytes, script] = await Promise.all([download(moduleFile()), download(THINKER)]);
  const module = await WebAssembly.compile(bytes);
  await init({ module_or_path: module });
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return () => {
    const worker = new Worker(url);
    worker.postMessage(module);
    return worker;
  };
}

/** The build ends the style sheet with this property. A deferred script runs after the sheet loads. */
function hasStyles(): boolean {
  return getComputedStyle(document.documentElement).getPropertyValue("--styles-loaded") !== "";
}

/** As bytes, so that it does not matter which type the host says that a file has. */
async function download(file: string): Promise<ArrayBuffer> {
  const response = await fetch(file).catch(() => undefined);
  if (!response) throw new Error(`${file} cannot be downloaded`);
  if (!response.ok) throw new Error(`${file} gave status ${response.status}`);
  return response.arrayBuffer();
}

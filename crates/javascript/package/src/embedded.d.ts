// What the build puts into the bundles, so that they fetch nothing.

declare module "embedded:*" {
  /** A WebAssembly module. */
  export const bytes: Uint8Array<ArrayBuffer>;
}

declare module "embedded-worker" {
  /** The script of `worker.ts`. */
  export const source: string;
}

// These are the page's own drawings, from `crates/web/page/src/embed`.

declare module "page:board" {
  /** Draws a view, which is JSON. `send` takes an input as JSON, and says whether it meant anything. */
  export function drawBoard(root: ShadowRoot, view: string, send: (input: string) => boolean): void;
}

declare module "page:replay" {
  export function defineReplay(): void;
}

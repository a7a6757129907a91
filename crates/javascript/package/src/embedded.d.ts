// What the build puts into the bundles, so that they fetch nothing.

declare module "embedded:*" {
  /** A WebAssembly module. */
  export const bytes: Uint8Array<ArrayBuffer>;
}

declare module "embedded-worker" {
  /** The script of `worker.ts`. */
  export const source: string;
}

declare const MODULES: { simd: string; plain: string };

/** A module whose one function is `i32.const 0; i8x16.splat; drop`. */
// prettier-ignore
const SIMD_PROBE = new Uint8Array([
  0, 97, 115, 109, 1, 0, 0, 0,
  1, 4, 1, 96, 0, 0,
  3, 2, 1, 0,
  10, 9, 1, 7, 0, 65, 0, 253, 15, 26, 11,
]);

/** The file of the fastest build that this browser can run. */
export function moduleFile(): string {
  return WebAssembly.validate(SIMD_PROBE) ? MODULES.simd : MODULES.plain;
}

// WebAssembly takes any value for a string or a number, so arguments are checked before they go in.

import { QuoridorError } from "./errors.js";

/** No position, move or name is nearly this long, and a module's memory never shrinks. */
const MAX_CHARACTERS = 10_000;

export function checkText(value: unknown, name: string): string {
  if (typeof value !== "string") throw new TypeError(`${name} must be a string`);
  if (value.length > MAX_CHARACTERS) {
    throw new QuoridorError(`${name} has at most ${MAX_CHARACTERS} characters`);
  }
  return value;
}

export function checkInteger(value: unknown, name: string): number {
  if (typeof value !== "number") throw new TypeError(`${name} must be a number`);
  if (!Number.isInteger(value)) throw new QuoridorError(`${name} must be a whole number`);
  return value;
}

export function checkOptionalInteger(value: unknown, name: string): number | undefined {
  return value === undefined || value === null ? undefined : checkInteger(value, name);
}

/** Whether it is written with braces, unlike a `Map` or a signal. */
export function isPlainObject(value: unknown): value is object {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** Refuses what is not an object of those options, such as a name that is misspelled. */
export function checkOptions(options: unknown, names: string[]): void {
  const known = `the options are { ${names.join(", ")} }`;
  if (!isPlainObject(options)) throw new TypeError(known);
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown !== undefined) throw new TypeError(`there is no option ${unknown}; ${known}`);
}

/** Calls a module, which throws its reasons as strings, and throws them as errors of that kind. */
export function call<T>(work: () => T, Kind = QuoridorError): T {
  try {
    return work();
  } catch (thrown) {
    throw typeof thrown === "string" ? new Kind(thrown) : thrown;
  }
}

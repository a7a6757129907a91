// What the page and its worker say to each other, after the first message: the compiled module.

/** A task to do in place of the last one. Without `json`, there is nothing to do. */
export interface Order {
  number: number;
  json?: string;
}

/** The end of a step of the order with that number, and the step's result if it has one. */
export interface Progress {
  number: number;
  result?: string;
  isLast: boolean;
}

// The JSON form of `quoridor-controls`. `cargo xtask web` generates its types from the Rust ones.

import type { Action, Stage, View } from "quoridor-web/types";

export type * from "quoridor-web/types";

/** The name of an action's variant, such as `GoTo`. */
export type ActionName = Action extends infer A ? (A extends string ? A : keyof A) : never;

export function nameOf(action: Action): ActionName {
  return (typeof action === "string" ? action : Object.keys(action).join()) as ActionName;
}

/** The board and its surroundings, if the view has them. */
export function stageOf({ screen }: View): Stage | undefined {
  if ("Game" in screen) return screen.Game;
  return "Viewer" in screen ? screen.Viewer : undefined;
}

/** A stage's activity, in the form that is handy for drawing. */
export function activityOf({ activity }: Stage) {
  const panel = typeof activity === "string" ? undefined : activity;
  return {
    /** The link of a game that waits for its players. */
    invitation: panel && "Invitation" in panel ? panel.Invitation : null,
    review: panel && "Review" in panel ? panel.Review : undefined,
    analysis: panel && "Analysis" in panel ? panel.Analysis : undefined,
    isSetUp: activity === "SetUp",
  };
}

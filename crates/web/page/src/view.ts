// The JSON form of `quoridor-controls`, whose documentation says what each field means.

export type Colour = "Blue" | "Orange" | "Green" | "Purple";
export type Action = string | Record<string, unknown>;
export type Key = string | { Char: string };

export type Input =
  | "Refresh"
  | { Key: Key }
  | { Action: Action }
  | { Tap: Point }
  | { TapSquare: Spot }
  | { TapCrossing: Spot }
  | { Hover: Point | null }
  | { Typed: string }
  | { Paste: string }
  | { Link: string };

export type Press = "Enter" | { Pointer: Point };

export interface Frame {
  view: View;
  errand: Errand | null;
  unsaved: boolean;
}

export interface Errand {
  task: string;
  pause: number;
}

export interface View {
  screen: { Menu: Menu } | { Game: Stage } | { Viewer: Stage } | { Manual: Page };
  notes: Note[];
  commands: Button[];
  keys: KeyHelp[];
  dialog: Dialog | null;
  announcement: string;
}

export interface Button {
  label: string;
  action: Action;
  key: Key | null;
  enabled: boolean;
  selected: boolean;
}

export interface Note {
  tone: "Tip" | "News" | "Refusal" | "Warning";
  text: string;
}

export interface KeyHelp {
  keys: string;
  effect: string;
}

export interface Dialog {
  title: string;
  text: string;
  keys: KeyHelp[];
  lines: string[];
  answers: Button[];
}

export interface Menu {
  title: string;
  groups: Item[][];
  board: Board;
}

export interface Item {
  kind: string;
  label: string;
  detail: string;
  aside: string | null;
  colour: Colour | null;
  focused: boolean;
  action: Action;
  focus: Action;
  steps: [Action, Action] | null;
}

export interface Page {
  chapter: string;
  title: string;
  passages: { text: string; board: Board | null }[];
  contents: { title: string; pages: Button[] }[];
}

export interface Stage {
  title: string;
  status: string;
  colour: Colour;
  is_over: boolean;
  sides: Side[];
  board: Board;
  mode: "Move" | "Wall" | null;
  buttons: Button[];
  opening: string | null;
  rounds: { number: number; entries: Entry[] }[];
  typed: string | null;
  review: ReviewPanel | null;
}

export interface ReviewPanel {
  progress: number | null;
  summary: string;
  graph: { chance: number | null; mark: Mark | null; current: boolean; action: Action }[];
  colours: [Colour, Colour];
  comment: string[];
}

export interface Mark {
  verdict: string;
  symbol: string;
  colour: Colour;
  turning_point: boolean;
}

export interface Side {
  colour: Colour;
  name: string;
  active: boolean;
  walls_left: number;
  walls_at_start: number;
  steps: number | null;
  detour: number | null;
}

export interface Entry {
  text: string;
  colour: Colour;
  current: boolean;
  action: Action | null;
  mark: Mark | null;
}

export interface Board {
  size: number;
  columns: string[];
  rows: string[];
  tiles: Tile[];
  pawns: { colour: Colour; spot: Spot }[];
  fences: Fence[];
  routes: { colour: Colour; spots: Spot[] }[];
}

export interface Tile {
  spot: Spot;
  name: string;
  goals: Colour[];
  dot: Colour | null;
  cursor: boolean;
  trail: Colour | null;
}

export interface Fence {
  name: string;
  from: Spot;
  to: Spot;
  kind: "Placed" | "Marked" | "Preview" | "Illegal";
  colour: Colour | null;
}

export interface Spot {
  column: number;
  row: number;
}

export interface Point {
  x: number;
  y: number;
}

/** The name of an action's variant, such as `GoTo`. */
export function nameOf(action: Action): string {
  return typeof action === "string" ? action : Object.keys(action).join();
}

/** The board and its surroundings, if the view has them. */
export function stageOf({ screen }: View): Stage | undefined {
  if ("Game" in screen) return screen.Game;
  return "Viewer" in screen ? screen.Viewer : undefined;
}

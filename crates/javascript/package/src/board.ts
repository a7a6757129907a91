import { bytes } from "embedded:board";
import { drawBoard } from "page:board";
import { Board, initSync } from "wasm/board";
import { Game, startAndMoves } from "./game.js";
import { Position } from "./position.js";

initSync({ module: bytes });

/** The least time before a bot's move is shown, so that it can be told from the one before it. */
const BOT_PAUSE_MILLISECONDS = 400;

/** Anything that chooses moves, such as a `Bot`. */
export interface Opponent {
  /** What the board calls it. */
  name?: string;
  choose(
    game: Game,
    options: { signal: AbortSignal },
  ): Promise<{ move: string }> | { move: string };
}

/** The `detail` of a `move` event. */
export interface MoveDetail {
  move: string;
  player: number;
}

// A server that renders a page imports this too, and has no elements.
const Base =
  typeof HTMLElement === "undefined" ? (Object as unknown as typeof HTMLElement) : HTMLElement;

/**
 * `<quoridor-board>` is a game to play by taps, drags or keys. With the attribute `bot`, the person is
 * `player` (1 by default) and the bot plays all others. It sends a `move` event after each move.
 */
export class QuoridorBoard extends Base {
  static observedAttributes = ["bot", "player"];

  readonly #board = new Board();
  readonly #root = this.attachShadow({ mode: "open" });
  #game = new Game();
  #ownBot: Opponent | null = null;
  #thinking = new AbortController();

  /** A copy of the game. Set it to show another. */
  get game(): Game {
    return this.#game.copy();
  }

  set game(game: Game) {
    const [start] = startAndMoves(game);
    this.#game = game instanceof Game ? game.copy() : new Game(Position.parse(start));
    this.#show();
  }

  /** The name of one of our bots, or a bot of your own. */
  get bot(): string | Opponent | null {
    return this.#ownBot ?? this.getAttribute("bot");
  }

  set bot(bot: string | Opponent | null) {
    this.#ownBot = typeof bot === "string" ? null : bot;
    if (typeof bot === "string") this.setAttribute("bot", bot);
    else this.removeAttribute("bot");
    this.#show();
  }

  /** Plays a move for whoever is to move. An illegal one throws an `IllegalMoveError`. */
  play(move: string): void {
    const player = this.#game.turn;
    this.#game.play(move);
    const detail: MoveDetail = { move: this.#game.moves.at(-1) ?? move, player };
    this.#show();
    this.dispatchEvent(new CustomEvent("move", { detail, bubbles: true, composed: true }));
  }

  /** @internal */
  connectedCallback(): void {
    // What was set before the element was defined hides the accessors.
    for (const name of ["game", "bot"] as const) {
      if (!Object.hasOwn(this, name)) continue;
      const value = this[name];
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#show();
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#thinking.abort();
  }

  /** @internal */
  attributeChangedCallback(name: string, _old: string | null, value: string | null): void {
    if (name === "bot" && value !== null) this.#ownBot = null;
    this.#show();
  }

  #show(): void {
    this.#thinking.abort();
    if (!this.isConnected) return;
    const { signal } = (this.#thinking = new AbortController());
    const [bot, player] = [this.bot, this.getAttribute("player") ?? "1"];
    const name = typeof bot === "string" ? bot.split(":")[0] : bot && (bot.name ?? "Bot");
    const tell = (error: unknown) => {
      if (signal.aborted) return;
      this.#board.tell(error instanceof Error ? error.message : String(error));
      this.#draw();
    };
    try {
      this.#board.show(...startAndMoves(this.#game), player, name);
    } catch (error) {
      tell(error);
      return;
    }
    this.#draw();
    const isBotsTurn = this.#game.winner === null && String(this.#game.turn) !== player;
    if (bot !== null && isBotsTurn) this.#think(bot, signal).catch(tell);
  }

  async #think(bot: string | Opponent, signal: AbortSignal): Promise<void> {
    const pause = new Promise((resolve) => setTimeout(resolve, BOT_PAUSE_MILLISECONDS));
    const seed = Math.floor(Math.random() * 2 ** 32);
    // Our bots are large, so a board without one does not load them.
    const opponent =
      typeof bot === "string" ? new (await import("./bots.js")).Bot(bot, { seed }) : bot;
    const { move } = (await opponent.choose(this.game, { signal })) as { move?: string };
    if (move === undefined) throw new TypeError("a bot's choose must give { move }");
    await pause;
    if (!signal.aborted) this.play(move);
  }

  #draw(): void {
    drawBoard(this.#root, this.#board.view(), (input) => {
      const move = this.#board.handle(input);
      if (move) this.play(move);
      else this.#draw();
      return move !== undefined;
    });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "quoridor-board": QuoridorBoard;
  }
  interface HTMLElementEventMap {
    move: CustomEvent<MoveDetail>;
  }
}

if (typeof customElements !== "undefined" && !customElements.get("quoridor-board")) {
  customElements.define("quoridor-board", QuoridorBoard);
}

// The list of past games.

import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from "lucide-preact";
import type { Item, Menu, View } from "../view";
import { Board, Token } from "./board";
import { only, Press, Presses } from "./button";
import { useItem } from "./menu";
import { Notes } from "./notes";

/** The icons of the buttons that turn pages, in their order. */
const PAGING = [ChevronFirst, ChevronLeft, ChevronRight, ChevronLast];

/** Only this menu can import. */
export function isHistory({ commands }: View): boolean {
  return only(commands, ["Import"]).length > 0;
}

export function History({ menu, view }: { menu: Menu; view: View }) {
  const paging = only(view.commands, ["ShowGame"]);
  return (
    <main class="menu history">
      <header class="bar">
        <Presses buttons={only(view.commands, ["Back"])} look="icon" />
        <h1>{menu.title}</h1>
      </header>
      <div class="table" aria-hidden="true">
        <Board board={menu.board} />
      </div>
      <ol class="list">
        {menu.groups.flat().map((item) => (
          <Game key={JSON.stringify(item.action)} item={item} />
        ))}
      </ol>
      <div class="notes">
        <div>
          <Notes notes={view.notes} />
        </div>
      </div>
      <div class="paging">
        {paging.map((button, index) => (
          <Press key={button.label} button={button} icon={PAGING[index]} look="icon" />
        ))}
      </div>
      <div class="pad">
        <Presses buttons={only(view.commands, ["Export", "Import", "Delete"])} />
      </div>
    </main>
  );
}

function Game({ item }: { item: Item }) {
  return (
    <li>
      <button class="item" {...useItem(item)}>
        {item.colour && <Token colour={item.colour} />}
        <span class="words">
          <span class="label">{item.label}</span>{" "}
          <span class="detail">{[item.detail, item.aside].filter(Boolean).join(" · ")}</span>
        </span>
      </button>
    </li>
  );
}

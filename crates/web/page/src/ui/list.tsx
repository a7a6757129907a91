// The lists of past games, of analyses, and of games with friends.

import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, Trash2 } from "lucide-preact";
import type { Item, Menu, View } from "../view";
import { Board, Miniature, Token } from "./board";
import { only, Own, Press, Presses } from "./button";
import { useShell } from "./context";
import { RESCUES, useItem } from "./menu";
import { Notes } from "./notes";

/** The icons of the buttons that turn pages, in their order. */
const PAGING = [ChevronFirst, ChevronLeft, ChevronRight, ChevronLast];

export function List({ menu, view }: { menu: Menu; view: View }) {
  const paging = only(view.commands, ["ShowGame"]);
  return (
    <main class="menu kept">
      <header class="bar">
        <Presses buttons={only(view.commands, ["Back"])} look="icon" />
        <h1>{menu.title}</h1>
      </header>
      <div class="filters">
        {only(view.commands, ["NextOpponent", "NextResult"]).map((button, index) => (
          <Press key={index} button={button} />
        ))}
      </div>
      <div class="table" aria-hidden="true">
        <Board board={menu.board} />
      </div>
      <ol class="list">
        {menu.groups.flat().map((item) => (
          <Row key={JSON.stringify(item.action)} item={item} />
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
        <Presses
          buttons={only(view.commands, ["Export", "Import", "Analyse", "Invite", ...RESCUES])}
        />
      </div>
    </main>
  );
}

/** Each row has a Delete of its own, since a mouse moves the focus on its way to any other. */
function Row({ item }: { item: Item }) {
  const shell = useShell();
  const remove = () => {
    shell.act(item.focus);
    shell.act("Delete");
  };
  return (
    <li>
      <button class="item" {...useItem(item)}>
        {item.thumbnail && <Miniature of={item.thumbnail} />}
        <span class="words">
          <span class="label">{item.label}</span>{" "}
          <span class="detail">
            {item.colour && <Token colour={item.colour} />}
            {[item.detail, item.aside].filter(Boolean).join(" · ")}
          </span>
        </span>
        {item.change && <b class="change">{item.change}</b>}
      </button>
      <Own label={`Delete ${item.label}`} icon={Trash2} look="icon" onPress={remove} />
    </li>
  );
}

// The start screen, and its further pages.

import { ChevronLeft, ChevronRight, FolderOpen, RefreshCw } from "lucide-preact";
import { appleApp } from "../browser/storage";
import type { Action, ActionName, Item, ItemKind, Note, Menu as MenuView, View } from "../view";
import { Board, Token } from "./board";
import { only, Own, Presses } from "./button";
import { useShell } from "./context";
import { Curves } from "./curve";
import { Icon } from "./icons";
import { Notes } from "./notes";

/** The class that lays out a group, by the kind of its first item. */
const LAYOUTS: Partial<Record<ItemKind, string>> = {
  Resume: "lead",
  Start: "lead",
  Level: "levels",
  Rated: "games",
  TwoPeople: "games",
  Puzzles: "study",
  Analysis: "study",
  Setting: "settings",
  Move: "footer",
  Backup: "games",
};

/** The commands that come with a warning about what is stored. */
export const RESCUES: ActionName[] = ["Backup", "Repair"];

/** What a person with an iPhone or an iPad has to know, where Safari and the app share no storage. */
function appleNotes({ groups }: MenuView, hasGame: boolean): Note[] {
  const has = (kind: ItemKind) => groups.flat().some((item) => item.kind === kind);
  if (appleApp === "installed" && has("Move") && !hasGame) {
    const text =
      "This app starts empty. To bring your games from Safari, back them up there and restore them here, under “Move to another device”.";
    return [{ tone: "News", text }];
  }
  if (appleApp === "possible" && has("Backup")) {
    const text = "An app on your Home Screen starts empty too. Back up here, and restore there.";
    return [{ tone: "News", text }];
  }
  return [];
}

export function Menu({ menu, view }: { menu: MenuView; view: View }) {
  const shell = useShell();
  const back = only(view.commands, ["Back"]);
  return (
    <main class="menu">
      <header class="bar">
        <Presses buttons={back} look="icon" />
        <h1>{menu.title}</h1>
        {shell.hasUpdate && !shell.frame.unsaved && (
          <Own label="Update" icon={RefreshCw} look="primary" onPress={() => location.reload()} />
        )}
        {back.length === 0 && (
          <Own
            label="Open a game"
            icon={FolderOpen}
            look="icon"
            onPress={() => shell.show("open")}
          />
        )}
      </header>
      {menu.curves.length > 0 ? (
        <Curves curves={menu.curves} />
      ) : (
        <div class="table" aria-hidden="true">
          <Board board={menu.board} />
        </div>
      )}
      <div class="notes">
        <div>
          <Notes notes={[...view.notes, ...appleNotes(menu, shell.frame.has_game)]} />
        </div>
        <Presses buttons={only(view.commands, RESCUES)} />
      </div>
      <div class="groups" key={menu.title}>
        {menu.groups.map((items, index) => (
          <Group key={items[0]?.label ?? index} items={items} />
        ))}
      </div>
    </main>
  );
}

function Group({ items }: { items: Item[] }) {
  const layout = items[0] && LAYOUTS[items[0].kind];
  return (
    <div class={`group ${layout ?? "links"}`}>
      {items.map((item, index) =>
        item.steps ? (
          <Setting key={item.label} item={item} steps={item.steps} />
        ) : (
          <Choice key={item.label} item={item} rank={index} of={items.length} />
        ),
      )}
    </div>
  );
}

export function useItem({ focused, focus, action }: Item) {
  const shell = useShell();
  const point = () => !focused && shell.act(focus);
  return {
    "data-item": true,
    "data-home": focused || undefined,
    onFocus: point,
    onPointerMove: ({ pointerType }: PointerEvent) => pointerType === "mouse" && point(),
    onClick: () => shell.act(action),
  };
}

function Choice({ item, rank, of }: { item: Item; rank: number; of: number }) {
  return (
    <button class={`item ${item.kind}`} {...useItem(item)}>
      {item.kind === "Level" ? <Strength rank={rank} of={of} /> : <Icon of={item.kind} />}
      <span class="words">
        <span class="label">{item.label}</span> <span class="detail">{item.detail}</span>
      </span>
    </button>
  );
}

function Strength({ rank, of }: { rank: number; of: number }) {
  return (
    <span class="strength">
      {Array.from({ length: of }, (_, bar) => (
        <i
          key={bar}
          class={bar <= rank ? "held" : ""}
          style={{ height: `${((bar + 1) / of) * 100}%` }}
        />
      ))}
    </span>
  );
}

/** The arrow keys step through the values, so Tab visits only the middle. */
function Setting({ item, steps: [less, more] }: { item: Item; steps: [Action, Action] }) {
  const shell = useShell();
  const step = (word: string, action: Action) => ({
    class: "step",
    tabIndex: -1,
    "aria-label": `${item.label}: ${word}`,
    onClick: () => shell.act(action),
  });
  return (
    <div class="setting">
      <button {...step("previous", less)}>
        <ChevronLeft />
      </button>
      <button class="value" {...useItem(item)}>
        <span class="label">{item.label}</span>{" "}
        <span class="detail">
          {item.colour && <Token colour={item.colour} />}
          {item.detail}
        </span>
      </button>
      <button {...step("next", more)}>
        <ChevronRight />
      </button>
    </div>
  );
}

// The rules and the guide.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Page, View } from "../view";
import { Board } from "./board";
import { only, Presses } from "./button";
import { useShell } from "./context";

export function Manual({ page, view }: { page: Page; view: View }) {
  return (
    <main class="manual">
      <header class="bar">
        <Presses buttons={only(view.commands, ["Back"])} look="icon" />
        <h1>{page.chapter}</h1>
      </header>
      <Contents page={page} />
      <article key={page.title} tabIndex={0} aria-labelledby="page-title" data-home>
        <h2 id="page-title">{page.title}</h2>
        {page.passages.map(({ text, board }) =>
          board ? (
            <figure key={text}>
              <Board board={board} />
              <figcaption>{text}</figcaption>
            </figure>
          ) : (
            <p key={text}>{text}</p>
          ),
        )}
      </article>
      <div class="pad">
        <Presses buttons={only(view.commands, ["Left", "Right"])} />
      </div>
    </main>
  );
}

function Contents({ page }: { page: Page }) {
  const shell = useShell();
  const nav = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const current = nav.current?.querySelector("[aria-current=true]");
    current?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [page.title]);
  return (
    <nav ref={nav} aria-label="Contents">
      {page.contents.map(({ title, pages }) => (
        <div key={title} role="group" aria-label={title}>
          <span class="part">{title}</span>
          {pages.map(({ label, action, selected }) => (
            <button key={label} aria-current={selected} onClick={() => shell.act(action)}>
              {label}
            </button>
          ))}
        </div>
      ))}
    </nav>
  );
}

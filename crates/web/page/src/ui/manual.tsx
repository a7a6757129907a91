// The rules and the guide.

import { ChevronDown } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { reveal } from "../browser/frame";
import type { Note, Page, View } from "../view";
import { Board } from "./board";
import { only, Presses } from "./button";
import { useShell } from "./context";
import { Notes } from "./notes";

/** A figure's frame for each square of its side, so that all figures have labels of one size. */
const RIM_PER_SQUARE = 0.07;

export function Manual({ page, view }: { page: Page; view: View }) {
  return (
    <main class="manual">
      <header class="bar">
        <Presses buttons={only(view.commands, ["Back"])} look="icon" />
        <h1>{page.chapter}</h1>
      </header>
      <Contents page={page} />
      <Article key={page.title} page={page} notes={view.notes} />
      <div class="pad">
        <Presses buttons={only(view.commands, ["Left", "Right"])} />
      </div>
    </main>
  );
}

/** The page's text, with a sign at its foot while there is more below. */
function Article({ page, notes }: { page: Page; notes: Note[] }) {
  const article = useRef<HTMLElement>(null);
  const end = useRef<HTMLDivElement>(null);
  const [hasMore, setHasMore] = useState(false);
  useLayoutEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => setHasMore(!entries.at(-1)?.isIntersecting),
      { root: article.current, rootMargin: "4px" },
    );
    if (end.current) observer.observe(end.current);
    return () => observer.disconnect();
  }, []);
  const scrollOn = () => article.current?.scrollBy({ top: 0.7 * article.current.clientHeight });
  return (
    <div class="paper">
      <article ref={article} tabIndex={0} aria-labelledby="page-title" data-home>
        <h2 id="page-title">{page.title}</h2>
        {page.passages.map(({ text, board }) =>
          board ? (
            <figure key={text}>
              <Board board={board} rim={RIM_PER_SQUARE * board.size} />
              <figcaption>{text}</figcaption>
            </figure>
          ) : (
            <p key={text}>{text}</p>
          ),
        )}
        <div ref={end} class="end" />
      </article>
      {hasMore && (
        <div class="more">
          <button tabIndex={-1} onClick={scrollOn}>
            Read on <ChevronDown />
          </button>
        </div>
      )}
      {notes.length > 0 && (
        <div class="notes">
          <div>
            <Notes notes={notes} />
          </div>
        </div>
      )}
    </div>
  );
}

function Contents({ page }: { page: Page }) {
  const shell = useShell();
  const nav = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const current = nav.current?.querySelector("[aria-current=true]");
    if (current) reveal(current);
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

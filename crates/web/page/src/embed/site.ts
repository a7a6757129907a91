// The script of a run's report and of a tournament's site. A page has hundreds of games, so each is
// drawn only when it is opened.

import { defineReplay } from "./replay";

defineReplay();

function drawGame({ target }: Event): void {
  if (!(target instanceof HTMLDetailsElement)) return;
  const template = target.querySelector<HTMLTemplateElement>(":scope > template");
  template?.replaceWith(template.content);
}

function openPairing(): void {
  document.querySelector("details:target")?.setAttribute("open", "");
}

addEventListener("toggle", drawGame, true);
addEventListener("hashchange", openPairing);
addEventListener("load", openPairing);

import { Ban, TriangleAlert } from "lucide-preact";
import type { Note } from "../view";

export function Notes({ notes }: { notes: Note[] }) {
  return notes.map(({ tone, text }) => (
    <p key={text} class={`note ${tone}`}>
      {tone === "Refusal" && <Ban />}
      {tone === "Warning" && <TriangleAlert />}
      <span>{text}</span>
    </p>
  ));
}

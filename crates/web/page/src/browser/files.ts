// Files on their way out of the page and into it.

/** A browser may read the file for a while after the click. */
const KEEP_MILLISECONDS = 60_000;

export function saveFile(name: string, content: string | Uint8Array): void {
  // A browser would add `.txt` to the name of a backup that it took for text.
  const type = name.endsWith(".txt") ? "text/plain;charset=utf-8" : "application/octet-stream";
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([content as BlobPart], { type }));
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), KEEP_MILLISECONDS);
}

/** Safari forgets a picker that nothing refers to, and with it the choice. */
let picker: HTMLInputElement | undefined;

/** Lets the person choose a file. It must be called in answer to a press. */
export function chooseFile(take: (file: File) => void): void {
  picker = document.createElement("input");
  picker.type = "file";
  picker.onchange = () => {
    const file = picker?.files?.[0];
    if (file) take(file);
  };
  picker.click();
}

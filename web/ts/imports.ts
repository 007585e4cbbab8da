// Text that arrives whole: a dropped file, or a paste outside any field.

import { readable } from "./files";

export function watchImports(
  onText: (text: string) => void,
  onRefusal: (reason: string) => void,
): void {
  const open = async (file: File) => {
    try {
      onText(await readable(file).text());
    } catch (reason) {
      onRefusal(typeof reason === "string" ? reason : `${file.name} could not be read.`);
    }
  };
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  const highlight = (on: boolean) => document.body.classList.toggle("dropping", on);

  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    highlight(true);
  });
  addEventListener("dragleave", () => highlight(false));
  // Capturing comes before the editor, which would insert the file at the pointer.
  const capture = true;
  addEventListener(
    "drop",
    (event) => {
      highlight(false);
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      event.stopPropagation();
      open(file);
    },
    { capture },
  );
  addEventListener("paste", (event) => {
    const inField = event.target instanceof Element && event.target.matches("input, textarea");
    const text = event.clipboardData?.getData("text/plain");
    if (text && !inField && !event.defaultPrevented) onText(text);
  });
}

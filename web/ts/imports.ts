// Text that arrives whole: a dropped file, or a paste outside any field.

/** The largest file that the page opens. */
const MAX_MEGABYTES = 32;

export function watchImports(
  onText: (text: string) => void,
  onRefusal: (reason: string) => void,
): void {
  const open = (file: File) => {
    if (file.size > MAX_MEGABYTES * 2 ** 20) {
      return onRefusal(`${file.name} is over ${MAX_MEGABYTES} MB. The runner command can read it.`);
    }
    file.text().then(onText, () => onRefusal(`${file.name} could not be read.`));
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

// The shortcuts that work wherever the focus is, and also while nothing has it.

type Command = () => void;

/** The letter of a shortcut. On a keyboard without Latin letters, the key's place decides. */
function letter({ key, code }: KeyboardEvent): string {
  return (/^[ -~]+$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
}

/** An `<input>`, such as the editor's Find, is no part of the document, and undoes its own typing. */
const hasOwnHistory = (event: Event) => event.composedPath()[0] instanceof HTMLInputElement;

export function watchKeys(run: Command, share: Command, undo: Command, redo: Command): void {
  const perform = (event: Event, command: Command | undefined) => {
    if (!command || ((command === undo || command === redo) && hasOwnHistory(event))) return;
    event.preventDefault();
    command();
  };
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    const commands: Record<string, Command | undefined> = {
      enter: run,
      s: share,
      z: event.shiftKey ? redo : undo,
      y: event.ctrlKey ? redo : undefined,
    };
    perform(event, commands[letter(event)]);
  });
  // A menu's Undo, or a phone's gesture for it, comes with no key.
  addEventListener("beforeinput", (event) => {
    const commands: Record<string, Command> = { historyUndo: undo, historyRedo: redo };
    perform(event, commands[event.inputType]);
  });
}

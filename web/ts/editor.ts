// CodeMirror, as an editor or as a viewer of IR. Positions count UTF-16 units.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, lintGutter, nextDiagnostic, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, Transaction } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { editorTheme } from "./editor-theme";
import { mlir } from "./highlight";

/** Says whether the page takes a pasted text as a new document. */
type OnPaste = (text: string, replacesAll: boolean) => boolean;

function editing(onEdit: (text: string) => void, onPaste: OnPaste): Extension {
  return [
    lintGutter(),
    lineNumbers(),
    history(),
    highlightActiveLine(),
    EditorView.lineWrapping,
    placeholder("Paste MLIR or a whole bug report, or drop a file."),
    keymap.of([...historyKeymap, { key: "F8", run: nextDiagnostic }]),
    EditorView.updateListener.of(({ transactions, state }) => {
      const byUser = (change: Transaction) =>
        change.docChanged && !change.annotation(Transaction.remote);
      if (transactions.some(byUser)) onEdit(state.doc.toString());
    }),
    EditorView.domEventHandlers({
      // Typing over a selection makes Chrome write an inline style, which the policy forbids.
      beforeinput({ inputType, data }, view) {
        if (inputType !== "insertText" || !data || view.state.selection.main.empty) return false;
        const options = { userEvent: "input.type", scrollIntoView: true };
        view.dispatch(view.state.replaceSelection(data), options);
        return true;
      },
      paste(event, { state }) {
        const { from, to } = state.selection.main;
        const text = event.clipboardData?.getData("text/plain");
        return !!text && onPaste(text, to - from === state.doc.length);
      },
    }),
  ];
}

export class Editor {
  readonly #view: EditorView;

  /** Without the two callbacks, the text is read-only. */
  constructor(
    host: HTMLElement,
    label: string,
    text: string,
    onEdit?: (text: string) => void,
    onPaste?: OnPaste,
  ) {
    // In a shadow root CodeMirror needs no <style> element, which the security policy forbids.
    const root = host.attachShadow({ mode: "open" });
    const extensions = [
      onEdit && onPaste ? editing(onEdit, onPaste) : [lineNumbers(), EditorState.readOnly.of(true)],
      mlir,
      editorTheme,
      bracketMatching(),
      highlightSelectionMatches(),
      highlightSpecialChars(),
      // Tab is left to move the focus, and Mod-Enter to run.
      keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...searchKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    ];
    this.#view = new EditorView({ root, parent: root, doc: text, extensions });
    if (!text) this.#view.focus();
  }

  /** Replaces the text, as one step that can be undone. */
  setText(text: string): void {
    const { doc } = this.#view.state;
    if (doc.toString() === text) return;
    this.#view.dispatch({
      changes: { from: 0, to: doc.length, insert: text },
      annotations: [isolateHistory.of("full"), Transaction.remote.of(true)],
    });
  }

  /** Takes an array of CodeMirror's diagnostics as JSON, unless the text has changed since. */
  setMarks(text: string, json: string): void {
    if (this.#view.state.doc.toString() !== text) return;
    this.#view.dispatch(setDiagnostics(this.#view.state, JSON.parse(json) as Diagnostic[]));
  }

  /** Puts the cursor at a position, and the position in sight. */
  reveal(position: number): void {
    const anchor = Math.min(position, this.#view.state.doc.length);
    this.#view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    this.#view.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }
}

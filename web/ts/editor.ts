// CodeMirror, as an editor or as a viewer of IR. Positions count UTF-16 units.

import { defaultKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, lintGutter, nextDiagnostic, setDiagnostics } from "@codemirror/lint";
import { unifiedMergeView } from "@codemirror/merge";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension, Transaction } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { assist, type Lookup } from "./assist";
import { editorTheme } from "./editor-theme";
import { folds } from "./folds";
import { mlir } from "./highlight";
import { type Notes, notes, setNotes } from "./notes";

type Mark = Omit<Diagnostic, "message"> & { pieces: string[] };

/** Says whether the page takes a pasted text as a new document. */
type OnPaste = (text: string, replacesAll: boolean) => boolean;

/** `joins` says that the edit goes on with the typing before it, so that both are undone at once. */
type OnEdit = (text: string, joins: boolean) => void;

const TYPING = ["input.type", "delete.backward", "delete.forward"];

/** The editor keeps no history of its own. The page has one for the whole document. */
function editing(onEdit: OnEdit, onPaste: OnPaste): Extension {
  let wasTyping = false;
  return [
    lintGutter(),
    lineNumbers(),
    highlightActiveLine(),
    placeholder("Paste MLIR or a whole bug report, or drop a file."),
    keymap.of([{ key: "F8", run: nextDiagnostic }]),
    EditorView.updateListener.of(({ transactions }) => {
      for (const change of transactions.filter((it) => it.docChanged || it.selection)) {
        const isTyping = change.docChanged && TYPING.some((kind) => change.isUserEvent(kind));
        if (change.docChanged && !change.annotation(Transaction.remote)) {
          onEdit(change.newDoc.toString(), wasTyping && isTyping);
        }
        wasTyping = isTyping;
      }
    }),
    EditorView.domEventHandlers({
      // Typing over a selection makes Chrome write an inline style, which the content security
      // policy forbids. So replace the selection here.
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

/** Sets what a message quotes in backticks as code. The page has cut it into `pieces` at those. */
function withCode({ pieces, ...mark }: Mark): Diagnostic {
  const nodes = () =>
    pieces.map((textContent, index) =>
      Object.assign(document.createElement(index % 2 ? "code" : "span"), { textContent }),
    );
  const renderMessage = () => {
    const message = document.createElement("span");
    message.append(...nodes());
    return message;
  };
  return { ...mark, message: pieces.join(""), renderMessage };
}

export class Editor {
  readonly #view: EditorView;

  /** Holds what makes it an editor, a viewer or a diff. */
  readonly #role = new Compartment();
  #isEditable = false;

  constructor(host: HTMLElement, label: string, text: string) {
    // In a shadow root CodeMirror needs no <style> element, which the security policy forbids.
    const root = host.attachShadow({ mode: "open" });
    const extensions = [
      this.#role.of([]),
      mlir,
      folds,
      editorTheme,
      EditorView.lineWrapping,
      bracketMatching(),
      highlightSelectionMatches(),
      highlightSpecialChars(),
      // Tab is left to move the focus, and Mod-Enter to run.
      keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...searchKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    ];
    this.#view = new EditorView({ root, parent: root, doc: text, extensions });
  }

  makeEditable(
    onEdit: OnEdit,
    onPaste: OnPaste,
    onPick: (index: number) => void,
    lookup: Lookup,
  ): void {
    this.#isEditable = true;
    const role = [editing(onEdit, onPaste), notes(onPick), assist(lookup)];
    this.#view.dispatch({ effects: this.#role.reconfigure(role) });
    if (this.#view.state.doc.length === 0) this.#view.focus();
  }

  /** Shows a text that cannot be edited, and how it differs from `original` if there is one. */
  show(text: string, original?: string): void {
    // Remove any existing diff view first, or it would keep comparing with its old original.
    this.#view.dispatch({ effects: this.#role.reconfigure([]) });
    this.setText(text);
    const diff = original
      ? unifiedMergeView({ original, mergeControls: false, gutter: false })
      : [];
    const role = [lineNumbers(), EditorState.readOnly.of(true), diff];
    this.#view.dispatch({ effects: this.#role.reconfigure(role) });
  }

  /** Replaces the lines that differ, and puts an editor's cursor after the change. */
  setText(text: string): void {
    const { doc } = this.#view.state;
    const old = doc.toString();
    if (old === text) return;
    const shortest = Math.min(old.length, text.length);
    let [head, tail] = [0, 0];
    while (head < shortest && old[head] === text[head]) head++;
    while (head + tail < shortest && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    const [from, to] = [doc.lineAt(head).from, doc.lineAt(old.length - tail).to];
    const changes = { from, to, insert: text.slice(from, text.length - (old.length - to)) };
    const cursor = { selection: { anchor: text.length - tail }, scrollIntoView: true };
    const annotations = Transaction.remote.of(true);
    this.#view.dispatch({ changes, annotations, ...(this.#isEditable ? cursor : {}) });
  }

  /** Takes an array of `Mark` as JSON, unless the text has changed since. */
  setMarks(text: string, json: string): void {
    if (this.#view.state.doc.toString() !== text) return;
    this.#view.dispatch(
      setDiagnostics(this.#view.state, (JSON.parse(json) as Mark[]).map(withCode)),
    );
  }

  /** Takes `Notes` as JSON, unless the text has changed since. */
  setNotes(text: string, json: string): void {
    if (this.#view.state.doc.toString() !== text) return;
    this.#view.dispatch({ effects: setNotes.of(JSON.parse(json) as Notes) });
  }

  /** Puts the cursor at a position, and the position in sight. */
  reveal(position: number): void {
    const anchor = Math.min(position, this.#view.state.doc.length);
    this.#view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    // A phone's keyboard would cover the answer to a text that has only just arrived.
    if (position > 0 || !matchMedia("(pointer: coarse)").matches) this.#view.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }
}

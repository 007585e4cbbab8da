// Completion, hover and go to definition. The engine supplies the ops and the definitions.

import { autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import type { EditorState, Extension } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { notesField } from "./notes";

interface Op {
  name: string;
  summary: string;
  signature: string;
}

/** Resolves to `[position, detail]` as JSON, or to `null` as JSON. */
export type Lookup = (text: string, name: string, position: number) => Promise<string>;

let ops = new Map<string, Op>();
let onOps: () => void;
/** The editor takes typing before the engine has loaded. */
const opsKnown = new Promise<void>((resolve) => {
  onOps = resolve;
});

export function setOps(json: string): void {
  ops = new Map((JSON.parse(json) as Op[]).map((op) => [op.name, op]));
  onOps();
}

/** The op's name, or the name with a sigil, that touches a position. */
function wordAt({ doc }: EditorState, position: number) {
  const line = doc.lineAt(position);
  for (const { 0: text, index } of line.text.matchAll(/[%@^#!][\w$.-]+|\w[\w.]*/g)) {
    const [from, to] = [line.from + index, line.from + index + text.length];
    if (from <= position && position <= to) return { text, from, to };
  }
  return undefined;
}

async function complete(context: CompletionContext) {
  const word = context.matchBefore(/[%@^#!]?[\w.]*/);
  const before = context.state.sliceDoc(context.state.doc.lineAt(context.pos).from, word?.from);
  // An op's name starts a line, or follows its results or an opening brace.
  const isOp = /(^|^\s*%[^=]*=|\{)\s*"?$/.test(before) && /^([a-z]|$)/.test(word?.text ?? "");
  if (!word || !isOp || !(context.explicit || word.text.includes("."))) return null;
  await opsKnown;
  const options = Array.from(ops.values(), (op) => ({ label: op.name, info: op.summary }));
  return { from: word.from, options, validFor: /^[\w.]*$/ };
}

function card(rows: [string, string][]): HTMLElement {
  const dom = Object.assign(document.createElement("div"), { className: "cm-card" });
  for (const [tag, textContent] of rows) {
    if (textContent) dom.append(Object.assign(document.createElement(tag), { textContent }));
  }
  return dom;
}

export function assist(lookup: Lookup): Extension {
  const define = async (state: EditorState, position: number) => {
    const word = wordAt(state, position);
    if (!word || /^\w/.test(word.text)) return undefined;
    const json = await lookup(state.doc.toString(), word.text, word.from + 1);
    const found = JSON.parse(json) as [number, string] | null;
    return found ? { name: word.text, at: found[0], detail: found[1] } : undefined;
  };
  const jump = (view: EditorView, position: number) => {
    const { state } = view;
    define(state, position).then((found) => {
      if (!found || view.state.doc !== state.doc) return;
      view.dispatch({ selection: { anchor: found.at }, scrollIntoView: true });
      view.focus();
    });
    return true;
  };
  const hover = hoverTooltip(async ({ state }, position, side) => {
    const word = wordAt(state, position);
    if (!word || position === (side > 0 ? word.to : word.from)) return null;
    const { previews } = state.field(notesField);
    const op = ops.get(word.text) ?? ops.get(`func.${word.text}`);
    // An op is shown with the value that it makes.
    const line = state.doc.lineAt(position);
    const made = previews.find(({ at }) => line.from <= at && at < word.from);
    const found = await define(state, op && made ? made.at + 1 : position);
    if (!op && !found) return null;
    const values = previews.filter(({ at }) => at === found?.at).map(({ text }) => `= ${text}`);
    const link = /^[!#]/.test(word.text) ? "=" : ":";
    const dom = card([
      ["code", op ? `${op.name} ${op.signature}` : ""],
      ["p", op?.summary ?? ""],
      ["code", found?.detail ? `${found.name} ${link} ${found.detail}` : (found?.name ?? "")],
      ["code", values.join("\n")],
    ]);
    return { pos: word.from, end: word.to, above: true, create: () => ({ dom }) };
  });
  return [
    hover,
    autocompletion({ override: [complete], icons: false }),
    keymap.of([{ key: "F12", run: (view) => jump(view, view.state.selection.main.head) }]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const position = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
        return position !== null && jump(view, position);
      },
    }),
  ];
}

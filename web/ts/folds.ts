// Folds long constants, so that a model with its weights reads like one without them.
// A fold opens when it is clicked, or when a search or an error puts the cursor in it.

import { type EditorState, type Range, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";

const LONG = 1000;
const CONSTANT = new RegExp(`dense<[^>]{${LONG}}[^>]*|"0x\\w{${LONG}}\\w*`, "g");
/** How many characters stay in sight at the start and at the end. */
const [HEAD, TAIL] = [32, 8];

class Fold extends WidgetType {
  constructor(readonly hidden: number) {
    super();
  }

  override eq(other: Fold): boolean {
    return other.hidden === this.hidden;
  }

  toDOM(view: EditorView): HTMLElement {
    const span = Object.assign(document.createElement("span"), { className: "cm-fold" });
    span.dataset.text = `… ${this.hidden.toLocaleString("en-US")} more`;
    span.onclick = () => view.dispatch({ selection: { anchor: view.posAtDOM(span) + 1 } });
    return span;
  }
}

function foldsIn({ doc }: EditorState, from: number, to: number): Range<Decoration>[] {
  const folds = [];
  let at = from;
  for (const line of doc.iterRange(from, to)) {
    for (const { 0: text, index } of line.length > LONG ? line.matchAll(CONSTANT) : []) {
      const [start, end] = [at + index + HEAD, at + index + text.length - TAIL];
      folds.push(Decoration.replace({ widget: new Fold(end - start) }).range(start, end));
    }
    at += line.length;
  }
  return folds;
}

export const folds = StateField.define<DecorationSet>({
  create: (state) => Decoration.set(foldsIn(state, 0, state.doc.length)),
  update(old, { changes, state }) {
    // Only new text is folded, so that a constant that was opened stays open under an edit.
    let next = old;
    changes.iterChangedRanges((filterFrom, filterTo) => {
      const filter = (from: number, to: number) => to <= filterFrom || from >= filterTo;
      next = next.update({ filterFrom, filterTo, filter });
    });
    next = next.map(changes);
    changes.iterChangedRanges((_from, _to, from, to) => {
      next = next.update({ add: foldsIn(state, from, to) });
    });
    const { head } = state.selection.main;
    const filter = (from: number, to: number) => head <= from || head >= to;
    return next.update({ filterFrom: head, filterTo: head, filter });
  },
  provide: (field) => EditorView.decorations.from(field),
});

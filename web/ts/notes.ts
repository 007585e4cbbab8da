// What a run leaves in the editor: each line's value at its end, and error marks in the gutter.

import { type Extension, RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter, WidgetType } from "@codemirror/view";

export interface Preview {
  /** Where the value's name is defined. */
  at: number;
  /** Its position in the viewer's list. */
  index: number;
  text: string;
  /** Whether it is shown at the end of its line, and not only on hover. */
  inline: boolean;
}

interface Heat {
  at: number;
  level: "blamed" | "carries" | "rounds";
  title: string;
}

export interface Notes {
  previews: Preview[];
  heat: Heat[];
}

class PreviewWidget extends WidgetType {
  constructor(readonly preview: Preview) {
    super();
  }

  override eq({ preview }: PreviewWidget): boolean {
    return preview.text === this.preview.text && preview.index === this.preview.index;
  }

  // The text is drawn by the style sheet, so that it is never selected, copied or searched.
  toDOM(): HTMLElement {
    const span = document.createElement("span");
    span.className = "cm-preview";
    span.ariaHidden = "true";
    Object.assign(span.dataset, { text: this.preview.text, index: this.preview.index });
    return span;
  }

  override ignoreEvent(): boolean {
    return false;
  }
}

class HeatMarker extends GutterMarker {
  constructor(readonly heat: Heat) {
    super();
  }

  override toDOM(): HTMLElement {
    const className = `cm-heat cm-heat-${this.heat.level}`;
    return Object.assign(document.createElement("div"), { className, title: this.heat.title });
  }
}

export const setNotes = StateEffect.define<Notes>();

function place({ previews, heat }: Notes, doc: Text) {
  const widgets = previews
    .filter(({ inline }) => inline)
    .map((preview) =>
      Decoration.widget({ widget: new PreviewWidget(preview), side: 1 }).range(
        doc.lineAt(preview.at).to,
      ),
    );
  // For a line with several marks, the last wins, and the page sends the most serious one last.
  const lines = new Map(heat.map((mark) => [doc.lineAt(mark.at).from, mark]));
  const markers = Array.from(lines, ([from, mark]) => new HeatMarker(mark).range(from));
  const [values, marks] = [Decoration.set(widgets, true), RangeSet.of(markers, true)];
  return { previews, values, marks, stale: false };
}

/** After an edit the old notes stay, faded, so that the lines do not jump while the user types. */
export const notesField = StateField.define<ReturnType<typeof place>>({
  create: ({ doc }) => place({ previews: [], heat: [] }, doc),
  update(old, { effects, changes, docChanged, newDoc }) {
    for (const effect of effects) if (effect.is(setNotes)) return place(effect.value, newDoc);
    if (!docChanged) return old;
    const [values, marks] = [old.values.map(changes), old.marks.map(changes)];
    return { previews: [], values, marks, stale: true };
  },
  provide: (field) => [
    EditorView.decorations.from(field, ({ values }) => values),
    EditorView.editorAttributes.from(field, ({ stale }) => ({ class: stale ? "cm-stale" : "" })),
  ],
});

export function notes(onPick: (index: number) => void): Extension {
  return [
    notesField,
    gutter({ class: "cm-heat-gutter", markers: ({ state }) => state.field(notesField).marks }),
    EditorView.domEventHandlers({
      mousedown({ target }) {
        const index = target instanceof HTMLElement ? target.dataset.index : undefined;
        if (index) onPick(Number(index));
        return !!index;
      },
    }),
  ];
}

// The editor's look. Its colours are the variables of `style.css`, so it follows the theme.

import { EditorView } from "@codemirror/view";

const underline = (colour: string, style: string) => ({
  backgroundImage: "none",
  textDecoration: `underline ${style} var(${colour}) 1px`,
  textDecorationSkipInk: "none",
  textUnderlineOffset: "3px",
});

const dot = (colour: string) => ({ content: "normal", background: `var(${colour})` });

export const editorTheme = EditorView.theme({
  "&": {
    height: "100%",
    maxHeight: "var(--code-height, none)",
    color: "var(--text)",
    fontSize: "var(--code-size)",
  },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-content": { padding: "12px 0", caretColor: "var(--text)" },
  // The rest of a wrapped line is indented, so that it is not taken for the next op.
  ".cm-line": { padding: "0 12px 0 calc(12px + 6ch)", textIndent: "-6ch" },
  ".cm-line *": { textIndent: "0" },
  ".cm-placeholder": { color: "var(--muted)" },
  ".cm-gutters": { background: "var(--surface)", color: "var(--muted)", border: "none" },
  ".cm-activeLine": { background: "none" },
  "&.cm-focused .cm-activeLine": { background: "var(--wash)" },
  ".cm-selectionMatch, .cm-searchMatch, &.cm-focused .cm-matchingBracket": {
    background: "var(--match)",
  },
  ".cm-panels, .cm-tooltip": { background: "var(--surface)", color: "var(--text)" },
  ".cm-panels-bottom": { borderTop: "1px solid var(--line)" },
  ".cm-panel.cm-search [name=close]": { color: "inherit" },
  ".cm-button, .cm-textfield": {
    background: "var(--surface)",
    border: "1px solid var(--edge)",
    borderRadius: "4px",
    color: "inherit",
    fontSize: "inherit",
  },
  ".cm-tooltip": {
    border: "1px solid var(--line)",
    borderRadius: "6px",
    boxShadow: "var(--shadow)",
    maxWidth: "min(40rem, 90vw)",
    overflow: "hidden",
  },
  ".cm-diagnostic": { padding: "6px 10px", fontFamily: "var(--sans)" },
  ".cm-diagnostic-error": { borderLeftColor: "var(--bad)" },
  ".cm-diagnostic-warning": { borderLeftColor: "var(--warn)" },
  ".cm-diagnostic-info": { borderLeftColor: "var(--value)" },
  ".cm-lintRange-error": underline("--bad", "wavy"),
  ".cm-lintRange-warning": underline("--warn", "wavy"),
  ".cm-lintRange-info": underline("--value", "dotted"),
  ".cm-gutter-lint": { width: "14px" },
  ".cm-gutter-lint .cm-gutterElement": { padding: "0.5em 0 0 6px" },
  ".cm-lint-marker": { width: "8px", height: "8px", borderRadius: "50%" },
  ".cm-lint-marker-error": dot("--bad"),
  ".cm-lint-marker-warning": dot("--warn"),
  ".cm-lint-marker-info": dot("--value"),
});

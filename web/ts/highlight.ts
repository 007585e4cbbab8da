// Colours MLIR by the look of each token. Only the engine understands it.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const ELEMENT = String.raw`(?:[su]?i\d+|(?:b|t)?f\d+(?:E\d+M\d+[A-Z\d]*)?|index|none)\b`;

/** The first pattern that matches names the token. */
const TOKENS: [RegExp, string | null][] = [
  [/^\/\/\s*(?:(?:RUN|CHECK[\w-]*):|expected-(?:error|warning|note|remark)|-----).*/, "meta"],
  [/^\/\/.*/, "comment"],
  [/^"\w+\.[\w.]+"(?=\s*\()/, "keyword"],
  [/^"(?:[^"\\]|\\.)*"?/, "string"],
  [/^%[\w$.-]+(?:#\d+)?/, "variableName"],
  [/^[@^][\w$.-]*/, "labelName"],
  [/^[!#][\w$.]+/, "typeName"],
  [/^(?:[1-9]\d*|[?*])x(?:(?:\d+|\?)x)*/, "typeName"],
  [new RegExp(`^(?:${ELEMENT}|(?:tensor|memref|vector|complex|tuple)(?=<))`), "typeName"],
  [/^(?:-?(?:0x[\dA-Fa-f]+|\d+(?:\.\d*)?(?:[eE][+-]?\d+)?)|(?:true|false)\b)/, "number"],
  [/^(?:[A-Za-z_]\w*\.[\w.]+|(?:module|return|call)\b)/, "keyword"],
  [/^\w+/, null],
];

const language = StreamLanguage.define({
  name: "mlir",
  languageData: { commentTokens: { line: "//" } },
  token(stream) {
    if (stream.eatSpace()) return null;
    const token = TOKENS.find(([pattern]) => stream.match(pattern));
    if (!token) stream.next();
    return token?.[1] ?? null;
  },
});

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--comment)" },
  { tag: tags.meta, color: "var(--muted)", fontStyle: "italic" },
  { tag: tags.keyword, color: "var(--op)" },
  { tag: tags.string, color: "var(--literal)" },
  { tag: tags.number, color: "var(--literal)" },
  { tag: tags.variableName, color: "var(--value)" },
  { tag: tags.labelName, fontWeight: "600" },
  { tag: tags.typeName, color: "var(--type)" },
]);

export const mlir = [language, syntaxHighlighting(colours)];

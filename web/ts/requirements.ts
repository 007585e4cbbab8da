// Stops the page with a clear message in a browser that lacks something which it needs. A browser
// that cannot even parse the script keeps the words of `index.html`, which name the same versions.

/** `(module (func (param v128)))` */
const USES_SIMD = Uint8Array.from(
  "\0asm\x01\0\0\0\x01\x05\x01\x60\x01\x7b\0\x03\x02\x01\0\x0a\x04\x01\x02\0\x0b",
  (character) => character.charCodeAt(0),
);

/** The newest features that the site uses. Every other one came earlier to each browser. */
const FEATURES = {
  // Chrome 91, Firefox 89, Safari 16.4
  "WebAssembly's SIMD": () => WebAssembly.validate(USES_SIMD),
  // Chrome 114, Firefox 125, Safari 17
  popovers: () => "popover" in HTMLElement.prototype,
  // Chrome 123, Firefox 120, Safari 17.5
  "CSS's light-dark()": () => CSS.supports("color", "light-dark(red, red)"),
};

function obstacle(): string | undefined {
  if (typeof WebAssembly !== "object") {
    return "WebAssembly is turned off here. Allow it for this site, or leave Lockdown Mode.";
  }
  const lacking = Object.entries(FEATURES).flatMap(([name, isThere]) => (isThere() ? [] : name));
  if (lacking.length === 0) return undefined;
  return `This browser is too old: it lacks ${lacking.join(" and ")}.`;
}

const reason = obstacle();
if (reason) {
  const needs = "Ulpwise needs Chrome or Edge 123, Firefox 125, Safari 17.5, or a later one.";
  document.getElementById("loading")?.replaceChildren(reason, document.createElement("br"), needs);
  // This keeps the other modules from starting.
  throw new Error(reason);
}

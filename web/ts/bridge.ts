// All that the Yew module may call. `web/src/bridge.rs` declares the same names.

export { Editor } from "./editor";
export { Engine } from "./engine";
export { watchImports } from "./imports";
export { toggleTheme } from "./theme";

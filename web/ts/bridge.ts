// All that the Yew module may call. `web/src/bridge.rs` declares the same names.

export { readAsset } from "./assets";
export { setOps } from "./assist";
export { Editor } from "./editor";
export { Engine } from "./engine";
export { download, pickFiles, pickText } from "./files";
export { paint } from "./heat-map";
export { openFiles, watchImports } from "./imports";
export { watchKeys } from "./keys";
export { deleteLarge, getLarge, putLarge } from "./large-drafts";
export { tooManyLines } from "./limits";
export { requestPersistence } from "./persistence";
export { toggleTheme } from "./theme";

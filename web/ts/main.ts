// Starts the page. Yew takes over the body once its module has loaded.

import start from "ulpwise-page";
import { load } from "./load";
import "./splitter";

start({ module_or_path: load("page.wasm.xz") }).catch((error: unknown) => {
  document.body.textContent = `Ulpwise could not start (${error}). Try reloading the page.`;
});

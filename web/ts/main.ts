// Starts the page. Yew takes over the body once its module has loaded.

// It comes first, to stop the other modules in a browser that cannot run them.
import "./requirements";
import start from "ulpwise-page";
import { compileEngine } from "./engine";
import { load } from "./load";
import { keepOffline } from "./offline";
import "./splitter";

const started = start({ module_or_path: load("page.wasm.xz") }).catch((error: unknown) => {
  document.body.textContent = `Ulpwise could not start (${error}). Try reloading the page.`;
});

// The engine downloads beside the page's own module, and the first request reports any failure.
// The service worker starts after both, so that it finds them in the browser's cache.
Promise.allSettled([started, compileEngine()]).then(keepOffline);

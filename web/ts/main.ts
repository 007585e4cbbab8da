// Starts the page. Yew takes over the body once its module has loaded.

import start from "ulpwise-page";
import "./splitter";

start().catch((error: unknown) => {
  document.body.textContent = `Ulpwise could not start (${error}). Try reloading the page.`;
});

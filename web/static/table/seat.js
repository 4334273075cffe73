/** Moves a seat link's token from the address bar, where it would stay in the history, into the form. */

import { part } from "./dom.js";

function takeToken() {
  // The page's own state outlasts a reload, which phones do by themselves.
  if (location.hash) history.replaceState(location.hash.slice(1), "", location.pathname);
  part("token", HTMLInputElement).value = history.state ?? "";
}

// Pasting a link over this page does not load it again.
addEventListener("hashchange", takeToken);
takeToken();

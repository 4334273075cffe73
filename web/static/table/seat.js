/** Moves a seat link's token from the address bar, where it would stay in the history, into the form. */

import { part } from "./dom.js";

part("token", HTMLInputElement).value = location.hash.slice(1);
history.replaceState(null, "", location.pathname);

/** Copies the daily deal's line of text. */
import { gettext } from "../site/words.js";
import { part, setText } from "../table/dom.js";

const line = part("share-line");

part("share").addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(line.textContent ?? "");
    setText(part("shared"), gettext("Copied."));
  } catch {
    // Over plain HTTP there is no clipboard.
    getSelection()?.selectAllChildren(line);
    setText(part("shared"), gettext("The line is selected: copy it from here."));
  }
});

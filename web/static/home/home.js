/** Keeps the line above "Play now" true to the rules and options chosen. */

import { gettext } from "../site/words.js";

const preset = /** @type {HTMLSelectElement} */ (document.getElementById("preset"));
const gist = /** @type {HTMLElement} */ (document.getElementById("gist"));
const form = /** @type {HTMLFormElement} */ (preset.form);
/** @type {NodeListOf<HTMLInputElement | HTMLSelectElement>} */
const options = form.querySelectorAll("[data-rules] [name]");
let latest = 0;

async function explainRules() {
  const asking = ++latest;
  const chosen = [...options].filter(({ value }) => value).map(({ name, value }) => [name, value]);
  let line = preset.selectedOptions[0].dataset.gist ?? "";
  if (chosen.length) {
    const query = new URLSearchParams([["preset", preset.value], ...chosen]);
    const response = await fetch(`${gist.dataset.source}?${query}`).catch(() => null);
    line = response?.ok ? await response.text() : gettext("With your own options, below.");
  }
  if (asking === latest) gist.textContent = line;
}

form.addEventListener("input", explainRules);
// Going back restores the form's values after this script has run.
addEventListener("pageshow", explainRules);
explainRules();

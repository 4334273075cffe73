const preset = /** @type {HTMLSelectElement} */ (document.getElementById("preset"));
const gist = /** @type {HTMLElement} */ (document.getElementById("gist"));

function explainPreset() {
  gist.textContent = preset.selectedOptions[0].dataset.gist ?? "";
}

preset.addEventListener("change", explainPreset);
// Going back restores the form's values after this script has run.
addEventListener("pageshow", explainPreset);
explainPreset();

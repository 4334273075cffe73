// A text area has no line numbers, so the line that was refused is selected and brought into view.
const form = /** @type {HTMLFormElement} */ (document.querySelector("form[data-line]"));
const area = /** @type {HTMLTextAreaElement} */ (form.querySelector("textarea"));
const wrong = Number(form.dataset.line);

if (wrong) {
  const lines = area.value.split("\n");
  const end = lines.slice(0, wrong).join("\n").length;
  area.focus({ preventScroll: true });
  area.setSelectionRange(end - (lines[wrong - 1] ?? "").length, end);
  area.scrollTop = (area.scrollHeight * (wrong - 0.5)) / lines.length - area.clientHeight / 2;
}

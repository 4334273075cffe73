/** A record that is not saved waits in this tab while its writer signs in, and is then put back in the import form. */

const KEY = "import-draft";
const form = /** @type {HTMLFormElement} */ (document.querySelector("form[data-sign-in]"));
const record = /** @type {HTMLInputElement | HTMLTextAreaElement} */ (form.elements.namedItem("record"));
const waysIn = form.dataset.signIn?.split(" ") ?? [];

for (const link of document.querySelectorAll("a")) {
  if (!waysIn.includes(link.pathname)) continue;
  link.search = new URLSearchParams({ next: new URL(form.action).pathname }).toString();
  link.addEventListener("click", () => sessionStorage.setItem(KEY, record.value));
}

const draft = sessionStorage.getItem(KEY);
if (draft && !record.value) {
  record.value = draft;
  const save = form.elements.namedItem("save");
  if (save instanceof HTMLInputElement) save.checked = true;
}
// Once it is sent, the next page holds it.
form.addEventListener("submit", () => sessionStorage.removeItem(KEY));

// A password is typed only once, and may be the only way into its account, so it can be looked at.
import { gettext } from "../site/words.js";

for (const field of document.querySelectorAll('input[type="password"]')) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "button small quiet reveal" });
  const show = (/** @type {boolean} */ shown) => {
    field.setAttribute("type", shown ? "text" : "password");
    button.textContent = shown ? gettext("Hide") : gettext("Show");
  };
  button.addEventListener("click", () => show(field.getAttribute("type") === "password"));
  // Browsers keep what is sent from a text field, to suggest it later.
  field.closest("form")?.addEventListener("submit", () => show(false));
  show(false);
  field.after(button);
}

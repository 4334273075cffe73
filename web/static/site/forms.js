// What every form on the site needs.

const newShowing = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// The server carries out a form once for each showing of its page, however often it is sent. Back shows it anew.
let showing = newShowing();
addEventListener("pageshow", ({ persisted }) => persisted && (showing = newShowing()));

/** @type {EventTarget | null} the form that the browser itself is about to send, rather than a script */
let submitted = null;
addEventListener("submit", (event) => (submitted = event.defaultPrevented ? null : event.target));

addEventListener("formdata", (event) => {
  const { formData, target } = /** @type {FormDataEvent} */ (event);
  if (!formData.has("csrfmiddlewaretoken")) return;
  if (target === submitted) formData.set("showing", showing);
  submitted = null;
  // Signing in renews the CSRF token, which would spoil the forms of every tab that is already open.
  const token = /(?:^|; )csrftoken=(\w+)/.exec(document.cookie)?.[1];
  if (token) formData.set("csrfmiddlewaretoken", token);
});

// A browser can't point at a wrong field that is folded away, and would refuse the form without a word.
addEventListener(
  "invalid",
  ({ target }) => {
    const fold = target instanceof Element && target.closest("details");
    if (fold) fold.open = true;
  },
  { capture: true },
);

// A form that the server refused comes back at the top of its page, and on a phone the wrong field may be far below.
const refused = document.querySelector("[aria-invalid=true]");
if (refused instanceof HTMLElement) refused.focus();
refused?.scrollIntoView({ block: "center" });

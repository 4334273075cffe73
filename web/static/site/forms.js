// Signing in renews the CSRF token, which would spoil the forms of every tab that is already open.
addEventListener("formdata", (event) => {
  const { formData } = /** @type {FormDataEvent} */ (event);
  const token = /(?:^|; )csrftoken=(\w+)/.exec(document.cookie)?.[1];
  if (token && formData.has("csrfmiddlewaretoken")) formData.set("csrfmiddlewaretoken", token);
});

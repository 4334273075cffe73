/** Sending one of the page's forms without leaving the table. */

import { explain } from "./voice.js";

/**
 * The server's response, or null once the player has been told why it failed.
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} [fields] besides the form's own
 */
export async function post(form, fields = {}) {
  const body = new FormData(form);
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  const request = { method: "POST", body, headers: { Accept: "application/json" } };
  const response = await fetch(form.action, request).catch(() => null);
  if (response?.ok) return response;
  const refusal = await response?.json().catch(() => null);
  const unexplained = response ? "That didn’t work. Reload, and try again." : "The server can’t be reached just now.";
  explain(refusal?.message ?? unexplained);
  return null;
}

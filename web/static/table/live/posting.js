/** Sending one of the page's forms without leaving the table. */

import { gettext } from "../../site/words.js";
import { ANSWER_WITHIN } from "./connection.js";
import { explain } from "./voice.js";

/** @type {Set<string>} */
const underWay = new Set();

/**
 * The server's response. Null once the player has been told why it failed, or if the same is already being sent.
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} [fields] besides the form's own
 * @param {(reason: string) => void} [failed]
 */
export async function post(form, fields = {}, failed = explain) {
  const key = JSON.stringify([form.action, fields]);
  if (underWay.has(key)) return null;
  const body = new FormData(form);
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  // Left to wait, a request would go through whenever the network came back.
  const signal = AbortSignal.timeout(ANSWER_WITHIN);
  const request = { method: "POST", body, headers: { Accept: "application/json" }, signal };
  underWay.add(key);
  const response = await fetch(form.action, request).catch(() => null);
  underWay.delete(key);
  if (response?.ok) return response;
  const refusal = await response?.json().catch(() => null);
  const unexplained = response
    ? gettext("That didn’t work. Reload, and try again.")
    : gettext("The server can’t be reached just now.");
  failed(refusal?.message ?? unexplained);
  return null;
}

/** The "Verify the deals" button, and what it says. */

import { commitmentAt } from "../table/commitments.js";
import { element, part } from "../table/dom.js";
import { checkDeals } from "./fairness.js";

const message = (/** @type {string} */ tone, /** @type {string} */ text) => element("p", { class: `message ${tone}` }, text);
const hash = (/** @type {string} */ label, /** @type {string} */ head) => element("p", { class: "muted" }, label, element("code", {}, head));

/** @param {import("./replay.js").Replay} replay */
export function setUpVerifying(replay) {
  const button = document.getElementById("verify");
  button?.addEventListener("click", () => {
    const { head, faults } = checkDeals(replay.data.entries);
    const seen = commitmentAt(button.dataset.table ?? "");
    const failures = faults.flatMap((fault, index) => (fault ? [`Hand ${index + 1} fails: ${fault}.`] : []));
    const changed = seen && seen.head !== head;
    if (changed) failures.unshift("The record fails: its hash is not the one that this browser was shown at the table.");
    const passed = `${faults.length === 1 ? "The deal is" : `All ${faults.length} deals are`} fair: your browser's shuffle gave the same cards.`;
    part("verdict").replaceChildren(
      ...(failures.length ? failures.map((text) => message("error", text)) : [message("success", passed)]),
      changed ? hash("Shown at the table: ", seen.head) : element("p", {}, witness(seen)),
      hash("The record's hash: ", head),
    );
  });
}

/** @param {import("../table/commitments.js").Commitment | undefined} seen */
function witness(seen) {
  if (!seen) return "This browser has no note of the hash from the table, so it takes the record's on trust.";
  const when = seen.dealt ? `after hand ${seen.dealt} was dealt` : "before the first deal";
  return `The record's hash matches the one that this browser was shown at the table, ${when}.`;
}

/** The "Verify the deals" button, and what it says. */

import { filled, gettext, ngettext } from "../site/words.js";
import { commitmentAt } from "../table/commitments.js";
import { element, part } from "../table/dom.js";
import { checkDeals } from "./fairness.js";

const message = (/** @type {string} */ tone, /** @type {string} */ text) => element("p", { class: `message ${tone}` }, text);
const hash = (/** @type {string} */ label, /** @type {string} */ head) => element("p", { class: "muted" }, ...filled(label, { hash: element("code", {}, head) }));

/** @param {import("./replay.js").Replay} replay */
export function setUpVerifying(replay) {
  const button = document.getElementById("verify");
  button?.addEventListener("click", () => {
    const { head, faults } = checkDeals(replay.data.entries, replay.seats.length);
    const seen = commitmentAt(button.dataset.table ?? "");
    const failures = faults.flatMap((fault, index) => (fault ? [failure(fault, index + 1)] : []));
    const changed = seen && seen.head !== head;
    if (changed) failures.unshift(gettext("The record fails: its hash is not the one that this browser was shown at the table."));
    const passed = ngettext(
      "The deal is fair: your browser's shuffle gave the same cards.",
      "All {count} deals are fair: your browser's shuffle gave the same cards.",
      faults.length,
    );
    part("verdict").replaceChildren(
      ...(failures.length ? failures.map((text) => message("error", text)) : [message("success", passed)]),
      changed ? hash(gettext("Shown at the table: {hash}"), seen.head) : element("p", {}, witness(seen)),
      hash(gettext("The record's hash: {hash}"), head),
    );
  });
}

/** @param {import("../table/commitments.js").Commitment | undefined} seen */
function witness(seen) {
  if (!seen) return gettext("This browser has no note of the hash from the table, so it takes the record's on trust.");
  if (!seen.dealt) return gettext("The record's hash matches the one that this browser was shown at the table, before the first deal.");
  return gettext("The record's hash matches the one that this browser was shown at the table, after hand {hand} was dealt.", { hand: seen.dealt });
}

/** @param {import("./fairness.js").Fault} fault @param {number} hand */
function failure(fault, hand) {
  return {
    undealt: gettext("Hand {hand} fails: it was never dealt.", { hand }),
    key: gettext("Hand {hand} fails: its key is not the one that the server had locked in.", { hand }),
    values: gettext("Hand {hand} fails: it was not shuffled with the values that the players' browsers sent.", { hand }),
    dealt: gettext("Hand {hand} fails: the cards dealt are not those that the shuffle gives.", { hand }),
    played: gettext("Hand {hand} fails: the cards played are not those that were dealt and passed.", { hand }),
  }[fault];
}

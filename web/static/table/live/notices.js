/** Words from the moderators. Each stays until it is dismissed, and play goes on around it. */

import { gettext } from "../../site/words.js";
import { element, isolated, part } from "../dom.js";

/** @param {string} text @param {() => void} [dismissed] @param {...Node} more */
function show(text, dismissed, ...more) {
  const button = element("button", { class: "button small", type: "button" }, gettext("OK"));
  const notice = element(
    "div",
    { class: "notice message warning row", role: "alert" },
    element("p", {}, text, ...more),
    button,
  );
  button.addEventListener("click", () => {
    notice.remove();
    dismissed?.();
  });
  part("alerts").append(notice);
}

// What the moderators wrote while the player was at no table.
for (const notification of part("notifications").children) {
  notification.querySelector("a")?.setAttribute("target", "_blank");
  show("", undefined, ...notification.childNodes);
}

/** @type {Set<number>} */
const shown = new Set();

/**
 * To the whole table. Every sync repeats it, so this tab remembers having seen it.
 * @param {import("../protocol").ChatLine} line
 */
export function showTableNotice({ id, text }) {
  const key = `table.notice.${id}`;
  if (shown.has(id) || sessionStorage.getItem(key)) return;
  shown.add(id);
  show(gettext("Moderator: {text}", { text: isolated(text) }), () => sessionStorage.setItem(key, "read"));
}

/**
 * To this player alone: a warning, a sanction, or what came of a report.
 * @param {string} text
 * @param {string} link to the details; empty for the page of reports and sanctions
 * @param {boolean} [final] a suspension, which makes the earlier ones moot
 */
export function showModeratorMessage(text, link, final) {
  if (final) for (const notice of part("alerts").querySelectorAll(".notice:not(#signed-out)")) notice.remove();
  if (final) reloadOnceLetBack();
  show(`${text} `, undefined, element("a", { href: link || "/standing/", target: "_blank" }, gettext("Details")));
}

const ASK_EVERY = 15_000;

/** A suspended player has no socket, so only asking for the page tells when the suspension is over or undone. */
function reloadOnceLetBack() {
  const ask = async () => {
    const answer = document.hidden ? null : await fetch(location.href, { method: "HEAD" }).catch(() => null);
    if (answer?.ok) location.reload();
  };
  setInterval(ask, ASK_EVERY);
  document.addEventListener("visibilitychange", ask);
}

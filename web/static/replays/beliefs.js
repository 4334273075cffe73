/** Where the engine thought the unseen cards were, from one seat. With all hands open, the truth is marked too. */

import { badges, sorted } from "../table/cards.js";
import { element } from "../table/dom.js";
import { chip } from "./marks.js";

/** @import { Decision } from "../review/verdicts" */
/** @import { Replay } from "./replay.js" */

/** @param {Replay} replay @param {Decision} decision @param {boolean} unfolded */
export function beliefs(replay, decision, unfolded) {
  const unseen = sorted(Object.keys(decision.beliefs), "descending");
  if (decision.ask === "pass" || !unseen.length) return null;
  const { hand, opened } = replay.position.view;
  const others = [1, 2, 3].map((turn) => (decision.seat + turn) % 4);
  const cell = (/** @type {string} */ card, /** @type {number} */ seat) => {
    const [percent, held] = [decision.beliefs[card][seat], replay.open && hand.held[seat].includes(card)];
    const made = element("td", { class: held ? "held" : "" }, `${percent}%`, held && element("span", { class: "visually-hidden" }, ", and held it"));
    made.style.setProperty("--share", `${percent}%`);
    return made;
  };
  const table = (/** @type {string[]} */ cards) => element(
    "table",
    { class: "beliefs" },
    element("thead", {}, element("tr", {}, ...["Card", ...others.map((seat) => replay.names[seat])].map((text) => element("th", { scope: "col" }, text)))),
    element("tbody", {}, ...cards.map((card) => element("tr", {}, element("th", { scope: "row" }, chip(card)), ...others.map((seat) => cell(card, seat))))),
  );
  const prized = unseen.filter((card) => card in badges(opened.rules));
  const rest = unseen.filter((card) => !prized.includes(card));
  const summary = element("summary", {}, `${prized.length ? "The other unseen cards" : "The unseen cards"} (${rest.length})`);
  return element(
    "div",
    {},
    element("h3", {}, "Where the engine placed the cards", replay.open && element("span", {}, " (● the truth)")),
    prized.length > 0 && table(prized),
    rest.length > 0 && element("details", unfolded ? { open: "" } : {}, summary, table(rest)),
  );
}

/** Where the engine thought the unseen cards were, from one seat. With all hands open, the truth is marked too. */

import { gettext } from "../site/words.js";
import { badges, sorted } from "../table/cards.js";
import { element } from "../table/dom.js";
import { chip } from "./marks.js";

/** @import { Decision } from "../review/verdicts" */
/** @import { Replay } from "./replay.js" */

/** @param {Replay} replay @param {Decision} decision @param {boolean} unfolded */
export function beliefs(replay, decision, unfolded) {
  const unseen = sorted(Object.keys(decision.beliefs), "descending");
  if (decision.ask === "pass" || !unseen.length) return null;
  const { hand, shape } = replay.position.view;
  const others = replay.seats.slice(1).map((turn) => (decision.seat + turn) % shape.seats);
  const cell = (/** @type {string} */ card, /** @type {number} */ seat) => {
    const [percent, held] = [decision.beliefs[card][seat], replay.open && hand.held[seat].includes(card)];
    const made = element("td", { class: held ? "held" : "" }, `${percent}%`, held && element("span", { class: "visually-hidden" }, gettext(", and held it")));
    made.style.setProperty("--share", `${percent}%`);
    return made;
  };
  const table = (/** @type {string[]} */ cards) => element(
    "table",
    { class: "beliefs" },
    element("thead", {}, element("tr", {}, ...[gettext("Card"), ...others.map((seat) => replay.names[seat])].map((text) => element("th", { scope: "col" }, text)))),
    element("tbody", {}, ...cards.map((card) => element("tr", {}, element("th", { scope: "row" }, chip(card)), ...others.map((seat) => cell(card, seat))))),
  );
  const prized = unseen.filter((card) => card in badges(shape));
  const rest = unseen.filter((card) => !prized.includes(card));
  const count = rest.length;
  const summary = element("summary", {}, prized.length ? gettext("The other unseen cards ({count})", { count }) : gettext("The unseen cards ({count})", { count }));
  return element(
    "div",
    {},
    element("h3", {}, gettext("Where the engine placed the cards"), replay.open && element("span", {}, " ", gettext("(● the truth)"))),
    prized.length > 0 && table(prized),
    rest.length > 0 && element("details", unfolded ? { open: "" } : {}, summary, table(rest)),
  );
}

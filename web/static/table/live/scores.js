/** The score sheet: a row for each hand, a column for each seat, headed again wherever a seat changes hands. */

import { figure, signed } from "../cards.js";
import { element } from "../dom.js";
import { SEATS } from "../view.js";

/** @import { View } from "../view.js" */
/** @import { Table } from "./table.js" */

/** The viewer's column comes first. @param {Table} table @param {View} view */
export function scoreSheet(table, view) {
  const seats = SEATS.map((side) => (side + (table.seat ?? 0)) % 4);
  const lowest = Math.min(...view.totals);
  const now = table.names(view);
  // A hand goes under the names of those who finished it.
  const lineups = view.lineups.map((lineup) => table.names({ ...view, seats: view.seats.map((seat, n) => ({ ...seat, ...lineup.seats[n] })) }));
  const heading = (/** @type {string[]} */ names) =>
    element(
      "tr",
      { class: "heading" },
      element("th", { scope: "col" }, "Hand"),
      ...seats.map((seat) => element("th", { scope: "col" }, seat === table.seat && names[seat] === now[seat] ? "You" : names[seat])),
    );
  const headingIfNew = (/** @type {string[]} */ names, /** @type {string[] | undefined} */ before) =>
    before && seats.some((seat) => names[seat] !== before[seat]) ? [heading(names)] : [];
  const leavings = (/** @type {number} */ index) =>
    view.departures
      .slice(view.lineups[index - 1]?.departures ?? 0, view.lineups[index].departures)
      .map(({ player }) => element("tr", { class: "leaving" }, element("td", { colspan: "5" }, `${table.nameOf(player)} left, and a bot played on.`)));
  const rows = view.sheet.flatMap(({ hand, scores, moon }, index) => {
    const replay = {
      href: `/replays/${table.id}/?hand=${hand}`,
      target: "_blank",
      "aria-label": `Replay hand ${hand}`,
    };
    const cells = seats.map((seat) =>
      element(
        "td",
        {},
        seat === moon && element("span", { class: "moon-sign", role: "img", "aria-label": "shot the moon" }),
        signed(scores[seat]),
      ),
    );
    const row = element("tr", {}, element("th", { scope: "row" }, element("a", replay, String(hand))), ...cells);
    return [...leavings(index), ...headingIfNew(lineups[index], lineups[index - 1]), row];
  });
  const totals = seats.map((seat) => {
    const ahead = view.winners.length
      ? view.winners.includes(seat)
      : view.sheet.length > 0 && view.totals[seat] === lowest;
    return element("td", {}, element(ahead ? "mark" : "span", {}, figure(view.totals[seat])));
  });
  return element(
    "table",
    { class: "data scores" },
    element("thead", {}, heading(lineups[0] ?? now)),
    element("tbody", {}, ...rows, ...headingIfNew(now, lineups.at(-1))),
    element("tfoot", {}, element("tr", {}, element("th", { scope: "row" }, "Total"), ...totals)),
  );
}

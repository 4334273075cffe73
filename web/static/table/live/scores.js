/** The score sheet: a row for each hand, a column for each seat. */

import { figure, signed } from "../cards.js";
import { element } from "../dom.js";
import { SEATS } from "../view.js";

/** @import { View } from "../view.js" */
/** @import { Table } from "./table.js" */

/** The viewer's column comes first. @param {Table} table @param {View} view */
export function scoreSheet(table, view) {
  const seats = SEATS.map((side) => (side + (table.seat ?? 0)) % 4);
  const [names, lowest] = [table.names(view), Math.min(...view.totals)];
  const heads = seats.map((seat) => element("th", { scope: "col" }, seat === table.seat ? "You" : names[seat]));
  const rows = view.sheet.map(({ hand, scores, moon }) => {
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
    return element("tr", {}, element("th", { scope: "row" }, element("a", replay, String(hand))), ...cells);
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
    element("thead", {}, element("tr", {}, element("th", { scope: "col" }, "Hand"), ...heads)),
    element("tbody", {}, ...rows),
    element("tfoot", {}, element("tr", {}, element("th", { scope: "row" }, "Total"), ...totals)),
  );
}

/** The score sheet: a row for each hand, a column for each seat, headed again wherever a seat changes hands. */

import { gettext } from "../../site/words.js";
import { figure, signed } from "../cards.js";
import { element } from "../dom.js";
import { seatsOf } from "../view.js";

/** @import { View } from "../view.js" */
/** @import { Table } from "./table.js" */

/**
 * Lists are by column.
 * @typedef {{ kind: "heading", names: string[] }
 *   | { kind: "leaving", text: string }
 *   | { kind: "hand", hand: number, scores: { text: string, moon: boolean }[] }} Row
 */

/**
 * What the sheet says. The viewer's column comes first, and the first row is a heading.
 * @param {Pick<Table, "seat" | "names" | "nameOf">} table
 * @param {View} view
 */
export function scoreRows(table, view) {
  const columns = seatsOf(view).map((column) => (column + (table.seat ?? 0)) % view.seats.length);
  const now = table.names(view);
  // A hand goes under the names of those who finished it.
  const lineups = view.lineups.map((lineup) =>
    table.names({ ...view, seats: view.seats.map((seat, number) => ({ ...seat, ...lineup.seats[number] })) }),
  );
  /** @param {string[]} names @returns {Row} */
  const heading = (names) => ({
    kind: "heading",
    names: columns.map((seat) => (seat === table.seat && names[seat] === now[seat] ? gettext("You") : names[seat])),
  });
  /** @param {string[]} names @param {string[] | undefined} before */
  const headingIfNew = (names, before) =>
    before && columns.some((seat) => names[seat] !== before[seat]) ? [heading(names)] : [];
  /** @param {number} index @returns {Row[]} */
  const leavings = (index) =>
    view.departures
      .slice(view.lineups[index - 1]?.departures ?? 0, view.lineups[index].departures)
      .map(({ player }) => ({
        kind: "leaving",
        text: gettext("{name} left, and a bot played on.", { name: table.nameOf(player) }),
      }));
  /** @type {Row[]} */
  const hands = view.sheet.flatMap(({ hand, scores, moon }, index) => [
    ...leavings(index),
    ...headingIfNew(lineups[index], lineups[index - 1]),
    { kind: "hand", hand, scores: columns.map((seat) => ({ text: signed(scores[seat]), moon: seat === moon })) },
  ]);
  const lowest = Math.min(...view.totals);
  return {
    rows: [heading(lineups[0] ?? now), ...hands, ...headingIfNew(now, lineups.at(-1))],
    totals: columns.map((seat) => ({
      text: figure(view.totals[seat]),
      ahead: view.winners.length ? view.winners.includes(seat) : view.sheet.length > 0 && view.totals[seat] === lowest,
    })),
  };
}

/** @param {Table} table @param {View} view */
export function scoreSheet(table, view) {
  const { rows, totals } = scoreRows(table, view);
  const [head, ...body] = rows.map((row) => drawRow(row, table));
  const foot = totals.map(({ text, ahead }) => element("td", {}, element(ahead ? "mark" : "span", {}, text)));
  return element(
    "table",
    { class: "data scores" },
    element("thead", {}, head),
    element("tbody", {}, ...body),
    element("tfoot", {}, element("tr", {}, element("th", { scope: "row" }, gettext("Total")), ...foot)),
  );
}

/** @param {Row} row @param {Table} table */
function drawRow(row, { id, shape }) {
  if (row.kind === "heading") {
    const cells = [gettext("Hand"), ...row.names].map((name) => element("th", { scope: "col" }, name));
    return element("tr", { class: "heading" }, ...cells);
  }
  if (row.kind === "leaving") {
    return element("tr", { class: "leaving" }, element("td", { colspan: String(shape.seats + 1) }, row.text));
  }
  const replay = {
    href: `/replays/${id}/?hand=${row.hand}`,
    target: "_blank",
    "aria-label": gettext("Replay hand {number}", { number: row.hand }),
  };
  const moonSign = { class: "moon-sign", role: "img", "aria-label": gettext("shot the moon") };
  const cells = row.scores.map(({ text, moon }) => element("td", {}, moon && element("span", moonSign), text));
  return element("tr", {}, element("th", { scope: "row" }, element("a", replay, String(row.hand))), ...cells);
}

/** The grid of the passes and every trick. Each card leads to the position in which it was chosen. */

import { gettext } from "../site/words.js";
import { figure } from "../table/cards.js";
import { element, part, setAttribute } from "../table/dom.js";
import { chip, chips, sign } from "./marks.js";

/** @import { Replay } from "./replay.js" */

/** @param {Replay} replay */
export function setUpTricks(replay) {
  const grid = part("tricks");
  let drawn = "";
  grid.addEventListener("click", ({ target }) => {
    const cell = target instanceof Element && target.closest("button");
    if (!cell) return;
    const { played, seat } = cell.dataset;
    const position = replay.find(replay.position.number, played === "pass" ? null : Number(played));
    replay.set({ position, ...(played === "pass" && replay.open && { seat: Number(seat) }) });
  });
  replay.watch(() => {
    const { position, open, seat, review } = replay;
    const key = JSON.stringify([position.number, !review, open || [seat, position.played]]);
    if (key !== drawn) {
      const focused = [...grid.querySelectorAll("button")].indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
      grid.replaceChildren(...draw(replay));
      grid.querySelectorAll("button")[focused]?.focus();
      drawn = key;
    }
    for (const cell of grid.querySelectorAll("button")) {
      const here = position.played === null ? cell.dataset.played === "pass" && cell.dataset.seat === String(seat) : cell.dataset.played === String(position.played);
      setAttribute(cell, "aria-current", here ? "true" : null);
    }
  });
}

/** @param {Replay} replay */
function draw(replay) {
  const { outcome, position, seats } = replay;
  const heading = (/** @type {string} */ text, scope = "col") => element("th", { scope }, text);
  const tricks = [...outcome.tricks, ...(outcome.trick.length ? [{ plays: outcome.trick, taker: null, points: 0 }] : [])];
  // Watching one seat, what has not happened yet is not known.
  const known = (/** @type {number} */ played) => replay.open || played < (position.played ?? 0);
  const rows = tricks.map(({ plays, taker, points }, index) => {
    const over = known((index + 1) * seats.length - 1);
    const cells = seats.map((seat) => {
      const order = plays.findIndex((play) => play.seat === seat);
      if (order < 0) return element("td");
      const played = index * seats.length + order;
      const face = known(played) ? chip(plays[order].card) : blank(gettext("{name}'s card in trick {trick}", { name: replay.nameIn(index + 1, seat), trick: index + 1 }));
      const looks = `${order === 0 && known(played) ? "led" : ""} ${over && seat === taker ? "won" : ""}`;
      return element("td", { class: looks }, cell(replay, played, seat, face));
    });
    return element("tr", {}, heading(String(index + 1), "row"), ...cells, element("td", {}, over && points ? figure(points) : ""));
  });
  const passes = seats.map((seat) => {
    const cards = outcome.passed[seat];
    const received = position.played !== null && outcome.received?.[replay.seat].includes(cards?.[0] ?? "");
    return element("td", {}, cards && cell(replay, null, seat, replay.shows(seat) || received ? chips(cards) : blank(gettext("{name}'s pass", { name: replay.nameIn(0, seat) }))));
  });
  return [
    element("thead", {}, element("tr", {}, heading(gettext("Trick")), ...seats.map((seat) => element("th", { scope: "col" }, ...replay.namesInSeat(seat).map((name) => element("div", {}, name)))), heading(gettext("Pts")))),
    element("tbody", {}, outcome.direction !== "hold" && element("tr", { class: "passes" }, heading(gettext("Pass"), "row"), ...passes, element("td")), ...rows),
  ];
}

/** @param {string} label */
const blank = (label) => element("span", { class: "chip unknown", role: "img", "aria-label": label });

/** @param {Replay} replay @param {number | null} played @param {number} seat @param {HTMLElement} face */
function cell(replay, played, seat, face) {
  const attributes = { type: "button", "data-played": String(played ?? "pass"), "data-seat": String(seat) };
  return element("button", attributes, face, replay.shows(seat) && sign(replay.decisionAt(played, seat)));
}

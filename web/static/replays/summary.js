/** The review of the whole match: the costliest decisions, the chances to win, and each seat's play and luck. */

import { element, part, setAttribute, setChildren, setText } from "../table/dom.js";
import { SEATS } from "../table/view.js";
import { drawGraph } from "./graph.js";
import { chips, sign, tenths } from "./marks.js";

/** @import { MatchReview, SeatSummary } from "../review/verdicts" */
/** @import { Replay } from "./replay.js" */

/** @param {Replay} replay */
export function setUpSummary(replay) {
  let drawn = false;
  replay.watch(() => {
    const { review, data, seat } = replay;
    if (!review) return;
    const names = data.names[data.names.length - 1];
    if (!drawn) {
      drawn = true;
      part("review-status").hidden = true;
      part("review-body").hidden = false;
      drawChances(review, names);
      part("summary").replaceChildren(...summary(review, names));
    }
    const whose = data.own.at(-1)?.[seat] ? "Your" : `${names[seat]}'s`;
    setText(part("costliest-title"), `${whose} costliest decisions`);
    setChildren(part("costliest"), [costliest(review, seat)]);
    const worst = part("costliest").querySelector("a")?.getAttribute("href") ?? null;
    part("worst").hidden = !worst;
    setAttribute(part("worst"), "href", worst);
    setText(part("worst"), `${whose} costliest decision →`);
  });
}

/** Ask for the review, unless the page came with it or it is not allowed yet. @param {Replay} replay */
export async function fetchReview(replay) {
  const { url } = part("review").dataset;
  if (!url) return;
  const response = await fetch(url).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return replay.set({ review: ofHandsShown(answer, replay.hands.length) });
  const again = element("button", { class: "button small", type: "button" }, "Try again");
  again.addEventListener("click", () => fetchReview(replay), { once: true });
  part("review-status").replaceChildren(`${answer?.message ?? "The review could not be fetched."} `, again);
}

/** A hand of a running match may have ended since the page was made. @param {MatchReview} review @param {number} count */
function ofHandsShown(review, count) {
  return { ...review, hands: review.hands.slice(0, count), costliest: review.costliest.map((own) => own.filter(({ hand }) => hand <= count)) };
}

/** @param {MatchReview} review @param {string[]} names */
function drawChances({ win_chances: chances, hands }, names) {
  const lines = SEATS.map((seat) => ({ name: names[seat], tone: seat, values: chances.map((row) => Math.round(100 * row[seat])) }));
  drawGraph(part("chances"), {
    says: `Percent chance to win, at the start and after each hand. ${lines.map(({ name, values }) => `${name}: ${values.join(", ")}.`).join(" ")}`,
    lines,
    labels: chances.map((_, played) => (played ? String(played) : "Start")),
    unit: "%",
    ticks: [0, 25, 50, 75, 100],
    link: (played) => `?hand=${Math.max(1, Math.min(played, hands.length))}`,
  });
}

/** @param {MatchReview} review @param {number} seat */
function costliest(review, seat) {
  const items = review.costliest[seat].map(({ hand, index }) => {
    const decision = review.hands[hand - 1].decisions[index];
    const passing = decision.ask === "pass";
    return element("li", {}, element(
      "a",
      { href: `?hand=${hand}${passing ? "" : `&card=${decision.played}`}&seat=${seat}` },
      sign(decision),
      element("span", {}, element("strong", {}, `Hand ${hand}, ${passing ? "the pass" : `trick ${Math.floor(decision.played / 4) + 1}`}: `),
        chips(decision.cards), " in place of ", chips(decision.best), element("small", {}, decision.reason)),
      element("b", {}, `−${tenths(decision.cost)}`),
    ));
  });
  return items.length ? element("ol", { class: "costliest" }, ...items) : element("p", { class: "muted" }, "No decision cost as much as a point. Well played.");
}

/** @param {MatchReview} review @param {string[]} names */
function summary({ seats, hands }, names) {
  /** @type {[string, (seat: SeatSummary) => string | number][]} */
  const measures = [
    ["Points lost a hand", (seat) => tenths(seat.points_lost_a_hand)],
    ["Agreed with the engine", ({ agreed, decisions }) => (decisions ? `${Math.round((100 * agreed) / decisions)}%` : "–")],
    ["Inaccuracies", (seat) => seat.inaccuracies],
    ["Mistakes", (seat) => seat.mistakes],
    ["Blunders", (seat) => seat.blunders],
    ["Luck of the deal", ({ luck }) => tenths(luck / hands.length).replace(/^(?!0\.0)\d/, "+$&")],
  ];
  const head = element("tr", {}, element("td"), ...names.map((name) => element("th", { scope: "col", class: "number" }, name)));
  const rows = measures.map(([title, measure]) =>
    element("tr", {}, element("th", { scope: "row" }, title), ...seats.map((seat) => element("td", { class: "number" }, String(measure(seat))))),
  );
  return [element("thead", {}, head), element("tbody", {}, ...rows)];
}

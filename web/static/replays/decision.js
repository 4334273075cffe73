/** The panel beside the board: what was chosen here, what the engine made of it, and "Try it from here". */

import { figure, inPoints } from "../table/cards.js";
import { element, part, setText } from "../table/dom.js";
import { SEATS } from "../table/view.js";
import { beliefs } from "./beliefs.js";
import { MARK_NAMES, SIGNS, agrees, chip, chips, tenths } from "./marks.js";
import { isUndecided } from "./positions.js";

/** @import { Decision } from "../review/verdicts" */
/** @import { Replay } from "./replay.js" */

/** @type {Partial<Record<Decision["by"], string>>} */
const NOT_CHOSEN = {
  clock: "A stand-in chose this, so it is not judged.",
  playout: "Nothing could change the score, so the rest was played out.",
};
/** A bar this long fills its row. */
const FULL_BAR = 6;

/** @param {Replay} replay */
export function setUpDecision(replay) {
  const [own, other] = [part("try-own", HTMLButtonElement), part("try-other", HTMLButtonElement)];
  replay.watch(() => {
    const { position, names, seat } = replay;
    const panel = part("decision");
    const unfolded = Boolean(panel.querySelector("details")?.open);
    panel.replaceChildren(...incidents(replay), ...(position.view.hand.ended ? result(replay) : choice(replay, unfolded)).filter((node) => node !== null));

    part("try-hand", HTMLInputElement).value = String(position.number);
    part("try-card", HTMLInputElement).value = String(position.played ?? "");
    const mover = position.next?.seat ?? seat;
    [own.value, other.value] = [String(seat), String(mover)];
    own.disabled = !isUndecided(position) || !position.view.hand.held[seat].length;
    own.title = `Play on as ${names[seat]}, against bots`;
    other.hidden = !isUndecided(position) || mover === seat || !replay.shows(mover);
    setText(other, `Try it as ${names[mover]}`);
  });
}

/** @param {Replay} replay */
function incidents({ data, position }) {
  const here = data.incidents.filter(({ hand, card }) => hand === position.number && card === position.played);
  return here.map(({ text }) => element("p", { class: "message warning small" }, text));
}

/** @param {Replay} replay */
function result(replay) {
  const { position, review } = replay;
  const scores = position.view.sheet.at(-1)?.scores ?? [];
  const seats = review?.hands[position.number - 1]?.seats;
  const row = (/** @type {"th" | "td"} */ tag, /** @type {string} */ first, /** @type {string[]} */ figures) =>
    element("tr", {}, element("th", {}, first), ...figures.map((text) => element(tag, { class: "number" }, text)));
  const rows = SEATS.map((seat) => row("td", replay.namesInSeat(seat).join(" / "), [figure(scores[seat]), ...(seats ? [tenths(seats[seat].points_lost), tenths(seats[seat].luck)] : [])]));
  return [
    element("h2", {}, `Hand ${position.number} is over`),
    element("table", { class: "data small" }, element("thead", {}, row("th", "Player", ["Score", ...(seats ? ["Lost", "Luck"] : [])])), element("tbody", {}, ...rows)),
  ];
}

/** @param {Replay} replay @param {boolean} unfolded */
function choice(replay, unfolded) {
  const { position: { played, next, number }, names, decision } = replay;
  const seat = next?.seat ?? replay.seat;
  const cards = played === null ? replay.outcome.passed[seat] : next && [next.card];
  const where = element("p", { class: "where" }, `Hand ${number} · ${played === null ? "The pass" : `Trick ${Math.floor(played / 4) + 1}`}`);
  if (!cards) return [where, element("h2", {}, "The record ends here")];
  if (!replay.shows(seat)) {
    return [where, element("h2", {}, `${names[seat]} to play`), note(`You see only what ${names[replay.seat]} knew.`)];
  }
  const own = replay.isViewer(replay.sitters[seat]);
  const heading = element("h2", {}, `${own ? "You" : names[seat]} ${played === null ? "passed" : "played"} `, chips(cards));
  if (!decision) return [where, heading];
  return [where, heading, ...verdict(decision), decision.judged ? costs(decision) : null, beliefs(replay, decision, unfolded)];
}

const note = (/** @type {string} */ text) => element("p", { class: "muted small" }, text);

/** @param {Decision} decision */
function verdict(decision) {
  const { mark, cost, best, reason } = decision;
  if (!decision.judged) {
    return [note(decision.by !== "playout" && Object.keys(decision.costs).length === 1 ? "The only legal card." : (NOT_CHOSEN[decision.by] ?? ""))];
  }
  const line = (/** @type {string} */ looks, /** @type {(Node | string)[]} */ ...words) => element("p", { class: `verdict ${looks}` }, ...words);
  const title = (/** @type {string} */ text) => element("strong", {}, text);
  if (agrees(decision)) return [line("sound", title("✓ The engine's choice."))];
  const engine = [" The engine prefers ", chips(best), "."];
  if (decision.for_match) return [line("sound", title("✓ Right for the match."), " It costs points in this hand, but the score calls for it.")];
  if (!mark) return [line("", title(cost < 0.05 ? "As good." : `Close: it costs ${tenths(cost)}.`), ...engine)];
  const price = inPoints(Math.round(cost * 10) / 10);
  return [line(mark, title(`${SIGNS[mark]} ${MARK_NAMES[mark]}: it costs ${price}.`), ...engine, ` ${reason}`)];
}

/** @param {Decision} decision */
function costs({ costs, cards, best, ask }) {
  const rows = Object.entries(costs).map(([card, cost]) => {
    const bar = element("span", { class: "bar" });
    bar.style.setProperty("--share", String(Math.min(1, Math.max(0, cost) / FULL_BAR)));
    const looks = `${cards.includes(card) ? "chosen" : ""} ${best.includes(card) ? "best" : ""}`;
    return element("li", { class: looks }, chip(card), element("span", {}, best.includes(card) ? "best" : tenths(cost)), bar);
  });
  const title = ask === "pass" ? "What passing each card costs" : "What each legal card costs";
  return element("div", {}, element("h3", {}, title), element("ul", { class: "costs", "aria-label": title }, ...rows));
}

/** The panel beside the board: what was chosen here, what the engine made of it, and "Try it from here". */

import { filled, gettext, ngettext } from "../site/words.js";
import { figure } from "../table/cards.js";
import { element, part, setText } from "../table/dom.js";
import { beliefs } from "./beliefs.js";
import { MARK_NAMES, SIGNS, agrees, chip, chips, tenths } from "./marks.js";
import { isUndecided } from "./positions.js";

/** @import { Decision } from "../review/verdicts" */
/** @import { Replay } from "./replay.js" */

/** @type {Partial<Record<Decision["by"], string>>} */
const NOT_CHOSEN = {
  clock: gettext("A stand-in chose this, so it is not judged."),
  playout: gettext("Nothing could change the score, so the rest was played out."),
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
    own.title = gettext("Play on as {name}, against bots", { name: names[seat] });
    other.hidden = !isUndecided(position) || mover === seat || !replay.shows(mover);
    setText(other, gettext("Try it as {name}", { name: names[mover] }));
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
  const rows = replay.seats.map((seat) => row("td", replay.namesInSeat(seat).join(" / "), [figure(scores[seat]), ...(seats ? [tenths(seats[seat].points_lost), tenths(seats[seat].luck)] : [])]));
  return [
    element("h2", {}, gettext("Hand {hand} is over", { hand: position.number })),
    element("table", { class: "data small" }, element("thead", {}, row("th", gettext("Player"), [gettext("Score"), ...(seats ? [gettext("Lost"), gettext("Luck")] : [])])), element("tbody", {}, ...rows)),
  ];
}

/** @param {Replay} replay @param {boolean} unfolded */
function choice(replay, unfolded) {
  const { position: { played, next, number }, names, decision } = replay;
  const seat = next?.seat ?? replay.seat;
  const cards = played === null ? replay.outcome.passed[seat] : next && [next.card];
  const stage = played === null ? gettext("The pass") : gettext("Trick {trick}", { trick: replay.trickAt(played) });
  const where = element("p", { class: "where" }, gettext("Hand {hand}", { hand: number }), " · ", stage);
  if (!cards) return [where, element("h2", {}, gettext("The record ends here"))];
  if (!replay.shows(seat)) {
    const hidden = gettext("You see only what {name} knew.", { name: names[replay.seat] });
    return [where, element("h2", {}, gettext("{name} to play", { name: names[seat] })), note(hidden)];
  }
  const passed = played === null;
  const [own, other] = passed ? [gettext("You passed {cards}"), gettext("{name} passed {cards}")] : [gettext("You played {cards}"), gettext("{name} played {cards}")];
  /** @type {Record<string, Node | string>} */
  const parts = { name: names[seat], cards: chips(cards) };
  const heading = element("h2", {}, ...filled(replay.isViewer(replay.sitters[seat]) ? own : other, parts));
  if (!decision) return [where, heading];
  return [where, heading, ...verdict(decision), decision.judged ? costs(decision) : null, beliefs(replay, decision, unfolded)];
}

const note = (/** @type {string} */ text) => element("p", { class: "muted small" }, text);

/** @param {Decision} decision */
function verdict(decision) {
  const { mark, cost, best, reason } = decision;
  if (!decision.judged) {
    return [note(decision.by !== "playout" && Object.keys(decision.costs).length === 1 ? gettext("The only legal card.") : (NOT_CHOSEN[decision.by] ?? ""))];
  }
  const line = (/** @type {string} */ looks, /** @type {(Node | string)[]} */ ...words) => element("p", { class: `verdict ${looks}` }, ...words);
  const title = (/** @type {string} */ text) => element("strong", {}, text);
  if (agrees(decision)) return [line("sound", title(gettext("✓ The engine's choice.")))];
  const engine = [" ", ...filled(gettext("The engine prefers {cards}."), { cards: chips(best) })];
  if (decision.for_match) return [line("sound", title(gettext("✓ Right for the match.")), " ", gettext("It costs points in this hand, but the score calls for it."))];
  if (!mark) return [line("", title(cost < 0.05 ? gettext("As good.") : gettext("Close: it costs {points}.", { points: tenths(cost) })), ...engine)];
  const points = Math.round(cost * 10) / 10;
  const price = ngettext("{mark}: it costs {points} point.", "{mark}: it costs {points} points.", points, { mark: MARK_NAMES[mark], points: figure(points) });
  return [line(mark, title(`${SIGNS[mark]} ${price}`), ...engine, ` ${reason}`)];
}

/** @param {Decision} decision */
function costs({ costs, cards, best, ask }) {
  const rows = Object.entries(costs).map(([card, cost]) => {
    const bar = element("span", { class: "bar" });
    bar.style.setProperty("--share", String(Math.min(1, Math.max(0, cost) / FULL_BAR)));
    const looks = `${cards.includes(card) ? "chosen" : ""} ${best.includes(card) ? "best" : ""}`;
    return element("li", { class: looks }, chip(card), element("span", {}, best.includes(card) ? gettext("best") : tenths(cost)), bar);
  });
  const title = ask === "pass" ? gettext("What passing each card costs") : gettext("What each legal card costs");
  return element("div", {}, element("h3", {}, title), element("ul", { class: "costs", "aria-label": title }, ...rows));
}

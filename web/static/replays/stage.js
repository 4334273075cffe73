/** The board, the hand tabs and the caption. */

import { Board } from "../table/board.js";
import { inPoints, pretty } from "../table/cards.js";
import { part, setAttribute, setText } from "../table/dom.js";
import { followPreferences } from "../table/preferences.js";
import { SEATS, passTarget } from "../table/view.js";
import { MARK_NAMES, tenths } from "./marks.js";
import { toMove } from "./positions.js";

/** @import { Mark } from "../table/board.js" */
/** @import { Replay } from "./replay.js" */

/** @param {Replay} replay */
export function setUpStage(replay) {
  const board = new Board(part("board"));
  const tabs = part("hands");
  followPreferences(board);
  replay.watch((near) => {
    const { position, seat, names } = replay;
    const { hand } = position.view;
    const scene = {
      bottom: seat, faceUp: replay.open ? SEATS : [seat], names, turn: toMove(position), marks: marks(replay),
      lastTrick: hand.trick.length === 0 && hand.tricks.length > 0,
    };
    // A plate shows whoever plays the seat's card in this trick, even a moment before they take over.
    const seats = position.view.seats.map((one, number) => ({ ...one, level: replay.sitters[number].level }));
    const view = { ...position.view, seats };
    if (near) board.set(scene, view);
    else board.show(view, scene);
    setText(part("caption"), caption(replay));
    tabs.querySelectorAll("a").forEach((tab, index) => {
      const current = index + 1 === position.number;
      if (current && !tab.hasAttribute("aria-current")) tabs.scrollLeft += tab.getBoundingClientRect().x - tabs.getBoundingClientRect().x - tabs.clientWidth / 2;
      setAttribute(tab, "aria-current", current ? "true" : null);
    });
  });
}

/** The cards about to be passed or played stand up, and in the nearest hand each legal card shows its cost. @param {Replay} replay */
function marks(replay) {
  const { position, decision, outcome, seat } = replay;
  /** @type {Record<string, Mark>} */
  const marked = {};
  const add = (/** @type {string} */ card, /** @type {string} */ looks, /** @type {string} */ says, tag = marked[card]?.tag) => {
    marked[card] = { looks: `${marked[card]?.looks ?? ""} ${looks}`.trim(), says: [marked[card]?.says, says].filter(Boolean).join(", "), tag };
  };
  if (position.played === 0) for (const card of outcome.received?.flat() ?? []) add(card, "glow", "received");
  if (decision?.judged) {
    const near = decision.seat === seat;
    for (const card of near ? position.view.hand.held[seat] : []) {
      const cost = decision.costs[card];
      if (cost === undefined) add(card, "dim", "not legal");
      else if (!decision.best.includes(card) && decision.ask === "play") add(card, "", `costs ${tenths(cost)}`, cost < 9.95 ? tenths(cost) : cost.toFixed());
    }
    for (const card of decision.best) add(card, "good", "the engine's choice", near ? "✓" : undefined);
    for (const card of decision.mark ? decision.cards : []) if (!decision.best.includes(card)) add(card, "bad", decision.mark ?? "");
  }
  if (position.played === null) for (const card of outcome.passed.flatMap((cards) => cards ?? [])) add(card, "raised", "passed");
  if (position.next) add(position.next.card, "raised", "played next");
  return marked;
}

/** @param {Replay} replay */
function caption(replay) {
  const { position: { played, next, view }, names, decision, seat, open } = replay;
  const { hand } = view;
  const verdict = decision?.mark ? ` ${MARK_NAMES[decision.mark]}.` : "";
  if (played === null) return `${names[seat]} passes ${hand.direction}, to ${names[passTarget(hand, seat)]}.${verdict}`;
  const moon = view.sheet.at(-1)?.moon ?? null;
  if (hand.ended && moon !== null) return `${replay.data.shooters[hand.number]} shoots the moon!`;
  const last = hand.trick.length ? undefined : hand.tricks.at(-1);
  const taker = last && replay.nameIn(hand.tricks.length, last.taker);
  const taken = last ? `${taker} takes ${last.counted.length ? inPoints(last.points) : "the trick"}` : "";
  if (!next) return hand.ended ? `${taken}. The hand is over.` : "The record ends here.";
  const card = open || next.seat === seat ? `the ${pretty(next.card)}` : "next";
  if (taker === names[next.seat]) return `${taken}, and will lead ${card}.${verdict}`;
  return `${last ? `${taken}. ` : ""}${names[next.seat]} will ${hand.trick.length ? "play" : "lead"} ${card}.${verdict}`;
}

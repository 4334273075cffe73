/** An honest match as a replay is given it, in which every seat passes its first cards and plays them in order. */

import { createHash } from "node:crypto";

import { shuffledDeal } from "../../../web/static/replays/fairness.js";

const SEATS = [0, 1, 2, 3];
const OFFSETS = { left: 1, right: 3, across: 2, hold: 0 };
const targets = (offset) => SEATS.map((seat) => (seat + offset) % 4);

export const SHAPE = {
  seats: 4,
  hand_size: 13,
  pass_size: 3,
  pass_targets: Object.fromEntries(Object.entries(OFFSETS).map(([direction, offset]) => [direction, targets(offset)])),
  points: {},
};

export function playedMatch(directions) {
  const links = ["ab".repeat(32)];
  for (const _ of directions) links.unshift(createHash("sha256").update(links[0], "hex").digest("hex"));
  const events = [
    { kind: "table_opened", head: links[0], totals: [0, 0, 0, 0] },
    { kind: "seat_taken", seat: 0, player: 1 },
    { kind: "match_started" },
    ...directions.flatMap((direction, index) => [...playedHand(index + 1, direction, links[index + 1])]),
  ];
  return events.map((event, index) => ({ seq: index + 1, event }));
}

function* playedHand(hand, direction, link) {
  const values = ["c0ffee", "", "", ""];
  const cards = shuffledDeal(link, values, 4);
  yield { kind: "seat_readied", seat: 0, value: values[0] };
  yield { kind: "hand_dealt", hand, direction, values, cards: structuredClone(cards) };
  const received = targets(4 - OFFSETS[direction]).map((from) => cards[from].slice(0, 3));
  if (direction !== "hold") {
    for (const seat of SEATS) yield { kind: "cards_passed", hand, seat, cards: cards[seat].slice(0, 3) };
    yield { kind: "passes_exchanged", hand, received };
  }
  const held = SEATS.map((seat) => [...received[seat], ...cards[seat].slice(3)]);
  for (const trick of held[0].keys()) {
    for (const seat of SEATS) yield { kind: "card_played", hand, seat, card: held[seat][trick], by: "person" };
    yield { kind: "trick_taken", seat: 0, points: 0, counted: [] };
  }
  yield { kind: "hand_ended", hand, link, scores: [0, 0, 0, 0], totals: [0, 0, 0, 0], moon: null };
}

import assert from "node:assert/strict";
import { test } from "node:test";

import { checkDeals, shuffledDeal } from "../../../web/static/replays/fairness.js";
import { playedMatch } from "./matches.js";

const CYCLE = ["left", "right", "across", "hold"];

test("the shuffle gives the cards that hearts/shuffle.py does", () => {
  const dealt = shuffledDeal("ab".repeat(32), ["c0ffee", "", "1", ""], 4).map((cards) => cards.toSorted().join(" "));
  assert.deepEqual(dealt, [
    "2C 2H 4D 5H 6D 6H 6S 8D 9D 9S AH QS TC",
    "2S 4C 4H 5S 7D 8C 9C AS JC JH JS KC TH",
    "3D 3H 5C 6C 7S 9H AC AD JD KH KS QC QD",
    "2D 3C 3S 4S 5D 7C 7H 8H 8S KD QH TD TS",
  ]);
});

test("an honest match has no fault, whichever way its cards are passed", () => {
  const entries = playedMatch(CYCLE);
  assert.deepEqual(checkDeals(entries, 4), { head: entries[0].event.head, faults: [null, null, null, null] });
});

const TAMPERINGS = [
  ["a swapped card", ({ hand_dealt: [, { cards }] }) => ([cards[0][0], cards[1][0]] = [cards[1][0], cards[0][0]]), [null, "dealt", null]],
  ["another head", ({ table_opened: [opened] }) => (opened.head = "0".repeat(64)), ["key", null, null]],
  ["a link held back", ({ hand_ended: ends }) => (ends[2].link = ""), [null, null, "key"]],
  ["a browser's value left out", ({ seat_readied: [first] }) => (first.value = "c0ffef"), ["values", null, null]],
  ["a card played twice", ({ card_played: cards }) => (cards[60].card = cards[61].card), [null, "played", null]],
  ["a pass sent the other way", ({ hand_dealt: [first] }) => (first.direction = "right"), ["played", null, null]],
  ["a hand with no deal", ({ hand_dealt: [first] }) => (first.kind = "paused"), ["undealt", null, null]],
];

for (const [name, tamper, faults] of TAMPERINGS) {
  test(`${name} fails that hand alone`, () => {
    const [entries, byKind] = [playedMatch(CYCLE.slice(0, 3)), {}];
    for (const { event } of entries) (byKind[event.kind] ??= []).push(event);
    tamper(byKind);
    assert.deepEqual(checkDeals(entries, 4).faults, faults);
  });
}

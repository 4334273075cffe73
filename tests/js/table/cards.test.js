import assert from "node:assert/strict";
import { test } from "node:test";

import { badges, pretty, signed, sorted, spoken } from "../../../web/static/table/cards.js";
import { shapeOf } from "../tables.js";

test("every card has a name of its own", () => {
  const { deck } = shapeOf(4);
  assert.equal(new Set(deck.map(spoken).filter(Boolean)).size, deck.length);
  assert.deepEqual([spoken("TD"), pretty("TD")], ["ten of diamonds", "10♦"]);
});

test("a hand is sorted in three ways", () => {
  const inOrder = (order) => sorted(["2H", "AC", "QS", "2C", "TD"], order).join(" ");
  assert.equal(inOrder("suits"), "2C AC TD QS 2H");
  assert.equal(inOrder("descending"), "AC 2C TD QS 2H");
  assert.equal(inOrder("ranks"), "2C 2H TD QS AC");
});

test("a badge shows what the shape says, on any card that is worth more than a heart, or less", () => {
  assert.deepEqual(badges({ points: { "2H": 1, KS: 10, "7C": -5 } }), { KS: 10, "7C": -5 });
});

test("a score has a true minus sign", () => {
  assert.deepEqual([4, 0, -10].map(signed), ["+4", "0", "−10"]);
});

import assert from "node:assert/strict";
import { test } from "node:test";

const CATALOGUE = {
  "queen of spades": "Pik-Dame",
  "{name} plays the {card}.": "Die {card} kommt von {name}.",
  "{count} hand": ["{count} ruka", "{count} ruce", "{count} rukou"],
};
// As on a page, Django's catalogue is there before the modules load.
globalThis.django = {
  gettext: (english) => CATALOGUE[english] ?? english,
  ngettext: (one, many, count) => CATALOGUE[one][count === 1 ? 0 : count < 5 ? 1 : 2],
};
const { filled, gettext, ngettext } = await import("../../web/static/site/words.js");
const { narrate } = await import("../../web/static/table/narration.js");

test("a translation may turn a sentence round, and has its own names for cards", () => {
  assert.equal(narrate({ kind: "card_played", seat: 0, card: "QS" }, ["Ada"], null), "Die Pik-Dame kommt von Ada.");
});

test("the language chooses the plural form", () => {
  const hands = [1, 3, 7].map((count) => ngettext("{count} hand", "{count} hands", count));
  assert.deepEqual(hands, ["1 ruka", "3 ruce", "7 rukou"]);
});

test("what a person typed is never taken for a placeholder", () => {
  assert.equal(gettext("{name} says: {text}", { name: "{text}", text: "$& {name}" }), "{text} says: $& {name}");
});

test("a parameter may be an element, and one that is missing stays in sight", () => {
  const link = {};
  const parts = filled("See {link} or {other}.", { link });
  assert.equal(parts[1], link);
  assert.deepEqual(parts.with(1, ""), ["See ", "", " or ", "{other}", "."]);
});

/** Repeats the server's shuffle (hearts/shuffle.py) from a table's events, trusting none of them. */

import { sha256 } from "./sha256.js";

/** @import { Entry, HandDealt } from "../table/protocol" */

const DECK = [..."CDHS"].flatMap((suit) => [..."23456789TJQKA"].map((rank) => rank + suit));

const hex = (/** @type {Uint8Array} */ bytes) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
const unhex = (/** @type {string} */ text) => Uint8Array.from(text.match(/../g) ?? [], (pair) => parseInt(pair, 16));
const same = (/** @type {string[]} */ some, /** @type {string[]} */ others) => some.toSorted().join() === others.toSorted().join();

/** @param {string} seed @returns {Generator<number, never>} */
function* randomBytes(seed) {
  for (let block = 0; ; block++) yield* sha256(new TextEncoder().encode(`${seed}:${block}`));
}

/** @param {string} link @param {string[]} values */
export function shuffledDeal(link, values) {
  const [stream, deck] = [randomBytes([link, ...values].join(":")), [...DECK]];
  for (let top = 51; top > 0; top--) {
    let byte;
    do byte = stream.next().value;
    while (byte >= 256 - (256 % (top + 1)));
    const other = byte % (top + 1);
    [deck[top], deck[other]] = [deck[other], deck[top]];
  }
  return [0, 1, 2, 3].map((seat) => deck.slice(13 * seat, 13 * seat + 13));
}

/**
 * The head of the hash chain, and for each finished hand what is wrong with it, or null.
 * @param {Entry[]} entries
 */
export function checkDeals(entries) {
  /** @type {(string | null)[]} */
  const faults = [];
  let [head, previous, given] = ["", "", ["", "", "", ""]];
  /** @type {{ deal: HandDealt, given: string[], passed: string[][], played: string[][] } | null} */
  let hand = null;
  for (const { event } of entries) {
    switch (event.kind) {
      case "table_opened": head = previous = event.head; break;
      case "seat_readied": given = given.with(event.seat, event.value); break;
      case "seat_taken": case "bot_seated": case "seat_cleared": case "seat_left": given = given.with(event.seat, ""); break;
      case "hand_dealt": hand = { deal: event, given, passed: [[], [], [], []], played: [[], [], [], []] }; break;
      case "cards_passed": hand?.passed[event.seat].push(...event.cards); break;
      case "card_played": hand?.played[event.seat].push(event.card); break;
      case "hand_ended":
        faults.push(hand ? faultIn(hand, event.link, previous) : "it was never dealt");
        [hand, previous] = [null, event.link];
    }
  }
  return { head, faults };
}

/** @param {{ deal: HandDealt, given: string[], passed: string[][], played: string[][] }} hand @param {string} link @param {string} previous */
function faultIn({ deal, given, passed, played }, link, previous) {
  if (!/^[0-9a-f]{64}$/.test(link) || hex(sha256(unhex(link))) !== previous) return "its key is not the one that the server had locked in";
  if (deal.values.join(":") !== given.join(":")) return "it was not shuffled with the values that the players' browsers sent";
  const dealt = shuffledDeal(link, deal.values);
  if (!dealt.every((cards, seat) => same(cards, deal.cards[seat] ?? []))) return "the cards dealt are not those that the shuffle gives";
  const from = { hold: 0, left: 3, across: 2, right: 1 }[deal.direction];
  const kept = dealt.every((cards, seat) => same([...cards, ...passed[(seat + from) % 4]], [...played[seat], ...passed[seat]]));
  return kept ? null : "the cards played are not those that were dealt and passed";
}

/** Naming and ordering cards. A card is its rank and suit letter, such as "QS". */

/** @typedef {"suits" | "descending" | "ranks"} Order */

const RANKS = "23456789TJQKA";
const RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace".split(" ");
/** In the order of a sorted hand, where the colours alternate. */
const SUITS = "CDSH";
const SUIT_NAMES = ["clubs", "diamonds", "spades", "hearts"];

/** "queen of spades" @param {string} card */
export const spoken = (card) => `${RANK_NAMES[RANKS.indexOf(card[0])]} of ${SUIT_NAMES[SUITS.indexOf(card[1])]}`;

/** "10♦" @param {string} card */
export const pretty = (card) => card[0].replace("T", "10") + "♣♦♠♥"[SUITS.indexOf(card[1])];

/** A number with a true minus sign. @param {number} points */
export const figure = (points) => String(points).replace("-", "−");

/** "+4", "−10", "0" @param {number} points */
export const signed = (points) => (points > 0 ? `+${points}` : figure(points));

/** "1 point", "−10 points" @param {number} points */
export const inPoints = (points) => `${figure(points)} ${Math.abs(points) === 1 ? "point" : "points"}`;

/**
 * @param {readonly string[]} cards
 * @param {Order} [order]
 */
export function sorted(cards, order = "suits") {
  const weight = (/** @type {string} */ card) => {
    const [rank, suit] = [RANKS.indexOf(card[0]), SUITS.indexOf(card[1])];
    return order === "ranks" ? rank * 4 + suit : suit * 13 + (order === "descending" ? -rank : rank);
  };
  return cards.toSorted((a, b) => weight(a) - weight(b));
}

/**
 * The cards that carry a badge at a table, with the number on it. Scores come from the server alone.
 * @param {import("./protocol").Rules} rules
 * @returns {Record<string, number>}
 */
export function badges(rules) {
  return {
    QS: 13,
    ...(rules.penalties === "black_maria" && { KS: 10, AS: 7 }),
    ...(rules.bonus_card && { [rules.bonus_card]: -10 }),
  };
}

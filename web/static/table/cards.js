/** Naming and ordering cards. A card is its rank and suit letter, such as "QS". */

import { gettext } from "../site/words.js";

/** @typedef {"suits" | "descending" | "ranks"} Order */

const RANKS = "23456789TJQKA";
/** In the order of a sorted hand, where the colours alternate. */
const SUITS = "CDSH";

/**
 * Each is a phrase of its own, since languages join a rank to a suit in different ways.
 * @type {Record<string, string>}
 */
const NAMES = {
  "2C": gettext("two of clubs"),
  "3C": gettext("three of clubs"),
  "4C": gettext("four of clubs"),
  "5C": gettext("five of clubs"),
  "6C": gettext("six of clubs"),
  "7C": gettext("seven of clubs"),
  "8C": gettext("eight of clubs"),
  "9C": gettext("nine of clubs"),
  TC: gettext("ten of clubs"),
  JC: gettext("jack of clubs"),
  QC: gettext("queen of clubs"),
  KC: gettext("king of clubs"),
  AC: gettext("ace of clubs"),
  "2D": gettext("two of diamonds"),
  "3D": gettext("three of diamonds"),
  "4D": gettext("four of diamonds"),
  "5D": gettext("five of diamonds"),
  "6D": gettext("six of diamonds"),
  "7D": gettext("seven of diamonds"),
  "8D": gettext("eight of diamonds"),
  "9D": gettext("nine of diamonds"),
  TD: gettext("ten of diamonds"),
  JD: gettext("jack of diamonds"),
  QD: gettext("queen of diamonds"),
  KD: gettext("king of diamonds"),
  AD: gettext("ace of diamonds"),
  "2S": gettext("two of spades"),
  "3S": gettext("three of spades"),
  "4S": gettext("four of spades"),
  "5S": gettext("five of spades"),
  "6S": gettext("six of spades"),
  "7S": gettext("seven of spades"),
  "8S": gettext("eight of spades"),
  "9S": gettext("nine of spades"),
  TS: gettext("ten of spades"),
  JS: gettext("jack of spades"),
  QS: gettext("queen of spades"),
  KS: gettext("king of spades"),
  AS: gettext("ace of spades"),
  "2H": gettext("two of hearts"),
  "3H": gettext("three of hearts"),
  "4H": gettext("four of hearts"),
  "5H": gettext("five of hearts"),
  "6H": gettext("six of hearts"),
  "7H": gettext("seven of hearts"),
  "8H": gettext("eight of hearts"),
  "9H": gettext("nine of hearts"),
  TH: gettext("ten of hearts"),
  JH: gettext("jack of hearts"),
  QH: gettext("queen of hearts"),
  KH: gettext("king of hearts"),
  AH: gettext("ace of hearts"),
};

/** "queen of spades" @param {string} card */
export const spoken = (card) => NAMES[card];

/** "10♦" @param {string} card */
export const pretty = (card) => card[0].replace("T", "10") + "♣♦♠♥"[SUITS.indexOf(card[1])];

/** A number with a true minus sign. @param {number} points */
export const figure = (points) => String(points).replace("-", "−");

/** "+4", "−10", "0" @param {number} points */
export const signed = (points) => (points > 0 ? `+${points}` : figure(points));

/**
 * @param {readonly string[]} cards
 * @param {Order} [order]
 */
export function sorted(cards, order = "suits") {
  const weight = (/** @type {string} */ card) => {
    const [rank, suit] = [RANKS.indexOf(card[0]), SUITS.indexOf(card[1])];
    return order === "ranks"
      ? rank * SUITS.length + suit
      : suit * RANKS.length + (order === "descending" ? -rank : rank);
  };
  return cards.toSorted((a, b) => weight(a) - weight(b));
}

/**
 * The cards that carry a badge at a table, with the number on it: all that score anything but a single point.
 * @param {import("./view.js").Shape} shape
 */
export const badges = ({ points }) => Object.fromEntries(Object.entries(points).filter(([, worth]) => worth !== 1));

/** What a player may look back at: the last trick, the pass, and the scores so far. */

import { badges, sorted, spoken } from "../cards.js";
import { cardLabel, cardPicture } from "../deck.js";
import { element, part, setAttribute, setChildren, setText } from "../dom.js";
import { sideOf } from "../layout.js";
import { SEATS, passTarget } from "../view.js";
import { scoreSheet } from "./scores.js";

/** @import { Hand, Trick, View } from "../view.js" */
/** @import { Moves } from "./moves.js" */
/** @import { Table } from "./table.js" */

export class Recall {
  #lastTrick = part("last-trick");
  /** @type {Trick | undefined} */
  #pictured;

  /** @param {Table} table @param {Moves} moves */
  constructor(table, moves) {
    this.table = table;
    this.moves = moves;
    this.#lastTrick.addEventListener("click", () => moves.toggleLookingBack());
  }

  /** @param {View} view */
  draw(view) {
    const { seat } = this.table;
    const hand = view.status === "playing" && !view.hand?.ended ? view.hand : null;
    this.#drawLastTrick(view, hand?.tricks.at(-1));
    part("passes-button").hidden = seat === null || !hand?.passed[seat];
    if (part("passes", HTMLDialogElement).open && hand && seat !== null) this.#drawPasses(view, hand, seat);
    if (part("scores", HTMLDialogElement).open) setChildren(part("scores-body"), [scoreSheet(this.table, view)]);
  }

  /**
   * It stays in the corner, for whoever blinked or plays with animation off.
   * @param {View} view
   * @param {Trick | undefined} trick
   */
  #drawLastTrick(view, trick) {
    this.#lastTrick.hidden = !trick;
    setAttribute(this.#lastTrick, "aria-pressed", String(this.moves.lookingBack));
    if (!trick || trick === this.#pictured) return;
    this.#pictured = trick;
    const names = this.table.names(view);
    const plays = trick.plays.map(({ seat, card }) => `${names[seat]} ${spoken(card)}`).join(", ");
    setText(part("last-spoken"), `, taken by ${names[trick.taker]}: ${plays}`);
    part("last-cards").replaceChildren(
      ...trick.plays.map(({ seat, card }) => {
        const side = String(sideOf(seat, this.table.board.scene.bottom, view.seats.length));
        return element("span", { "data-side": side, class: seat === trick.taker ? "taker" : "" }, ...cardLabel(card));
      }),
    );
  }

  /** @param {View} view @param {Hand} hand @param {number} seat */
  #drawPasses(view, hand, seat) {
    const [names, worth] = [this.table.names(view), badges(view.opened.rules)];
    const pictures = (/** @type {string[] | null | undefined} */ cards) =>
      sorted(cards ?? []).map((card) => cardPicture(card, worth[card]));
    const giver = names[SEATS.findIndex((other) => passTarget(hand, other) === seat)];
    setText(part("passed-title"), `You passed to ${names[passTarget(hand, seat)]}`);
    setText(
      part("received-title"),
      hand.received ? `You received from ${giver}` : `The cards from ${giver} come when all have passed`,
    );
    setChildren(part("passed-cards"), pictures(hand.passed[seat]));
    setChildren(part("received-cards"), pictures(hand.received?.[seat]));
  }
}

/** The line above the hand that says what is going on, its one button, and the tab's title. */

import { inPoints, spoken } from "../cards.js";
import { part, setAttribute, setText } from "../dom.js";
import { listed } from "../narration.js";
import { passTarget } from "../view.js";

/** @import { View } from "../view.js" */
/** @import { Moves } from "./moves.js" */
/** @import { Table } from "./table.js" */
/**
 * @typedef {{ text: string, label?: string, run?: () => unknown, urgent?: boolean }} Advice a label with no `run` is greyed
 */

const ARROWS = { left: "←", right: "→", across: "↑", hold: "" };
const JOINING = {
  certain: "You join at the next deal",
  possible: "You join at the next deal or the rematch",
  none: "This is the last hand. You join for the rematch",
};

export class PromptLine {
  #line = part("prompt");
  #text = part("prompt-text");
  action = part("action");
  #title = document.title;
  #skipTimer = 0;
  /** @type {Advice} */
  #advice = { text: "" };

  /** @param {Table} table @param {Moves} moves */
  constructor(table, moves) {
    this.table = table;
    this.moves = moves;
    this.action.addEventListener("click", () => this.#advice.run?.());
  }

  /** @param {View} view */
  draw(view) {
    const { text, label, run, urgent = false } = (this.#advice = this.#advise(view));
    setText(this.#text, text);
    setText(this.action, label ?? "");
    setAttribute(this.action, "aria-disabled", String(!run));
    this.action.hidden = !label;
    this.#line.classList.toggle("urgent", urgent);
    // The title follows the server, not the animation: it is for someone who is looking at another tab.
    const call = { play: "Your turn", pass: "Your pass", ready: "Next hand" };
    const title = this.table.prompt.ask ? `● ${call[this.table.prompt.ask]} · ${this.#title}` : this.#title;
    if (document.title !== title) document.title = title;
  }

  /** @param {View} view @returns {Advice} */
  #advise(view) {
    const { table, moves } = this;
    const { seat, ask, prompt } = table;
    const [hand, names] = [view.hand, table.names(view)];
    if (view.status !== "playing") return { text: "" };
    if (seat !== null && table.latest?.seats[seat].away) {
      return {
        text: prompt.stopped ? "You are away, so the table waits" : "A bot is playing for you",
        label: "I’m back",
        run: () => table.send({ kind: "return" }),
        urgent: true,
      };
    }
    const last = hand?.tricks.at(-1);
    if (moves.lookingBack && last) {
      const text = `${last.taker === seat ? "You" : names[last.taker]} took it${last.counted.length ? `: ${inPoints(last.points)}` : ""}`;
      return { text, label: "Back to play", run: () => moves.cancel(), urgent: ask !== null };
    }
    if (seat === null) return this.#adviseSpectator(view);
    if (!hand) return { text: "Shuffling…" };
    if (hand.ended || view.paused) return { text: "" };
    if (ask === "pass") {
      const more = 3 - moves.picked.length;
      return {
        text: more ? `Pick ${more} ${more < 3 ? "more" : "cards"}` : `For ${names[passTarget(hand, seat)]}`,
        label: `Pass ${hand.direction} ${ARROWS[hand.direction]}`,
        run: more ? undefined : () => moves.pass(),
        urgent: true,
      };
    }
    if (ask === "play") {
      const [hinted] = moves.hinted;
      const text = moves.lifted
        ? "Tap again to play it"
        : hinted
          ? `Try the ${spoken(hinted)}`
          : hand.trick.length
            ? "Your turn"
            : "Your lead";
      return { text, urgent: true, ...(prompt.can_claim && { label: "I take the rest", run: () => moves.claim() }) };
    }
    if (moves.chosenAhead)
      return { text: `The ${spoken(moves.chosenAhead)} is next`, label: "Cancel", run: () => moves.cancel() };
    if (moves.lifted) return { text: "Tap again to play it on your turn" };
    const people = table.turn.filter((other) => other !== seat && view.seats[other].player !== null);
    if (!table.settled || !people.length) return { text: "" };
    return { text: `Waiting for ${listed(people.map((other) => names[other]))}`, ...this.#offerToSkip() };
  }

  /** With no clock, a friend who has gone would hold up the table for good. */
  #offerToSkip() {
    const { table } = this;
    const { skip_from, hand, played } = table.prompt;
    clearTimeout(this.#skipTimer);
    if (!skip_from) return {};
    const seconds = table.secondsUntil(skip_from);
    if (!seconds) return { label: "Let a bot play", run: () => table.send({ kind: "skip", hand, played }) };
    this.#skipTimer = setTimeout(table.listeners.changed, seconds * 1000);
    return {};
  }

  /** @param {View} view @returns {Advice} */
  #adviseSpectator(view) {
    const { table } = this;
    if (view.seats.some(({ newcomer }) => newcomer !== null && newcomer === table.viewer.player)) {
      return { text: JOINING[table.prompt.next_deal ?? "certain"], label: "Cancel", run: () => table.send({ kind: "leave" }) };
    }
    return {
      text: "You are watching",
      ...(table.viewer.may_sit && { label: "Take a seat", run: () => table.send({ kind: "sit" }) }),
    };
  }
}

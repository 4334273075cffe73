/**
 * The deadline, as a bar that shrinks on each plate that is waited for, and in seconds wherever the page asks for
 * it.
 */

import { filled } from "../../site/words.js";
import { setText } from "../dom.js";

/** @import { Table } from "./table.js" */

const HURRY = 5;

export class Clocks {
  /** @type {Map<number, Animation>} by seat */
  #bars = new Map();
  /** @type {number | null | undefined} */
  #deadline = null;
  #counters = [...document.querySelectorAll("[data-countdown]")];
  #lastSecond = 0;

  /** @param {Table} table @param {() => void} hurry called each second while the viewer's own time is nearly up */
  constructor(table, hurry) {
    this.table = table;
    this.hurry = hurry;
    setInterval(() => this.#count(), 250);
  }

  draw() {
    const { board, prompt, secondsLeft, settled, turn, connection } = this.table;
    const timed = secondsLeft !== null && settled && connection.live ? turn : [];
    for (const [seat, bar] of this.#bars) {
      if (timed.includes(seat) && prompt.deadline === this.#deadline) continue;
      bar.cancel();
      this.#bars.delete(seat);
    }
    this.#deadline = prompt.deadline;
    const seconds = secondsLeft ?? 0;
    const timing = { duration: seconds * 1000, easing: board.tempo ? "linear" : `steps(${Math.ceil(seconds) || 1})` };
    for (const seat of timed.filter((seat) => !this.#bars.has(seat))) {
      this.#bars.set(seat, board.plates[seat].clock.animate({ transform: ["scaleX(1)", "scaleX(0)"] }, timing));
    }
    this.#count();
  }

  #count() {
    const { secondsLeft, ask, connection } = this.table;
    const second = connection.live ? Math.ceil(secondsLeft ?? 0) : 0;
    for (const counter of this.#counters) {
      const sentence = counter.getAttribute("data-countdown") ?? "";
      setText(counter, second ? filled(sentence, { seconds: second }).join("") : "");
      counter.classList.toggle("hurry", second <= HURRY);
    }
    if (second && second <= HURRY && second !== this.#lastSecond && (ask === "play" || ask === "pass")) this.hurry();
    this.#lastSecond = second;
  }
}

/** The panel between hands and at the end: the scores, the moon, the result, and what to do next. */

import { inPoints, signed } from "../cards.js";
import { part, setAttribute, setChildren, setText } from "../dom.js";
import { listed, narrate } from "../narration.js";
import { scoreSheet } from "./scores.js";

/** @import { Level, View } from "../view.js" */
/** @import { Table } from "./table.js" */

/** @type {Level[]} */
export const LEVELS = ["beginner", "casual", "strong", "master"];
const PLACES = ["first", "second", "third", "fourth"];
const CLOSINGS = {
  deserted: "Everyone had left, so it closed.",
  expired: "Its time ran out at midnight UTC.",
  moderator: "A moderator closed it.",
  record_ends: "The record ends here.",
};

/** These are played for the points, to compare with another try, and beating the bots is beside the point. */
const isExercise = (/** @type {View} */ view) => ["daily", "practice"].includes(view.opened.table_kind);
const isShared = (/** @type {View} */ view) => ["private", "public", "ranked"].includes(view.opened.table_kind);

export class Sheet {
  #panel = part("sheet");
  #next = part("next-hand");
  #stepUp = part("step-up", HTMLButtonElement);

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.#next.addEventListener("click", () => this.#mayGoOn && table.ready());
    // The buttons and the rating may arrive after the sheet, and take their room from the scores.
    new ResizeObserver(([{ target }]) => (target.scrollTop = target.scrollHeight)).observe(part("sheet-scores"));
  }

  /** Someone who is away is not asked, but saying "next hand" brings them back. */
  get #mayGoOn() {
    const { ask, seat, latest } = this.table;
    return ask === "ready" || (seat !== null && Boolean(latest?.seats[seat].away));
  }

  /** @param {View} view */
  draw(view) {
    const { table } = this;
    const over = view.status === "finished" || view.status === "closed";
    const appearing = this.#panel.hidden || over === part("afterwards").hidden;
    this.#panel.hidden = !over && !view.hand?.ended;
    if (this.#panel.hidden) return;
    const moon = view.hand?.ended && view.sheet.at(-1)?.moon !== null;
    const won = !view.voided && !isExercise(view) && table.seat !== null && view.winners.includes(table.seat);
    const [title, detail] = over ? this.#result(view) : this.#betweenHands(view);
    setAttribute(this.#panel, "data-mood", won ? "won" : moon ? "moon" : null);
    setText(part("sheet-title"), title);
    setText(part("sheet-detail"), detail);
    setText(part("rating"), over ? this.#rating(view) : "");
    const scores = part("sheet-scores");
    setChildren(scores, [scoreSheet(table, view)]);
    scores.hidden = !view.sheet.length;
    part("between").hidden = over;
    part("afterwards").hidden = !over;
    if (over) this.#offer(view, won);
    else this.#wait(view);
    if (!appearing) return;
    scores.scrollTop = scores.scrollHeight;
    if (!document.activeElement?.closest("dialog"))
      (over || this.#next.hidden ? part("sheet-title") : this.#next).focus();
  }

  /** @param {View} view */
  #betweenHands(view) {
    const { rules } = view.opened;
    const goal = rules.hands
      ? `The lowest total after ${rules.hands} hands wins.`
      : Math.max(...view.totals) >= rules.target
        ? "The lowest total is tied, so another hand is played."
        : `Lowest wins when anyone reaches ${rules.target}.`;
    return [this.#moon(view) || `Hand ${view.sheet.length}${rules.hands ? ` of ${rules.hands}` : ""}`, goal];
  }

  /** @param {View} view */
  #moon(view) {
    const moon = view.sheet.at(-1)?.moon ?? null;
    return moon === null ? "" : `${moon === this.table.seat ? "You" : this.table.names(view)[moon]} shot the moon!`;
  }

  /** @param {View} view */
  #result(view) {
    const { seat } = this.table;
    if (view.voided) return ["This match is void", "A moderator has struck it from the record."];
    if (view.closed === "record_ends" && view.sheet.length) return [this.#moon(view) || "The hand is over", ""];
    if (view.closed === "deserted" && !isShared(view)) return ["This game is over", "It was left unfinished."];
    if (view.closed) return ["This table is closed", CLOSINGS[view.closed]];
    if (seat !== null && isExercise(view)) {
      const points = view.sheet.reduce((sum, { scores }) => sum + scores[seat], 0);
      return [`You scored ${inPoints(points)}`, this.#moon(view)];
    }
    const title = narrate({ kind: "match_ended", winners: view.winners }, this.table.names(view), seat);
    if (seat === null) return [title.replace(/\.$/, ""), this.#moon(view)];
    const won = view.winners.includes(seat);
    const place = won ? 0 : Math.max(1, view.totals.filter((total) => total < view.totals[seat]).length);
    const standing = `You came ${PLACES[place]} with ${inPoints(view.totals[seat])}.`;
    return [title.replace(/\.$/, won ? "!" : ""), `${this.#moon(view)} ${standing}`.trim()];
  }

  /** @param {View} view */
  #rating(view) {
    const own = (view.refund ?? view.rating)?.changes.find(
      ({ player }) => player !== null && player === this.table.viewer.player,
    );
    if (!own)
      return view.opened.table_kind === "ranked" && !view.voided && view.winners.length && this.table.seat !== null
        ? "Working out your rating…"
        : "";
    const { before, after } = own;
    const rating = `${after.shown}${after.provisional ? "?" : ""} (${signed(after.shown - before.shown)})`;
    return view.refund ? `The match no longer counts. Your rating: ${rating}` : `Your rating: ${rating}`;
  }

  /** @param {View} view */
  #wait(view) {
    const { ask, prompt, seat } = this.table;
    const names = this.table.names(view);
    const others = (prompt.waiting_for ?? []).filter((other) => other !== seat).map((other) => names[other]);
    this.#next.hidden = seat === null;
    setAttribute(this.#next, "aria-disabled", String(!this.#mayGoOn));
    setText(part("sheet-waiting"), ask !== "ready" && others.length ? `Waiting for ${listed(others)}.` : "");
  }

  /** @param {View} view @param {boolean} won */
  #offer(view, won) {
    const { seat, viewer } = this.table;
    const tookPart = seat !== null || viewer.may_rematch;
    const strongest = Math.max(...view.seats.map(({ level }) => (level ? LEVELS.indexOf(level) : -1)));
    const higher = won && view.opened.table_kind === "solo" ? LEVELS[strongest + 1] : undefined;
    part("go-on").hidden = !tookPart;
    part("rematch-form").hidden = !viewer.may_rematch;
    document.getElementById("loan-over")?.toggleAttribute("hidden", seat === null || viewer.may_rematch);
    // Until its day is over, the daily deal is shown only to those with a score.
    const unscored = view.opened.table_kind === "daily" && (view.status !== "finished" || view.voided);
    document.getElementById("daily-result")?.toggleAttribute("hidden", unscored);
    part("review").hidden = !view.sheet.length || (unscored && view.closed !== "expired");
    this.#stepUp.hidden = !higher;
    this.#stepUp.value = higher ?? "";
    setText(this.#stepUp, `Step up to ${higher} bots`);
    const again = part("play-again");
    again.classList.toggle("primary", !higher);
    setText(again, view.opened.table_kind === "solo" ? "Play again" : view.rematch ? "Join the rematch" : "Rematch");
  }
}

/** A seat's name plate: who sits there, their score, what they have taken, and whether the table waits for them. */

import { gettext } from "../site/words.js";
import { figure, signed } from "./cards.js";
import { cardLabel, suitSign } from "./deck.js";
import { element, setAttribute, setText } from "./dom.js";
import { describeSeat } from "./narration.js";
import { takenBy } from "./view.js";

/** @import { View } from "./view.js" */
/** @import { Scene } from "./board.js" */

const LEVEL_NOTES = {
  beginner: gettext("beginner"),
  casual: gettext("casual"),
  strong: gettext("strong"),
  master: gettext("master"),
  grandmaster: gettext("grandmaster"),
};

export class Plate {
  #avatar = element("span", { class: "plate-avatar" });
  #name = element("bdi", { class: "plate-name" });
  #total = element("b");
  #points = element("span", { class: "plate-points" });
  #note = element("span", { class: "plate-note" });
  #taken = element("span", { class: "plate-taken" });
  #chipped = "";
  #spoken = element("span", { class: "visually-hidden" });
  clock = element("span", { class: "plate-clock" });
  node = element(
    "li",
    { class: "plate" },
    this.#spoken,
    element(
      "span",
      { class: "plate-body", "aria-hidden": "true" },
      this.#avatar,
      this.#name,
      element("span", { class: "plate-score" }, this.#total, this.#points),
      this.#note,
      this.#taken,
      this.clock,
    ),
  );

  /** @param {View} view @param {number} seat @param {Scene} scene */
  draw(view, seat, scene) {
    const { hand } = view;
    const { level, away } = view.seats[seat];
    const [name, waited] = [scene.names[seat] ?? "", scene.turn.includes(seat)];
    const { points, cards } = hand && !hand.ended ? takenBy(hand, seat) : { points: 0, cards: [] };
    const note = scene.notes[seat] || (away ? gettext("away") : level ? LEVEL_NOTES[level] : "");
    setAttribute(this.node, "data-seat", String(seat));
    this.node.classList.toggle("to-move", waited);
    this.node.classList.toggle("away", away);
    this.node.classList.toggle("bot", level !== null);
    this.#points.classList.toggle("gain", points < 0);
    setText(this.#avatar, level ? "" : (name.match(/\P{Cf}/u)?.[0].toUpperCase() ?? ""));
    setText(this.#name, name);
    setText(this.#total, figure(view.totals[seat]));
    setText(this.#points, cards.length ? signed(points) : "");
    setText(this.#note, note);
    if (cards.join() !== this.#chipped) this.#taken.replaceChildren(...chips(cards));
    this.#chipped = cards.join();
    const open = seat !== scene.bottom && scene.faceUp.includes(seat);
    setText(this.#spoken, describeSeat(view, seat, { name, note, open, waited }));
  }
}

/** Hearts are counted, and any other scoring card is named. @param {string[]} cards */
function chips(cards) {
  const hearts = cards.filter((card) => card[1] === "H").length;
  const named = cards.filter((card) => card[1] !== "H");
  return [
    ...(hearts ? [element("span", {}, suitSign("H"), `×${hearts}`)] : []),
    ...named.map((card) => element("span", {}, ...cardLabel(card))),
  ];
}

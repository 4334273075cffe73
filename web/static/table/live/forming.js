/** The table before the match: who sits where, the bots, the invitation and the start. */

import { part, setText } from "../dom.js";
import { SEATS } from "../view.js";
import { LEVELS } from "./sheet.js";

/** @import { View } from "../view.js" */
/** @import { Table } from "./table.js" */

export class Forming {
  #panel = part("forming");

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    const level = (/** @type {string} */ id) => LEVELS.find((level) => level === part(id, HTMLSelectElement).value);
    for (const seat of SEATS) {
      part(`sit-${seat}`).addEventListener("click", () => table.send({ kind: "sit", seat }));
      part(`bot-${seat}`).addEventListener("change", () =>
        table.send({ kind: "set_bot", seat, level: level(`bot-${seat}`) ?? null }),
      );
    }
    part("join").addEventListener("click", () => table.send({ kind: "sit" }));
    part("start").addEventListener("click", () => table.send({ kind: "start" }));
  }

  /** @param {View} view */
  draw(view) {
    this.#panel.hidden = view.status !== "forming";
    if (this.#panel.hidden) return;
    const { table } = this;
    const people = view.seats.flatMap(({ player }) => player ?? []);
    const host = people.find((player) => player === view.opened.host) ?? people[0];
    const hosting = table.seat !== null && host === table.viewer.player;
    view.seats.forEach(({ player, level }, seat) => {
      const role = [seat === table.seat && "you", player === host && "host"].filter(Boolean).join(", ");
      part(`chair-${seat}`).dataset.taken = player !== null ? "person" : level ? "bot" : "";
      setText(part(`sitter-${seat}`), player !== null ? table.names(view)[seat] : level ? `A ${level} bot` : "Empty");
      setText(part(`role-${seat}`), role);
      part(`sit-${seat}`).hidden = player !== null || !(table.viewer.may_sit || table.seat !== null);
      const bot = part(`bot-${seat}`, HTMLSelectElement);
      bot.hidden = !hosting || player !== null;
      bot.value = level ?? "";
    });
    const empty = view.seats.some(({ player, level }) => player === null && !level);
    part("join").hidden = !table.viewer.may_sit;
    part("start").hidden = !hosting;
    setText(part("start"), empty ? "Fill with bots and start" : "Start the match");
    setText(part("forming-wait"), hosting || !people.length ? "" : `${table.nameOf(host)} will start the match.`);
  }
}

/** The table before the match: who sits where and who is awaited, the bots, the invitation and the start. */

import { isolated, part, setText } from "../dom.js";
import { listed } from "../narration.js";
import { SEATS } from "../view.js";
import { post } from "./posting.js";
import { LEVELS } from "./sheet.js";
import { tell } from "./voice.js";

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
      part(`free-${seat}`).addEventListener("click", () => table.send({ kind: "set_bot", seat, level: null }));
      part(`bot-${seat}`).addEventListener("change", () =>
        table.send({ kind: "set_bot", seat, level: level(`bot-${seat}`) ?? null }),
      );
    }
    part("join").addEventListener("click", () => table.send({ kind: "sit" }));
    part("start").addEventListener("click", () => table.send({ kind: "start" }));
    part("rename-form").addEventListener("submit", (event) => {
      event.preventDefault();
      rename(part("rename-form", HTMLFormElement));
    });
  }

  /** @param {View} view */
  draw(view) {
    this.#panel.hidden = view.status !== "forming";
    if (this.#panel.hidden) return;
    const { table } = this;
    const hosting = table.seat !== null && table.seat === table.prompt.host;
    for (const seat of SEATS) this.#drawChair(view, seat, hosting);
    const awaited = view.seats.flatMap(({ awaited }) => (awaited === null ? [] : table.nameOf(awaited)));
    const empty = view.seats.some(({ player, level }) => player === null && !level);
    const start = part("start");
    part("join").hidden = !table.viewer.may_sit;
    start.hidden = !hosting;
    start.classList.toggle("primary", !awaited.length);
    setText(
      start,
      awaited.length ? `Start without ${listed(awaited)}` : empty ? "Fill with bots and start" : "Start the match",
    );
    const sentences = [this.#aboutAwaited(view), this.#aboutOnlookers(view), this.#aboutHost(view, hosting)];
    setText(part("forming-wait"), sentences.filter(Boolean).join(" "));
  }

  /** @param {View} view @param {number} seat @param {boolean} hosting */
  #drawChair(view, seat, hosting) {
    const { table } = this;
    const { player, level, awaited, away } = view.seats[seat];
    const roles = [
      seat === table.seat && "you",
      seat === table.prompt.host && "host",
      this.#hasGone(view, seat) && "away",
      awaited !== null && "seat held",
    ];
    const person = player ?? awaited;
    part(`chair-${seat}`).dataset.taken = player !== null ? "person" : level ? "bot" : "";
    setText(part(`sitter-${seat}`), person !== null ? table.nameOf(person) : level ? `A ${level} bot` : "Empty");
    setText(part(`role-${seat}`), roles.filter(Boolean).join(", "));
    const open = person === null || awaited === table.viewer.player;
    part(`sit-${seat}`).hidden = !open || !(table.viewer.may_sit || table.seat !== null);
    part(`free-${seat}`).hidden = !hosting || seat === table.seat || (awaited === null && !away);
    const bot = part(`bot-${seat}`, HTMLSelectElement);
    bot.hidden = !hosting || person !== null;
    bot.value = level ?? "";
  }

  /** @param {View} view @param {number} seat */
  #hasGone(view, seat) {
    const { player, away } = view.seats[seat];
    return player !== null && seat !== this.table.seat && (away || this.table.presence.absent.includes(player));
  }

  /** @param {View} view */
  #aboutAwaited(view) {
    const { table } = this;
    const others = view.seats.flatMap(({ awaited }) => (awaited === table.viewer.player ? [] : (awaited ?? [])));
    return others.length ? `Waiting for ${listed(others.map((player) => table.nameOf(player)))}.` : "";
  }

  /** @param {View} view */
  #aboutOnlookers(view) {
    const { table } = this;
    const names = table.presence.onlookers
      .filter((one) => one !== table.viewer.player && !view.seats.some(({ player }) => player === one))
      .map((one) => table.nameOf(one));
    if (names.length > 1) return `${listed(names)} have opened the link, but not sat down yet.`;
    return names.length ? `${names[0]} has opened the link, but not sat down yet.` : "";
  }

  /** @param {View} view @param {boolean} hosting */
  #aboutHost(view, hosting) {
    const { table } = this;
    const seat = table.prompt.host ?? null;
    if (seat === null) return "";
    if (hosting) return view.opened.host === table.viewer.player ? "" : "You are the host now.";
    const host = table.names(view)[seat];
    if (!this.#hasGone(view, seat)) return `${host} will start the match.`;
    return table.seat === null
      ? `${host}, the host, has gone. Take a seat, and you can start the match within a minute.`
      : `${host}, the host, has gone. Within a minute, the role passes to someone who is here.`;
  }
}

/** @param {HTMLFormElement} form */
async function rename(form) {
  const refusal = part("rename-refusal");
  const response = await post(form, {}, (reason) => {
    setText(refusal, reason);
    // On a phone, the reason would push the field under the panel's last button.
    form.scrollIntoView({ block: "center" });
  });
  if (!response) return;
  const { name } = await response.json();
  setText(refusal, "");
  form.reset();
  form.closest("details")?.removeAttribute("open");
  setText(part("own-name"), name);
  tell(`You are now ${isolated(name)}.`);
}

/** The table before the match: who sits where and who is awaited, the bots, the invitation and the start. */

import { gettext } from "../../site/words.js";
import { isolated, part, setText } from "../dom.js";
import { SPECTATORS_BOTTOM, gridAreas, spotOf } from "../layout.js";
import { inSeries, listed, paragraph } from "../narration.js";
import { LEVELS, seatsOf } from "../view.js";
import { post } from "./posting.js";
import { tell } from "./voice.js";

/** @import { View } from "../view.js" */
/** @import { Table } from "./table.js" */

const BOTS = {
  beginner: gettext("A beginner bot"),
  casual: gettext("A casual bot"),
  strong: gettext("A strong bot"),
  master: gettext("A master bot"),
  grandmaster: gettext("A grandmaster bot"),
};

export class Forming {
  #panel = part("forming");

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    const level = (/** @type {string} */ id) => LEVELS.find((level) => level === part(id, HTMLSelectElement).value);
    const areas = gridAreas(table.shape.seats);
    for (const seat of areas.keys()) {
      part(`chair-${seat}`).style.gridArea = areas[spotOf(seat, SPECTATORS_BOTTOM, areas.length)];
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
    for (const seat of seatsOf(view)) this.#drawChair(view, seat, hosting);
    const awaited = view.seats.flatMap(({ awaited }) => (awaited === null ? [] : table.nameOf(awaited)));
    const empty = view.seats.some(({ player, level }) => player === null && !level);
    const start = part("start");
    part("join").hidden = !table.viewer.may_sit;
    start.hidden = !hosting;
    start.classList.toggle("primary", !awaited.length);
    setText(
      start,
      awaited.length
        ? gettext("Start without {names}", { names: listed(awaited) })
        : empty
          ? gettext("Fill with bots and start")
          : gettext("Start the match"),
    );
    const sentences = [this.#aboutAwaited(view), this.#aboutOnlookers(view), this.#aboutHost(view, hosting)];
    setText(part("forming-wait"), paragraph(sentences));
  }

  /** @param {View} view @param {number} seat @param {boolean} hosting */
  #drawChair(view, seat, hosting) {
    const { table } = this;
    const { player, level, awaited, away } = view.seats[seat];
    const roles = [
      seat === table.seat && gettext("you"),
      seat === table.prompt.host && gettext("host"),
      this.#hasGone(view, seat) && gettext("away"),
      awaited !== null && gettext("seat held"),
    ];
    const person = player ?? awaited;
    part(`chair-${seat}`).dataset.taken = player !== null ? "person" : level ? "bot" : "";
    setText(part(`sitter-${seat}`), person !== null ? table.nameOf(person) : level ? BOTS[level] : gettext("Empty"));
    setText(part(`role-${seat}`), inSeries(roles));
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
    const names = listed(others.map((player) => table.nameOf(player)));
    return others.length ? gettext("Waiting for {names}.", { names }) : "";
  }

  /** @param {View} view */
  #aboutOnlookers(view) {
    const { table } = this;
    const names = table.presence.onlookers
      .filter((one) => one !== table.viewer.player && !view.seats.some(({ player }) => player === one))
      .map((one) => table.nameOf(one));
    if (names.length > 1)
      return gettext("{names} have opened the link, but not sat down yet.", { names: listed(names) });
    return names.length ? gettext("{name} has opened the link, but not sat down yet.", { name: names[0] }) : "";
  }

  /** @param {View} view @param {boolean} hosting */
  #aboutHost(view, hosting) {
    const { table } = this;
    const seat = table.prompt.host ?? null;
    if (seat === null) return "";
    if (hosting) return view.opened.host === table.viewer.player ? "" : gettext("You are the host now.");
    const name = table.names(view)[seat];
    if (!this.#hasGone(view, seat)) return gettext("{name} will start the match.", { name });
    return table.seat === null
      ? gettext("{name}, the host, has gone. Take a seat, and you can start the match within a minute.", { name })
      : gettext("{name}, the host, has gone. Within a minute, the role passes to someone who is here.", { name });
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
  tell(gettext("You are now {name}.", { name: isolated(name) }));
}

/** Talk at the table, and the people at it. */

import { element, part, setChildren, setText } from "../dom.js";
import { preference } from "../preferences.js";
import { showTableNotice } from "./notices.js";
import { sound } from "./sounds.js";
import { announce } from "./voice.js";

/** @import { ChatLine } from "../protocol" */
/** @import { Table } from "./table.js" */

const KEPT_LINES = 100;
const BUBBLE_TIME = 5000;

const muteKey = (/** @type {number | string} */ player) => `table.muted.${player}`;
const isMuted = (/** @type {number} */ player) => localStorage.getItem(muteKey(player)) !== null;

export class Chat {
  /** @type {ChatLine[]} */
  #lines = [];
  #unread = 0;
  #drawer = part("chat", HTMLDialogElement);
  #text = part("chat-text", HTMLInputElement);
  /** The position that a report is about. */
  #openedAt = 0;

  /** @param {Table} table @param {() => void} changed */
  constructor(table, changed) {
    this.table = table;
    part("chat-button").addEventListener("click", () => {
      if (this.#drawer.open) this.#drawer.close();
      else this.#drawer.show();
      [this.#unread, this.#openedAt] = [0, table.latest?.seq ?? 0];
      changed();
    });
    this.#drawer.addEventListener("keydown", ({ key }) => key === "Escape" && this.#drawer.close());
    part("chat-form").addEventListener("submit", async (event) => {
      event.preventDefault();
      const text = this.#text.value;
      this.#text.value = "";
      if (text.trim() && !(await table.send({ kind: "say", text }))) this.#text.value ||= text;
    });
    this.#drawer.addEventListener("click", ({ target }) => {
      const { phrase, mute } = target instanceof HTMLElement ? target.dataset : {};
      if (phrase) table.send({ kind: "say", text: phrase });
      if (!mute) return;
      if (isMuted(Number(mute))) localStorage.removeItem(muteKey(mute));
      else localStorage.setItem(muteKey(mute), "");
      changed();
      /** @type {HTMLElement | null} */ (this.#drawer.querySelector(`[data-mute="${mute}"]`))?.focus();
    });
  }

  /** @param {ChatLine[]} lines @param {boolean} replacing */
  hear(lines, replacing) {
    this.#lines = [...(replacing ? [] : this.#lines), ...lines].slice(-KEPT_LINES);
    const notice = lines.findLast((line) => line.player === null);
    if (notice) showTableNotice(notice);
    if (replacing) return;
    for (const line of lines.filter((line) => line.player !== null && this.#audible(line))) {
      const seat = this.table.latest?.seats.findIndex(({ player }) => player === line.player) ?? -1;
      if (seat >= 0) this.#bubble(seat, line.text);
      if (line.player === this.table.viewer.player) continue;
      announce(`${line.name} says: ${line.text}`);
      sound("chat");
      if (!this.#drawer.open) this.#unread++;
    }
  }

  draw() {
    const { viewer, phrases } = this.table;
    setText(part("unread"), this.#unread ? String(this.#unread) : "");
    if (!this.#drawer.open) return;
    const list = part("chat-lines");
    const last = list.lastElementChild;
    const lines = this.#lines.filter((line) => this.#audible(line));
    setChildren(
      list,
      lines.map((line) =>
        element(
          "p",
          line.player === null ? { class: "message warning" } : {},
          element("b", {}, element("bdi", {}, line.name)),
          " ",
          line.text,
        ),
      ),
    );
    if (list.lastElementChild !== last) list.scrollTop = list.scrollHeight;
    const offered = viewer.chat === "none" ? [] : phrases;
    setChildren(
      part("phrases"),
      offered.map((phrase) =>
        element("button", { class: "button small", type: "button", "data-phrase": phrase }, phrase),
      ),
    );
    part("chat-form").hidden = viewer.chat !== "free";
    setText(part("chat-note"), viewer.chat_note);
    this.#listPeople();
  }

  /** Everyone who has sat or spoken here, since a quitter is as likely as anyone to need reporting. */
  #listPeople() {
    const { id, people, viewer } = this.table;
    const names = new Map([
      ...this.#lines.map((line) => /** @type {const} */ ([line.player, line.name])),
      ...people.map((one) => /** @type {const} */ ([one.id, one.name])),
    ]);
    const rows = [...names].flatMap(([player, name]) => {
      if (player === null || player === viewer.player) return [];
      const mute = {
        class: "button small quiet",
        type: "button",
        "data-mute": String(player),
        "aria-label": `${isMuted(player) ? "Unmute" : "Mute"} ${name}`,
      };
      const report = {
        class: "button small quiet",
        href: `/report/?table=${id}&player=${player}&seq=${this.#openedAt}`,
        target: "_blank",
        "aria-label": `Report ${name}`,
      };
      return element(
        "li",
        {},
        element("a", { href: `/players/${player}/`, target: "_blank" }, name),
        element("button", mute, isMuted(player) ? "Unmute" : "Mute"),
        element("a", report, "Report"),
      );
    });
    setChildren(part("people"), rows);
  }

  /** @param {ChatLine} line */
  #audible({ player }) {
    return player === null || player === this.table.viewer.player || (preference("chat") === "on" && !isMuted(player));
  }

  /** @param {number} seat @param {string} text */
  #bubble(seat, text) {
    const plate = this.table.board.plates[seat].node;
    const bubble = element("span", { class: "bubble", "aria-hidden": "true" }, text);
    plate.querySelector(".bubble")?.remove();
    plate.append(bubble);
    setTimeout(() => bubble.remove(), BUBBLE_TIME);
  }
}

/** The line at the top that says what keeps the table from going on. */

import { part, setText } from "../dom.js";

/** @import { Table } from "./table.js" */

export class Banner {
  /** @type {number | null} the last account that this page has been signed in to */
  #account = null;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  draw() {
    const { viewer, goodbye } = this.table;
    if (!viewer.guest) this.#account = viewer.player;
    const signedOut = this.#account !== null && (viewer.guest || goodbye?.code === "forbidden");
    part("signed-out").hidden = !signedOut;
    setText(part("banner"), signedOut && goodbye ? "" : this.#text());
  }

  #text() {
    const { goodbye, connection, latest, viewer, prompt, seat } = this.table;
    if (goodbye) return goodbye.code === "suspended" ? "You can’t play for now." : goodbye.message;
    if (!connection.live) return latest ? "Reconnecting…" : "Connecting…";
    if (latest?.paused) return "A moderator has paused this table.";
    if (latest?.barred.some((player) => player === viewer.player))
      return "A moderator has removed you from this table.";
    const quit = latest?.departures.some(({ player }) => player === viewer.player);
    if (quit && latest?.opened.table_kind === "ranked" && latest.status === "playing")
      return "You will be rated last, with a time-out from ranked.";
    // Someone who is away reads it beside the button that brings them back.
    return prompt.stopped && seat === null ? "Nobody is playing, so the table waits." : "";
  }
}

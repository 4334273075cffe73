/** The heads of the hash chains that this browser was shown at live tables, for a replay to be held against. */

const KEY = "table.commitments";
const KEPT = 500;

/** `dealt` hands had been dealt when the head was shown. @typedef {{ table: string, head: string, dealt: number }} Commitment */

/** @returns {Commitment[]} */
const kept = () => JSON.parse(localStorage.getItem(KEY) ?? "[]");

/** @param {string} table */
export const commitmentAt = (table) => kept().find((one) => one.table === table);

/**
 * Only the first head counts, and only while there are cards to come.
 * @param {string} table
 * @param {import("./view.js").View} view
 */
export function rememberCommitment(table, { opened: { head }, status, hand }) {
  if (!head || status === "finished" || status === "closed" || commitmentAt(table)) return;
  localStorage.setItem(KEY, JSON.stringify([...kept(), { table, head, dealt: hand?.number ?? 0 }].slice(-KEPT)));
}

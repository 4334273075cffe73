/**
 * A table's socket, kept alive. It reconnects by itself, and sends again the moves that were not answered. Any other
 * command happens at once or not at all.
 */

import { gettext } from "../../site/words.js";

/** @import { Ack, Envelope, Refused, ServerFrame } from "../protocol" */
/** @typedef {Envelope["command"]} Command */
/** @typedef {{ command: Command, answer: Promise<Ack | Refused>, settle: (answer: Ack | Refused) => void }} Request */

const DEAD_AFTER = 25_000;
export const ANSWER_WITHIN = 8000;
const PROBE_WITHIN = 3000;
const LONGEST_BACKOFF = 2000;

/** These can wait for the network: each names the position that it answers, and can't be taken back. */
const MOVES = new Set(["ready", "pass", "play", "claim"]);
export const OFFLINE = gettext("There is no connection, so nothing was done. Try again once it is back.");
const LOST = gettext("The connection was lost, so that may not have got through.");

export class Connection {
  /** @type {WebSocket | null} null while waiting to try again */
  #socket = null;
  /** @type {Map<number, Request>} */
  #unanswered = new Map();
  #lastId = 0;
  #failures = 0;
  #timer = 0;
  #due = Infinity;
  #dismissed = false;
  #clockOffset = 0;
  /** Whether this socket has brought the table up to date. */
  live = false;

  /**
   * @param {string} path
   * @param {(frame: ServerFrame) => void} onFrame
   * @param {() => void} onChange `live` or `waiting` has changed, with no frame to say so
   */
  constructor(path, onFrame, onChange) {
    this.url = location.origin.replace("http", "ws") + path;
    this.onFrame = onFrame;
    this.onChange = onChange;
    const probe = () => this.#probe();
    for (const name of ["online", "offline"]) addEventListener(name, probe);
    addEventListener("pageshow", ({ persisted }) => persisted && probe());
    document.addEventListener("visibilitychange", () => document.hidden || probe());
    this.#open();
  }

  get waiting() {
    return this.#unanswered.size > 0;
  }

  /** The server's clock, in seconds. */
  get now() {
    return Date.now() / 1000 + this.#clockOffset;
  }

  /**
   * The same command again, before its answer has come, is not sent twice and gets the same answer.
   * @param {Command} command
   * @returns {Promise<Ack | Refused>}
   */
  async send(command) {
    if (!this.live && !this.holds(command)) return refusal("offline", OFFLINE);
    const text = JSON.stringify(command);
    const same = [...this.#unanswered.values()].find((request) => JSON.stringify(request.command) === text);
    if (same) return same.answer;
    /** @type {Request["settle"]} */
    let settle = () => {};
    const answer = new Promise((resolve) => (settle = resolve));
    this.#unanswered.set(++this.#lastId, { command, answer, settle });
    this.#transmit(this.#lastId);
    return answer;
  }

  /** Whether the command would have to wait for the connection to come back. @param {Command} command */
  holds(command) {
    return !this.live && !this.#dismissed && MOVES.has(command.kind);
  }

  /** Whether the server answers right now, with the whole table. A socket can look open and be dead. */
  async answers() {
    if (!this.live) return false;
    const answer = this.send({ kind: "sync" });
    this.#expectFrame(PROBE_WITHIN);
    const { type } = await answer;
    this.onChange();
    return type === "ack";
  }

  /** @param {number} id */
  #transmit(id) {
    const command = this.#unanswered.get(id)?.command;
    if (!command || !this.live) return;
    const lasting = MOVES.has(command.kind) || command.kind === "sync";
    const expires = lasting ? undefined : this.now + ANSWER_WITHIN / 1000;
    this.#socket?.send(JSON.stringify({ id, command, expires }));
    this.#expectFrame(ANSWER_WITHIN);
  }

  #open() {
    const socket = (this.#socket = new WebSocket(this.url));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#drop();
    this.#due = Infinity;
    this.#expectFrame(ANSWER_WITHIN);
  }

  /** @param {ServerFrame} frame */
  #receive(frame) {
    this.#due = Infinity;
    this.#expectFrame(DEAD_AFTER);
    if (frame.type === "goodbye") this.#dismissed = true;
    if (frame.type === "sync") this.#clockOffset = frame.now - Date.now() / 1000;
    if (frame.type === "sync" && !this.live) {
      this.live = true;
      this.#failures = 0;
      for (const id of this.#unanswered.keys()) this.#transmit(id);
    }
    if (frame.type === "ack" || frame.type === "refused") this.#answer(frame.id ?? 0, frame);
    else this.onFrame(frame);
  }

  /** @param {number} id @param {Ack | Refused} answer */
  #answer(id, answer) {
    const request = this.#unanswered.get(id);
    if (!request) return;
    const code = answer.type === "refused" ? answer.code : null;
    if (code === "unavailable" && MOVES.has(request.command.kind)) {
      setTimeout(() => this.#transmit(id), 1000);
      return;
    }
    this.#unanswered.delete(id);
    request.settle(answer);
    // If either clock has been set since the last sync, every command would expire.
    if (code === "expired") this.answers();
  }

  /** Count the socket dead unless a frame comes this soon. @param {number} milliseconds */
  #expectFrame(milliseconds) {
    if (Date.now() + milliseconds >= this.#due) return;
    this.#due = Date.now() + milliseconds;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#drop(), milliseconds);
  }

  #drop() {
    this.#discard();
    this.live = false;
    for (const [id, { command }] of this.#unanswered) {
      if (!MOVES.has(command.kind)) this.#answer(id, refusal("lost", LOST));
    }
    const backoff = Math.min(LONGEST_BACKOFF, 250 * 2 ** this.#failures++);
    if (!this.#dismissed) this.#timer = setTimeout(() => this.#open(), backoff * (0.5 + Math.random() / 2));
    this.onChange();
  }

  #discard() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  /** After sleep or a change of network. */
  #probe() {
    if (this.#dismissed) return;
    if (this.live) this.answers();
    else {
      this.#discard();
      this.#open();
    }
  }
}

/** @param {string} code @param {string} message @returns {Refused} */
const refusal = (code, message) => ({ type: "refused", id: null, code, message });

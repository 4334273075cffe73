/** A table's socket, kept alive: it reconnects by itself, and sends again whatever was not answered. */

/** @import { Ack, Message, Refused, ServerFrame } from "../protocol" */
/** @typedef {Message["command"]} Command */

const DEAD_AFTER = 25_000;
const ANSWER_WITHIN = 8000;
const PROBE_WITHIN = 3000;
const LONGEST_BACKOFF = 2000;

export class Connection {
  /** @type {WebSocket | null} null while waiting to try again */
  #socket = null;
  /** @type {Map<number, { command: Command, settle: (answer: Ack | Refused) => void }>} */
  #unanswered = new Map();
  #lastId = 0;
  #failures = 0;
  #timer = 0;
  #due = Infinity;
  #dismissed = false;
  /** Whether this socket has brought the table up to date. */
  live = false;

  /**
   * @param {string} path
   * @param {(frame: ServerFrame) => void} onFrame
   * @param {() => void} onLoss
   */
  constructor(path, onFrame, onLoss) {
    this.url = location.origin.replace("http", "ws") + path;
    this.onFrame = onFrame;
    this.onLoss = onLoss;
    const probe = () => this.#probe();
    for (const name of ["online", "offline"]) addEventListener(name, probe);
    addEventListener("pageshow", ({ persisted }) => persisted && probe());
    document.addEventListener("visibilitychange", () => document.hidden || probe());
    this.#open();
  }

  get waiting() {
    return this.#unanswered.size > 0;
  }

  /** @param {Command} command @returns {Promise<Ack | Refused>} */
  send(command) {
    const id = ++this.#lastId;
    return new Promise((settle) => {
      this.#unanswered.set(id, { command, settle });
      this.#transmit(id);
    });
  }

  /** @param {number} id */
  #transmit(id) {
    const waiting = this.#unanswered.get(id);
    if (!waiting || !this.live) return;
    this.#socket?.send(JSON.stringify({ id, command: waiting.command }));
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
    const waiting = this.#unanswered.get(id);
    if (answer.type === "refused" && answer.code === "unavailable" && waiting?.command.kind !== "say") {
      setTimeout(() => this.#transmit(id), 1000);
      return;
    }
    this.#unanswered.delete(id);
    waiting?.settle(answer);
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
    // Every other command names its position or is harmless twice. A line of chat might be said twice.
    for (const [id, { command }] of this.#unanswered) {
      if (command.kind === "say")
        this.#answer(id, { type: "refused", id, code: "lost", message: "That may not have been sent." });
    }
    const backoff = Math.min(LONGEST_BACKOFF, 250 * 2 ** this.#failures++);
    if (!this.#dismissed) this.#timer = setTimeout(() => this.#open(), backoff * (0.5 + Math.random() / 2));
    this.onLoss();
  }

  #discard() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  /** After sleep or a change of network, a socket can look open and be dead. */
  #probe() {
    if (this.#dismissed) return;
    if (this.live) {
      this.send({ kind: "sync" });
      this.#expectFrame(PROBE_WITHIN);
    } else {
      this.#discard();
      this.#open();
    }
  }
}

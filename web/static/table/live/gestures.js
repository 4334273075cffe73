/** Mouse, touch and keyboard on the viewer's hand. */

/** @import { Moves } from "./moves.js" */

const DRAG_STARTS = 12;
/** A card is played when it is dragged this much of its own height towards the table. */
const DRAG_PLAYS = 0.45;

/** @param {EventTarget | null} target */
const cardButton = (target) =>
  target instanceof Element ? /** @type {HTMLElement | null} */ (target.closest("[data-card]")) : null;

export class Gestures {
  #byKeyboard = false;
  #byTouch = false;
  /** Where in the hand the focus last was. */
  #position = 0;
  /** @type {{ button: HTMLElement, x: number, y: number, moving: boolean } | null} */
  #drag = null;
  #justDragged = false;

  /** @param {HTMLElement} board @param {Moves} moves @param {HTMLElement} action the button above the hand */
  constructor(board, moves, action) {
    this.board = board;
    this.moves = moves;
    this.action = action;
    board.addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#release(event));
    addEventListener("pointercancel", (event) => this.#release(event));
    board.addEventListener("click", (event) => this.#click(event));
    addEventListener("keydown", (event) => this.#key(event));
  }

  get #hand() {
    return [.../** @type {NodeListOf<HTMLElement>} */ (this.board.querySelectorAll("[data-card]"))];
  }

  /** When the focused card or button has gone, give the focus to the card that now lies nearest. */
  keepFocus() {
    const focused = document.activeElement;
    const lost = !focused || focused === document.body || focused.closest("[inert], [hidden]");
    if (!this.#byKeyboard || !lost) return;
    const hand = this.#hand;
    hand[Math.min(this.#position, hand.length - 1)]?.focus({ preventScroll: true });
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const button = cardButton(event.target);
    [this.#byKeyboard, this.#byTouch, this.#justDragged] = [false, event.pointerType !== "mouse", false];
    if (button && event.isPrimary && event.button === 0)
      this.#drag = { button, x: event.clientX, y: event.clientY, moving: false };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const drag = this.#drag;
    if (!drag || !event.isPrimary) return;
    const [across, down] = [event.clientX - drag.x, event.clientY - drag.y];
    drag.moving ||= Math.hypot(across, down) > DRAG_STARTS;
    if (!drag.moving) return;
    drag.button.classList.add("dragged");
    drag.button.style.translate = `${across}px ${down}px`;
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const drag = this.#drag;
    if (!event.isPrimary) return;
    this.#drag = null;
    if (!drag?.moving) return;
    const { card } = drag.button.dataset;
    this.#justDragged = true;
    drag.button.classList.remove("dragged");
    drag.button.style.translate = "";
    if (card && event.type === "pointerup" && drag.y - event.clientY > drag.button.offsetHeight * DRAG_PLAYS)
      this.moves.choose(card, "drag");
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const button = cardButton(event.target);
    // Keys and screen readers click with a count of 0.
    if (event.detail === 0) this.#byKeyboard = true;
    else if (this.#justDragged) return;
    if (!button?.dataset.card) {
      if (event.target === this.board) this.moves.cancel();
      return;
    }
    const tapped = this.#byTouch && event.detail > 0;
    // The second half of a double click would land on the card that has slid under the pointer.
    if (!tapped && event.detail > 1 && this.moves.table.ask !== "pass") return;
    this.#position = this.#hand.indexOf(button);
    this.moves.choose(button.dataset.card, tapped ? "tap" : "click");
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key, target } = event;
    this.#byKeyboard = true;
    if (
      event.altKey ||
      event.ctrlKey ||
      event.metaKey ||
      (target instanceof Element && target.closest("dialog, .panel"))
    )
      return;
    const [hand, button] = [this.#hand, cardButton(target)];
    if (button && event.repeat && key === "Enter") event.preventDefault();
    if (key === "Escape") this.moves.cancel();
    const at = button ? hand.indexOf(button) : -1;
    const choosable = hand.filter((card) => card.ariaDisabled === "false");
    /** @type {Record<string, HTMLElement | undefined>} */
    const destinations = {
      ArrowRight: hand[(at + 1) % hand.length],
      ArrowLeft: hand.at(Math.max(at, 0) - 1),
      ArrowDown: choosable.find((card) => hand.indexOf(card) > at) ?? choosable[0],
      ArrowUp: this.action,
      Home: hand[0],
      End: hand.at(-1),
    };
    if (!destinations[key]) return;
    event.preventDefault();
    destinations[key].focus({ preventScroll: true });
  }
}

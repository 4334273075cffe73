/** A double tap on a button that asks something of the server is one press. */

const WITHIN = 400; // milliseconds
const NEAR = 30; // pixels

/**
 * After a tap on an element marked `data-once`, a second tap there is dropped. By then a quick server may have put
 * another button under the finger, such as Cancel in place of Take a seat.
 */
export function dropSecondTaps() {
  /** @type {MouseEvent | null} */
  let first = null;
  /** @param {MouseEvent} click */
  const filter = (click) => {
    if (!click.detail) return; // a key made it
    const near = first && Math.hypot(click.clientX - first.clientX, click.clientY - first.clientY) < NEAR;
    if (first && near && click.timeStamp - first.timeStamp < WITHIN) {
      click.preventDefault();
      click.stopPropagation();
    } else first = click.target instanceof Element && click.target.closest("[data-once]") ? click : null;
  };
  addEventListener("click", filter, { capture: true });
  addEventListener("input", () => (first = null));
}

/**
 * Run one part of the show. An error in it reaches the console like any other, but does not stop the caller: a sound
 * or a panel that fails in some browser must not freeze the game.
 * @param {() => unknown} work
 */
export function attempt(work) {
  try {
    work();
  } catch (error) {
    reportError(error);
  }
}

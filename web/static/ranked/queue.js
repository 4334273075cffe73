/** The ranked queue. The page asks the server how things stand, and each request shows that the player is still here. */
import { part, setText } from "../table/dom.js";

/**
 * @typedef {{state: "waiting", ladder: string, name: string, waited: number, reach: number,
 *   bots: "later" | "offered" | "agreed", othersAgreed: number}} Waiting
 * @typedef {({state: "idle"} | {state: "seated", url: string} | Waiting) & {lengths: Record<string, number>}} Status
 */

const WAITING_PAUSE = 1500;
const IDLE_PAUSE = 5000;
const PATIENCE = 10_000;

const form = part("queue", HTMLFormElement);
const address = form.getAttribute("action") ?? ""; // `form.action` is the buttons of that name
const title = document.title;
const joinButtons = /** @type {HTMLButtonElement[]} */ ([...form.querySelectorAll("button[name=ladder]")]);

/** @type {number | null} When the wait began, by this page's clock. */
let since = null;
let timer = 0;
let turn = Promise.resolve();

/** @param {Record<string, string>} fields */
function body(fields) {
  const data = new FormData(form);
  for (const [name, value] of Object.entries(fields)) data.set(name, value);
  return data;
}

/**
 * Requests take turns, so that a slow poll can't undo what a later click did.
 * @param {Record<string, string>} fields
 */
function ask(fields) {
  turn = turn.then(async () => {
    clearTimeout(timer);
    if (await exchange(fields)) timer = setTimeout(poll, since === null ? IDLE_PAUSE : WAITING_PAUSE);
  });
}

function poll() {
  if (since !== null || !document.hidden) ask({ action: "wait" });
}

/**
 * @param {Record<string, string>} fields
 * @returns {Promise<boolean>} whether to go on polling
 */
async function exchange(fields) {
  try {
    const response = await fetch(address, { method: "POST", body: body(fields), signal: AbortSignal.timeout(PATIENCE) });
    if (response.status >= 500) throw new Error(response.statusText);
    if (response.ok) return show(await response.json(), fields.action === "leave");
    const refusal = await response.json().catch(() => ({ message: "This page is out of date. Please reload it." }));
    showLadders();
    complain(refusal.message);
    return false;
  } catch {
    complain(fields.action === "wait" ? "The server is not answering. Still trying…" : "The server did not answer. Please try again.");
    return true;
  }
}

/** @param {string} message */
function complain(message) {
  setText(part("problem"), message);
  part("problem").hidden = !message;
}

/**
 * @param {Status} status
 * @param {boolean} left
 */
function show(status, left) {
  complain(status.state === "idle" && since !== null && !left ? "You are no longer in the queue." : "");
  for (const [ladder, length] of Object.entries(status.lengths)) {
    const count = form.querySelector(`[data-length="${ladder}"]`);
    if (count) setText(count, String(length));
  }
  if (status.state === "seated") {
    document.title = `Match found · ${title}`;
    location.assign(status.url);
    return false;
  }
  if (status.state === "waiting") showSearch(status, status.lengths[status.ladder] ?? 1);
  else showLadders();
  return true;
}

function showLadders() {
  const searching = since !== null;
  since = null;
  document.title = title;
  part("search").hidden = true;
  part("ladders").hidden = false;
  if (searching) joinButtons[0].focus();
}

/**
 * @param {Waiting} status
 * @param {number} length
 */
function showSearch(status, length) {
  const starting = since === null;
  since = performance.now() - status.waited * 1000;
  const others = length - 1;
  setText(part("search-title"), `Finding your ${status.name} match`);
  setText(part("company"), others > 0 ? `${people(others)} waiting too.` : "Nobody else is waiting yet.");
  setText(part("reach"), status.reach < 1500 ? `Looking within ${Math.round(status.reach / 50) * 50} points of your strength` : "Looking at every strength");
  setText(part("offer"), offer(status));
  part("orbit").querySelectorAll("i").forEach((seat, number) => seat.classList.toggle("taken", number < length));
  const bots = part("bots");
  if (document.activeElement === bots && status.bots !== "offered") part("search-title").focus();
  bots.hidden = status.bots !== "offered";
  part("ladders").hidden = true;
  part("search").hidden = false;
  tick();
  if (starting) part("search-title").focus();
}

/** @param {number} count */
const people = (count) => (count === 1 ? "1 other player is" : `${count} other players are`);

/** @param {Waiting} status */
function offer({ bots, othersAgreed }) {
  if (bots === "agreed") return "Setting the table. Anyone else who is waiting has a moment to join you.";
  if (othersAgreed) return `${people(othersAgreed)} about to start, with bots in the empty seats. Join in?`;
  if (bots === "offered") return "No full table yet. Rated bots near your level can take the empty seats, or you can wait on.";
  return "Keep this page open. If no table comes together soon, you can play rated bots.";
}

function tick() {
  if (since === null) return;
  const seconds = Math.floor(Math.max(0, performance.now() - since) / 1000);
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  setText(part("waited"), clock);
  document.title = `${clock} · ${title}`;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = /** @type {HTMLButtonElement} */ (event.submitter);
  ask({ action: "join", [button.name]: button.value });
});
document.addEventListener("visibilitychange", poll);
// Someone who has closed the page must not be seated, and then rated last for not turning up.
addEventListener("pagehide", () => since !== null && navigator.sendBeacon(address, body({ action: "away" })));
setInterval(tick, 250);

for (const button of joinButtons) button.disabled = false;
joinButtons.find((button) => "wanted" in button.dataset)?.focus();
ask({ action: "wait" });

/** The ranked queue. The page asks the server how things stand, and each request shows that the player is still here. */
import { element, part, setText } from "../table/dom.js";
import { gettext, ngettext } from "../site/words.js";

/**
 * @typedef {{state: "waiting", ladder: string, name: string, seats: number, waited: number, reach: number,
 *   bots: "later" | "offered" | "agreed", othersAgreed: number}} Waiting
 * @typedef {({state: "idle", barred: string} | {state: "away"} | {state: "seated", url: string} | Waiting)
 *   & {lengths: Record<string, number>}} Status
 */

const WAITING_PAUSE = 1500;
const IDLE_PAUSE = 5000;
const PATIENCE = 10_000;
const SILENT = {
  wait: gettext("The server is not answering. Still trying…"),
  leave: gettext("The server is not answering. This page has stopped looking for a match, and will keep trying to tell it so."),
  press: gettext("The server did not answer. Please try again."),
};
const OUT_OF_DATE = gettext("You may have signed in or out in another tab, so this page has stopped looking for a match.");

const form = part("queue", HTMLFormElement);
const address = form.getAttribute("action") ?? ""; // `form.action` is the buttons of that name
const title = document.title;
const joinButtons = /** @type {HTMLButtonElement[]} */ ([...form.querySelectorAll("button[name=ladder]")]);

/** @type {number | null} When the wait began, by this page's clock. */
let since = null;
/** Leave was pressed, and the server has not said that it heard. Until it does, the page asks nothing else. */
let leaving = false;
let timer = 0;
let latest = new AbortController();

/** Kept in the history entry, so that a reload goes on searching and a new visit does not. */
const searching = () => history.state?.searching === true;
/** @param {boolean} now */
const setSearching = (now) => now !== searching() && history.replaceState({ searching: now }, "");

/** @param {Record<string, string>} fields */
function body(fields) {
  const token = /** @type {HTMLInputElement} */ (form.elements.namedItem("csrfmiddlewaretoken"));
  return new URLSearchParams({ [token.name]: token.value, ...fields });
}

/**
 * A request replaces the one before it, so a press never waits behind a slow poll, nor is undone by its answer.
 * @param {string} action
 * @param {Record<string, string>} [fields]
 */
async function ask(action, fields) {
  clearTimeout(timer);
  latest.abort();
  const request = (latest = new AbortController());
  timer = setTimeout(() => request.abort(), PATIENCE);
  const reply = await send({ action, ...fields }, request.signal).catch(() => null);
  if (request !== latest) return;
  clearTimeout(timer);
  if (reply?.status?.state === "away" && searching()) return ask("back");
  if (reply?.status?.state === "seated") return goToTable(reply.status.url);
  if (reply?.status) show(reply.status);
  else if (reply) return stop(reply.refusal);
  else complain(SILENT[action === "leave" ? "leave" : action === "join" || action === "bots" ? "press" : "wait"]);
  timer = setTimeout(poll, searching() || leaving ? WAITING_PAUSE : IDLE_PAUSE);
}

/**
 * @param {Record<string, string>} fields
 * @param {AbortSignal} signal
 * @returns {Promise<{status: Status, refusal?: undefined} | {status?: undefined, refusal: string}>}
 */
async function send(fields, signal) {
  const response = await fetch(address, { method: "POST", body: body(fields), signal });
  if (response.status >= 500) throw new Error(response.statusText);
  if (response.ok) return { status: await response.json() };
  // Only the refusal of a stale CSRF token is not JSON.
  return { refusal: (await response.json().catch(() => null))?.message ?? OUT_OF_DATE };
}

function poll() {
  if (leaving) ask("leave");
  else if (searching() || !document.hidden) ask("wait");
}

/** @param {string} message */
function complain(message) {
  setText(part("problem"), message);
  part("problem").hidden = !message;
}

/** The server has refused, and would again. @param {string} reason */
function stop(reason) {
  document.removeEventListener("visibilitychange", poll);
  showLadders();
  for (const button of joinButtons) button.disabled = true;
  complain(`${reason} `);
  part("problem").append(element("a", { href: location.pathname }, gettext("Reload the page")));
}

/** @param {string} url */
function goToTable(url) {
  document.removeEventListener("visibilitychange", poll);
  setSearching(false);
  document.title = gettext("Match found · {title}", { title });
  location.assign(url);
}

/** @param {Status} status */
function show(status) {
  leaving = false;
  complain(status.state !== "waiting" && searching() ? gettext("You are no longer in the queue.") : "");
  for (const [ladder, length] of Object.entries(status.lengths)) {
    const count = form.querySelector(`[data-length="${ladder}"]`);
    if (count) setText(count, ngettext("{count} waiting", "{count} waiting", length));
  }
  const barred = status.state === "idle" ? status.barred : "";
  setText(part("barred-reason"), barred);
  part("barred").hidden = !barred;
  const enabling = joinButtons[0].disabled && !barred;
  for (const button of joinButtons) button.disabled = Boolean(barred);
  if (enabling && document.activeElement === document.body) joinButtons.find((button) => "wanted" in button.dataset)?.focus();
  if (status.state === "waiting") showSearch(status, status.lengths[status.ladder] ?? 1);
  else showLadders();
}

function showLadders() {
  const ending = since !== null;
  since = null;
  setSearching(false);
  document.title = title;
  part("search").hidden = true;
  part("ladders").hidden = false;
  if (ending) joinButtons[0].focus();
}

/**
 * @param {Waiting} status
 * @param {number} length
 */
function showSearch(status, length) {
  const starting = since === null;
  setSearching(true);
  since = performance.now() - status.waited * 1000;
  const others = length - 1;
  setText(part("search-title"), gettext("Finding your {name} match", { name: status.name }));
  setText(part("company"), othersWaiting(others));
  setText(part("reach"), searchWidth(status.reach));
  setText(part("offer"), offer(status));
  if (starting) layOutSeats(status.seats);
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
function layOutSeats(count) {
  for (const seat of part("orbit").querySelectorAll("i")) seat.remove();
  for (let number = 0; number < count; number++) {
    const seat = element("i", {});
    seat.style.setProperty("--round", `${number / count}turn`);
    part("waited").before(seat);
  }
}

/** @param {number} count */
function othersWaiting(count) {
  if (count < 1) return gettext("Nobody else is waiting yet.");
  return ngettext("{count} other player is waiting too.", "{count} other players are waiting too.", count);
}

/** @param {number} reach in rating points */
function searchWidth(reach) {
  if (reach >= 1500) return gettext("Looking at every strength");
  const points = Math.round(reach / 50) * 50;
  return ngettext("Looking within {count} point of your strength", "Looking within {count} points of your strength", points);
}

/** @param {Waiting} status */
function offer({ bots, othersAgreed }) {
  if (bots === "agreed") return gettext("Setting the table. Anyone else who is waiting has a moment to join you.");
  if (othersAgreed)
    return ngettext(
      "{count} other player is about to start, with bots in the empty seats. Join in?",
      "{count} other players are about to start, with bots in the empty seats. Join in?",
      othersAgreed,
    );
  if (bots === "offered") return gettext("No full table yet. Rated bots near your level can take the empty seats, or you can wait on.");
  return gettext("Keep this page open. If no table comes together soon, you can play rated bots.");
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
  const { name, value } = /** @type {HTMLButtonElement} */ (event.submitter);
  leaving = value === "leave";
  if (leaving) showLadders();
  if (name === "ladder") ask("join", { ladder: value });
  else ask(value);
});
document.addEventListener("visibilitychange", poll);
// Those paired with someone who has closed the page need not wait for the silence to tell.
addEventListener("pagehide", () => {
  if (leaving || searching()) navigator.sendBeacon(address, body({ action: leaving ? "leave" : "away" }));
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
setInterval(tick, 250);
ask("wait");

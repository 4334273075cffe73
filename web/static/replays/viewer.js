/** The replay page. */

import { element, part } from "../table/dom.js";
import { followInAddress, goToQuery } from "./address.js";
import { setUpDecision } from "./decision.js";
import { checkDeals } from "./fairness.js";
import { Replay } from "./replay.js";
import { setUpStage } from "./stage.js";
import { fetchReview, setUpSummary } from "./summary.js";
import { setUpTransport } from "./transport.js";
import { setUpTricks } from "./tricks.js";

const replay = new Replay(JSON.parse(part("replay").textContent ?? ""));
for (const setUp of [setUpStage, setUpTransport, setUpTricks, setUpDecision, setUpSummary]) setUp(replay);
if (document.getElementById("link")) followInAddress(replay);
const query = location.search;
goToQuery(replay, query);
// A link to a position is for the board, which a phone would otherwise show without its controls.
if (query && part("play").getBoundingClientRect().bottom > innerHeight) part("hands").scrollIntoView();
fetchReview(replay);

document.getElementById("verify")?.addEventListener("click", () => {
  const { head, faults } = checkDeals(replay.data.entries);
  const failures = faults.flatMap((fault, index) => (fault ? [`Hand ${index + 1} fails: ${fault}.`] : []));
  const passed = `${faults.length === 1 ? "The deal is" : `All ${faults.length} deals are`} fair: your browser's shuffle gave the same cards.`;
  part("verdict").replaceChildren(
    ...(failures.length ? failures : [passed]).map((text) => element("p", { class: `message ${failures.length ? "error" : "success"}` }, text)),
    element("p", { class: "muted" }, "Checked against the hash that the table published when it opened: ", element("code", {}, head)),
  );
});

/** The replay page. */

import { attempt } from "../table/attempt.js";
import { part } from "../table/dom.js";
import { followInAddress, goToQuery } from "./address.js";
import { setUpDecision } from "./decision.js";
import { Replay } from "./replay.js";
import { setUpStage } from "./stage.js";
import { fetchReview, setUpSummary } from "./summary.js";
import { setUpTransport } from "./transport.js";
import { setUpTricks } from "./tricks.js";
import { setUpVerifying } from "./verifying.js";

const replay = new Replay(JSON.parse(part("replay").textContent ?? ""));
for (const setUp of [setUpStage, setUpTransport, setUpTricks, setUpDecision, setUpSummary, setUpVerifying]) attempt(() => setUp(replay));
if (document.getElementById("link")) followInAddress(replay);
const query = location.search;
goToQuery(replay, query);
// A phone has room for the board with its controls, or with the heading, which wins only if it has a button.
const forTheBoard = query || !document.querySelector(".replay-head .primary");
if (forTheBoard && part("play").getBoundingClientRect().bottom > innerHeight) part("play").scrollIntoView({ block: "end" });
fetchReview(replay);

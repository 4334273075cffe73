import assert from "node:assert/strict";
import { test } from "node:test";

import { caption } from "../../../web/static/replays/caption.js";
import { tenths } from "../../../web/static/replays/marks.js";
import { isUndecided, toMove } from "../../../web/static/replays/positions.js";
import { Replay } from "../../../web/static/replays/replay.js";
import { SHAPE, playedMatch } from "./matches.js";

/** Eve takes Ben's seat at the third trick of the first hand. */
function opened(entries = playedMatch(["left", "hold"])) {
  const rounds = (changeAt) => Array.from({ length: 14 }, (_, round) => [0, round < changeAt ? 1 : 4, 2, 3]);
  const sitters = ["Ada", "Ben", "Cy", "Dee", "Eve"].map((name) => ({ name, player: null, level: null }));
  return new Replay({ shape: SHAPE, entries, sitters, lineups: [rounds(3), rounds(0)], shooters: {}, seat: 0, review: null });
}

function captionAt(replay, played) {
  replay.set({ position: replay.find(1, played) });
  return caption(replay).replace(/\w+[♣♦♥♠]/, "CARD");
}

test("a hand has a position for its pass, for each card and for its end", () => {
  const [passed, held] = opened().hands.map((hand) => hand.map(({ played }) => played));
  assert.deepEqual(held, [...Array(53).keys()]);
  assert.deepEqual(passed, [null, ...held]);
});

test("everyone moves at the pass, one seat at a card, and nobody at the end", () => {
  const replay = opened();
  const positions = [null, 5, 52].map((played) => replay.find(1, played));
  assert.deepEqual(positions.map(toMove), [[0, 1, 2, 3], [1], []]);
  assert.deepEqual(positions.map(isUndecided), [true, true, false]);
});

test("a position that is not there gives the nearest", () => {
  const replay = opened();
  assert.equal(replay.find(0), replay.all[0]);
  assert.equal(replay.find(9, 99), replay.all.at(-1));
});

test("a seat is named for whoever plays the trick that is shown", () => {
  const replay = opened();
  assert.deepEqual([5, 9].map((played) => captionAt(replay, played)), ["Ben will play the CARD.", "Eve will play the CARD."]);
  assert.deepEqual(replay.namesInSeat(1), ["Ben", "Eve"]);
});

test("the caption tells of the pass, a trick taken and the end", () => {
  const replay = opened();
  assert.deepEqual([null, 0, 4, 52].map((played) => captionAt(replay, played)), [
    "Ada passes left, to Ben.",
    "Ada will lead the CARD.",
    "Ada takes the trick, and will lead the CARD.",
    "Ada takes the trick. The hand is over.",
  ]);
});

test("from one seat, the caption keeps the others' next cards hidden", () => {
  const replay = opened();
  replay.set({ seat: 1, open: false });
  assert.deepEqual([4, 5, 6].map((played) => captionAt(replay, played)), [
    "Ada takes the trick, and will lead next.",
    "Ben will play the CARD.",
    "Cy will play next.",
  ]);
});

test("a record may stop at any card", () => {
  assert.equal(captionAt(opened(playedMatch(["hold"]).slice(0, 7)), 52), "The record ends here.");
});

test("a cost has one decimal, and zero has no sign", () => {
  assert.deepEqual([2, 1.26, -0.04, -3].map(tenths), ["2.0", "1.3", "0.0", "−3.0"]);
});

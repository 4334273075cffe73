// Standard Hearts for boardgame.io, as lean as we can make it while it still checks every move and hides every hand.
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");

const DECK = [..."CDHS"].flatMap((suit) => [..."23456789TJQKA"].map((rank) => rank + suit));
const OFFSETS = [1, 3, 2, 0];
const SEATS = [0, 1, 2, 3];

const points = (card) => (card === "QS" ? 13 : Number(card[1] === "H"));

function legal(G, held) {
  const prefer = (cards, wanted) => (cards.some(wanted) ? cards.filter(wanted) : cards);
  if (G.played === 0) return held.filter((card) => card === "2C");
  if (G.trick.length === 0) return prefer(held, (card) => G.broken || card[1] !== "H");
  const cards = prefer(held, (card) => card[1] === G.trick[0][1]);
  return G.played < 4 ? prefer(cards, (card) => !points(card)) : cards;
}

function deal(G, random) {
  const deck = random.Shuffle(DECK);
  G.hands = SEATS.map((seat) => deck.slice(13 * seat, 13 * seat + 13));
  Object.assign(G, { passes: [null, null, null, null], taken: [0, 0, 0, 0], trick: [], played: 0, broken: false });
  G.turn = OFFSETS[G.number % 4] ? null : G.hands.findIndex((held) => held.includes("2C"));
}

function pass({ G, playerID }, cards) {
  const seat = Number(playerID);
  const held = G.hands[seat];
  if (G.turn !== null || G.passes[seat] || new Set(cards).size !== 3 || !cards.every((card) => held.includes(card))) {
    return INVALID_MOVE;
  }
  G.passes[seat] = cards;
  G.hands[seat] = held.filter((card) => !cards.includes(card));
  if (G.passes.every(Boolean)) {
    for (const from of SEATS) G.hands[(from + OFFSETS[G.number % 4]) % 4].push(...G.passes[from]);
    G.turn = G.hands.findIndex((cards) => cards.includes("2C"));
  }
}

function play({ G, playerID, random, events }, card) {
  const seat = Number(playerID);
  if (G.turn !== seat || !legal(G, G.hands[seat]).includes(card)) return INVALID_MOVE;
  G.hands[seat] = G.hands[seat].filter((other) => other !== card);
  G.trick.push(card);
  G.played += 1;
  G.broken ||= card[1] === "H";
  G.turn = (seat + 1) % 4;
  if (G.trick.length < 4) return;
  const strengths = G.trick.map((other) => (other[1] === G.trick[0][1] ? DECK.indexOf(other) : -1));
  G.turn = (G.turn + strengths.indexOf(Math.max(...strengths))) % 4;
  G.taken[G.turn] += G.trick.reduce((sum, other) => sum + points(other), 0);
  G.trick = [];
  if (G.played < 52) return;
  const moon = G.taken.includes(26);
  G.totals = G.totals.map((total, n) => total + (moon ? 26 - G.taken[n] : G.taken[n]));
  G.number += 1;
  const lowest = G.totals.filter((total) => total === Math.min(...G.totals));
  if (Math.max(...G.totals) >= 100 && lowest.length === 1) events.endGame({ totals: [...G.totals] });
  else deal(G, random);
}

const hearts = (deltaState) => ({
  name: "hearts",
  // Undo would store every earlier state, and one long turn spares the log an entry for each change of player.
  disableUndo: true,
  deltaState,
  turn: { activePlayers: ActivePlayers.ALL },
  setup({ random }) {
    const G = { number: 0, totals: [0, 0, 0, 0] };
    deal(G, random);
    return G;
  },
  moves: { pass: { move: pass, client: false, redact: true }, play: { move: play, client: false } },
  playerView: ({ G, playerID }) => ({
    ...G,
    hands: G.hands.map((held, seat) => (String(seat) === playerID ? held : null)),
    passes: G.passes.map((cards, seat) => (String(seat) === playerID ? cards : Boolean(cards))),
  }),
});

module.exports = { hearts, legal };

// node players.js PORT whole|delta TABLES: seats four people at each table, says "seated", and on a line of input
// plays every match to its end and prints the number of moves.
const { once } = require("node:events");
const { Client, LobbyClient } = require("boardgame.io/client");
const { SocketIO } = require("boardgame.io/multiplayer");
const { hearts, legal } = require("./game.js");

const [port, updates, tables] = process.argv.slice(2);
const server = `http://127.0.0.1:${port}`;
let moves = 0;

async function connect(matchID, playerID, credentials) {
  const multiplayer = SocketIO({ server, socketOpts: { transports: ["websocket"], forceNew: true } });
  const client = Client({ game: hearts(updates === "delta"), multiplayer, matchID, playerID, credentials, debug: false });
  client.start();
  await new Promise((resolve) => client.subscribe((state) => state && resolve()));
  return client;
}

function playToTheEnd(client) {
  const own = Number(client.playerID);
  let answered;
  return new Promise((resolve) => {
    const consider = ({ G, ctx }) => {
      if (ctx.gameover) return resolve();
      const position = `${G.number} ${G.turn === null ? "pass" : G.played}`;
      // They pass one after another: boardgame.io's delta updates get lost when moves cross.
      if (position === answered || (G.turn ?? G.passes.findIndex((passed) => !passed)) !== own) return;
      answered = position;
      moves += 1;
      if (G.turn === null) return client.moves.pass(G.hands[own].slice(0, 3));
      const cards = legal(G, G.hands[own]);
      client.moves.play(cards[Math.floor(Math.random() * cards.length)]);
    };
    client.subscribe(consider);
  });
}

async function main() {
  const lobby = new LobbyClient({ server });
  const clients = [];
  for (let table = 0; table < Number(tables); table++) {
    const { matchID } = await lobby.createMatch("hearts", { numPlayers: 4 });
    // All join before any connects: on a database, a connection can overwrite the next player's credentials.
    const joined = [];
    for (const playerID of "0123") joined.push(await lobby.joinMatch("hearts", matchID, { playerID, playerName: playerID }));
    for (const one of joined) clients.push(await connect(matchID, one.playerID, one.playerCredentials));
  }
  console.log("seated");
  await once(process.stdin, "data");
  await Promise.all(clients.map(playToTheEnd));
  console.log(moves);
  process.exit();
}

main();

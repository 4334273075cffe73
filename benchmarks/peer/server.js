// node server.js PORT whole|delta [DATABASE_URL]; with no database, the in-memory store.
const { PostgresStore } = require("bgio-postgres");
const { Origins, Server, SocketIO } = require("boardgame.io/server");
const { hearts } = require("./game.js");

const [port, updates, database] = process.argv.slice(2);
const server = Server({
  games: [hearts(updates === "delta")],
  origins: [Origins.LOCALHOST],
  db: database ? new PostgresStore(database, { logging: false }) : undefined,
  transport: new SocketIO({ socketOpts: { transports: ["websocket"], perMessageDeflate: false } }),
});
const listen = server.app.listen.bind(server.app);
server.app.listen = (_, done) => listen(Number(port), "127.0.0.1", done);
server.run(Number(port));

// Usage: node server.js PORT
const { Server } = require("boardgame.io/server");
const { Dominoes } = require("./dominoes");

// `port` goes to Node's `listen` as it is, which is the only way to name a host.
Server({ games: [Dominoes], origins: false })
  .run({ port: { host: "127.0.0.1", port: Number(process.argv[2]) } })
  .then(({ appServer }) => console.log(`Listening on ${appServer.address().address}`));

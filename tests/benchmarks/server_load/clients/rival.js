// Four clients at a table of boardgame.io: its lobby API, then socket.io over a WebSocket.
const { Poster, openWebSocket } = require("./wire");

const LOBBY = "/games/dominoes";
const NAMESPACE = "/dominoes,";
// Each match counts its states from 0, and the referee needs one rising number.
const STATES_PER_MATCH = 1e6;

/** Resolves to the first match's id once the first move is due. */
async function seatTable(port, referee) {
  const lobby = new Poster(port);
  const rounds = new Map();
  const seats = [0, 1, 2, 3].map((seat) => new Seat(port, seat, referee, rounds, newMatch));

  async function newMatch() {
    const { matchID } = JSON.parse(await lobby.post(`${LOBBY}/create`, { numPlayers: 4 }));
    rounds.set(matchID, rounds.size);
    for (const { playerID } of seats) {
      const player = { playerID, playerName: `Player ${playerID}` };
      const reply = await lobby.post(`${LOBBY}/${matchID}/join`, player);
      seats[playerID].enter(matchID, JSON.parse(reply).playerCredentials);
    }
    return matchID;
  }

  await Promise.all(seats.map((seat) => seat.connected));
  const matchID = await newMatch();
  await Promise.all(seats.map((seat) => seat.dealt));
  return matchID;
}

class Seat {
  #answered = null;

  constructor(port, seat, referee, rounds, newMatch) {
    Object.assign(this, { seat, playerID: String(seat), referee, rounds, newMatch });
    this.connected = new Promise((resolve) => (this.onConnected = resolve));
    this.dealt = new Promise((resolve) => (this.onDealt = resolve));
    this.send = openWebSocket(port, "/socket.io/?EIO=4&transport=websocket", (packet) => this.#read(packet));
  }

  enter(matchID, credentials) {
    this.credentials = credentials;
    this.#emit("sync", matchID, this.playerID, credentials, 4);
  }

  #emit(...event) {
    this.send(`42${NAMESPACE}${JSON.stringify(event)}`);
  }

  #read(packet) {
    if (packet.startsWith("42")) {
      const [name, matchID, data] = JSON.parse(packet.slice(2 + NAMESPACE.length));
      if (name === "update") this.#see(matchID, data);
      else if (name === "sync") this.#see(matchID, data.state);
    } else if (packet === "2") this.send("3");
    else if (packet.startsWith("0")) this.send(`40${NAMESPACE}`);
    else if (packet.startsWith("40")) this.onConnected();
    else throw new Error(`Unexpected packet: ${packet}`);
  }

  #isNew(situation) {
    const isRepeat = situation === this.#answered;
    this.#answered = situation;
    return !isRepeat;
  }

  #see(matchID, { G, ctx, _stateID: stateID }) {
    const { seat, playerID, credentials, referee } = this;
    const version = this.rounds.get(matchID) * STATES_PER_MATCH + stateID;
    const make = (type, ...args) => {
      const action = { type: "MAKE_MOVE", payload: { type, args, playerID, credentials } };
      this.#emit("update", action, stateID, matchID, playerID);
    };
    referee.saw(seat, version);
    if (ctx.gameover) {
      if (seat !== 0 || !this.#isNew(`over ${matchID}`)) return;
      referee.tally.matches += 1;
      this.newMatch();
    } else if (ctx.phase === "look") {
      if (!G.unready.includes(seat) || !this.#isNew(`look ${matchID} ${G.games}`)) return;
      referee.tally.readies += 1;
      make("ready");
    } else {
      this.onDealt();
      if (ctx.currentPlayer !== playerID) return;
      // A refused move comes back as the same state.
      if (!this.#isNew(version)) throw new Error(`boardgame.io refused a move in ${JSON.stringify(G)}`);
      const play = firstPlay(G);
      referee.move(seat, version, !play, () => (play ? make("play", ...play) : make("pass")));
    }
  }
}

function firstPlay({ hand, ends }) {
  if (ends === null) return [hand[0], null];
  for (const tile of hand) {
    for (const end of ends) if (tile % 10 === end || Math.floor(tile / 10) === end) return [tile, end];
  }
  return null;
}

module.exports = { seatTable };

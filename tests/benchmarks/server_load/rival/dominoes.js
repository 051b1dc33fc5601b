// Double-nine partnership dominoes to 150 points, for boardgame.io.
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");

const TARGET = 150;
const SEATS = [0, 1, 2, 3];
const TILES = [];
for (let high = 0; high <= 9; high++) for (let low = 0; low <= high; low++) TILES.push(low * 10 + high);

// A tile is one number, 37 for 3-7, since boardgame.io pays for each object in its state.
const halves = (tile) => [Math.floor(tile / 10), tile % 10];
const pips = (hand) => hand.reduce((sum, tile) => sum + Math.floor(tile / 10) + (tile % 10), 0);
const fits = (tile, ends) => ends === null || halves(tile).some((half) => ends.includes(half));

function deal({ G, random }) {
  const tiles = random.Shuffle(TILES);
  G.hands = SEATS.map((seat) => tiles.slice(seat * 10, seat * 10 + 10));
  G.moves = [];
  G.ends = null;
  G.unready = [...SEATS];
}

/** `team` is null for a tied block. */
function finish(G, team) {
  if (team !== null) G.totals[team] += pips(G.hands[1 - team]) + pips(G.hands[3 - team]);
  G.starter = team ?? 1 - G.starter;
  G.games += 1;
  G.unready = [...SEATS];
}

function blockWinner(hands) {
  const counts = hands.map(pips);
  const teams = new Set(SEATS.filter((seat) => counts[seat] === Math.min(...counts)).map((seat) => seat % 2));
  return teams.size === 1 ? [...teams][0] : null;
}

function play({ G, playerID }, tile, on) {
  const hand = G.hands[playerID];
  const index = hand.indexOf(tile);
  if (index < 0) return INVALID_MOVE;
  const [low, high] = halves(tile);
  if (G.ends === null) G.ends = [low, high];
  else if (G.ends.includes(on) && (on === low || on === high)) G.ends[G.ends.indexOf(on)] = low + high - on;
  else return INVALID_MOVE;
  hand.splice(index, 1);
  G.moves.push(`${playerID}:${tile}:${on}`);
  const ends = [...G.ends];
  if (hand.length === 0) finish(G, playerID % 2);
  else if (!G.hands.some((held) => held.some((each) => fits(each, ends)))) finish(G, blockWinner(G.hands));
}

function pass({ G, playerID }) {
  if (G.hands[playerID].some((tile) => fits(tile, G.ends))) return INVALID_MOVE;
  G.moves.push(`${playerID}:pass`);
}

function ready({ G, playerID }) {
  if (!G.unready.includes(Number(playerID))) return INVALID_MOVE;
  G.unready = G.unready.filter((seat) => seat !== Number(playerID));
}

exports.Dominoes = {
  name: "dominoes",
  minPlayers: 4,
  maxPlayers: 4,
  // Dominoes has no undo, and this spares the server a copy of each state.
  disableUndo: true,
  setup: ({ random }) => ({
    hands: [[], [], [], []],
    moves: [],
    ends: null,
    unready: [...SEATS],
    totals: [0, 0],
    games: 0,
    starter: random.Die(2) - 1,
  }),
  playerView: ({ G: { hands, ...open }, playerID }) => ({
    ...open,
    hand: hands[playerID] ?? [],
    counts: hands.map((hand) => hand.length),
  }),
  endIf: ({ G }) => (Math.max(...G.totals) >= TARGET ? { winner: G.totals[0] >= TARGET ? 0 : 1 } : undefined),
  phases: {
    look: {
      start: true,
      next: "play",
      onBegin: deal,
      endIf: ({ G }) => G.unready.length === 0,
      turn: { activePlayers: ActivePlayers.ALL },
      moves: { ready: { move: ready, client: false, ignoreStaleStateID: true } },
    },
    play: {
      next: "look",
      endIf: ({ G }) => G.unready.length > 0,
      turn: {
        maxMoves: 1,
        order: { first: ({ G }) => G.starter, next: ({ ctx }) => (ctx.playOrderPos + 1) % 4 },
      },
      moves: { play: { move: play, client: false }, pass: { move: pass, client: false } },
    },
  },
};

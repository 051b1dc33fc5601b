// Four clients at a table of Bones (docs/api.md).
const { randomUUID } = require("node:crypto");
const { Poster, followEvents } = require("./wire");

const TABLES = "/api/v1/tables";

/** Resolves to the table's code once the first move is due. */
async function seatTable(port, referee) {
  const posters = [0, 1, 2, 3].map(() => new Poster(port));
  const { code, token } = JSON.parse(await posters[0].post(TABLES, { name: "Player 0" }));
  const tokens = [token];
  for (const seat of [1, 2, 3]) {
    const reply = await posters[seat].post(`${TABLES}/${code}/seats`, { name: `Player ${seat}`, seat });
    tokens.push(JSON.parse(reply).token);
  }
  const path = `${TABLES}/${code}`;
  await Promise.all(tokens.map((each, seat) => sit(posters[seat], path, each, seat, referee)));
  return code;
}

function sit(poster, path, token, seat, referee) {
  const headers = `Authorization: Bearer ${token}\r\n`;
  let answered = null;

  // Views of one situation keep coming while the answer to it is on its way.
  function isNew(situation) {
    const isRepeat = situation === answered;
    answered = situation;
    return !isRepeat;
  }

  function answer({ phase, version, legal, awaited, games, match_id: match }) {
    const post = (action) => poster.post(`${path}/actions`, { id: randomUUID(), version, action }, headers);
    if (phase === "play") {
      // Either partner may open, so the lower seat does.
      if (seat !== Math.min(...awaited) || !isNew(version)) return;
      const action = legal.find(({ type }) => type === "play" || type === "pass");
      referee.move(seat, version, action.type === "pass", () => post(action));
    } else if (phase === "look") {
      if (!legal.length || !isNew(`look ${match} ${games}`)) return;
      referee.tally.readies += 1;
      post({ type: "ready" });
    } else if (seat === 0 && phase === "lobby") {
      if (legal.length && isNew(`lobby ${match}`)) post({ type: "begin" });
    } else if (seat === 0 && isNew(`over ${match}`)) {
      referee.tally.matches += 1;
      post({ type: "rematch" });
    }
  }

  return new Promise((dealt) => {
    followEvents(poster.port, `${path}/events`, headers, (data) => {
      const view = JSON.parse(data);
      referee.saw(seat, view.version);
      if (view.phase === "play") dealt();
      answer(view);
    });
  });
}

module.exports = { seatTable };

// Usage: node main.js bones|rival PORT TABLES PAUSE_MS HEAD_START
// Seats the tables and prints their codes, then answers each command on standard input with a line of JSON.
const readline = require("node:readline");
const { Referee } = require("./referee");
const { traffic } = require("./wire");

const SEATED_AT_ONCE = 10;

const { seatTable } = require(`./${process.argv[2]}`);
const [port, tables, pause, headStart] = process.argv.slice(3).map(Number);
const referees = Array.from({ length: tables }, () => new Referee());

const commands = {
  async play() {
    await Promise.all(referees.map((referee, index) => referee.allow(index % (headStart + 1))));
    for (const referee of referees) referee.allow(Infinity, pause);
    return {};
  },
  async rest() {
    await Promise.all(referees.map((referee) => referee.allow(0)));
    return {};
  },
  reset() {
    traffic.bytes = 0;
    for (const referee of referees) referee.reset();
    return {};
  },
  report: () => ({
    bytes: traffic.bytes,
    tables: referees.map(({ tally, waited }) => ({ ...tally, waited })),
  }),
};

async function main() {
  const codes = [];
  for (let first = 0; first < tables; first += SEATED_AT_ONCE) {
    const batch = referees.slice(first, first + SEATED_AT_ONCE);
    codes.push(...(await Promise.all(batch.map((referee) => seatTable(port, referee)))));
  }
  console.log(JSON.stringify({ codes }));
  for await (const command of readline.createInterface({ input: process.stdin })) {
    console.log(JSON.stringify(await commands[command]()));
  }
  process.exit();
}

main();

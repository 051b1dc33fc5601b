// Paces and counts one table's moves, in the same way for both servers.

class Referee {
  #unseen = [];
  #dueAt = null;
  #held = null;
  #onHeld = () => {};
  #allowed = 0;
  #pause = 0;

  constructor() {
    this.reset();
  }

  /** Lets the table make so many moves, one each `pause` ms. Resolves when the next one is held back. */
  allow(moves, pause = 0) {
    this.#allowed = moves;
    this.#pause = pause;
    this.#dueAt = performance.now() - Math.random() * pause;
    const held = this.#held;
    this.#held = null;
    return new Promise((resolve) => {
      this.#onHeld = resolve;
      if (held) this.move(...held);
    });
  }

  reset() {
    this.tally = { delays: [], passes: 0, readies: 0, matches: 0 };
  }

  /** `send` makes a play or a pass, which takes the table past `version`. */
  move(seat, version, isPass, send) {
    const go = () => {
      this.#unseen.push({ version, isPass, sentAt: performance.now(), seats: 0b1111 ^ (1 << seat) });
      send();
    };
    if (this.#allowed-- <= 0) {
      this.#held = [seat, version, isPass, send];
      this.#onHeld();
    } else if (this.#pause) {
      // The beat is fixed, so a slow server isn't offered fewer moves.
      this.#dueAt += this.#pause;
      setTimeout(go, Math.max(0, this.#dueAt - performance.now()));
    } else go();
  }

  /** A move counts once the last of the other three seats has seen it. */
  saw(seat, version) {
    for (const move of this.#unseen) if (version > move.version) move.seats &= ~(1 << seat);
    while (this.#unseen[0]?.seats === 0) {
      const { sentAt, isPass } = this.#unseen.shift();
      this.tally.delays.push(performance.now() - sentAt);
      this.tally.passes += isPass;
    }
  }

  /** How long the oldest move has gone unseen, so that a stuck table can't hide from the figures. */
  get waited() {
    return this.#unseen.length ? performance.now() - this.#unseen[0].sentAt : 0;
  }
}

module.exports = { Referee };

// Paces and counts one table's moves, in the same way for both servers.

class Referee {
  #unseen = [];
  #dueAt = null;
  #held = null;
  #playing = false;
  #reachSpeed;

  /** After `headStart` moves at full speed, the table makes one each `pause` ms, `offset` ms into the beat. */
  constructor({ pause, offset, headStart }) {
    Object.assign(this, { pause, offset, headStart });
    this.upToSpeed = new Promise((resolve) => (this.#reachSpeed = resolve));
    this.reset();
  }

  start() {
    this.#playing = true;
    if (this.#held) this.move(...this.#held);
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
    if (!this.#playing) this.#held = [seat, version, isPass, send];
    else if (this.headStart-- > 0) go();
    else {
      this.#reachSpeed();
      if (this.pause) setTimeout(go, this.#untilDue());
      else go();
    }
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

  // The beat is fixed, so a slow server doesn't get fewer moves.
  #untilDue() {
    const now = performance.now();
    this.#dueAt ??= Math.floor((now - this.offset) / this.pause) * this.pause + this.offset;
    this.#dueAt += this.pause;
    return Math.max(0, this.#dueAt - now);
  }
}

module.exports = { Referee };

"""An online table with no server round it: the test owns the clock and the randomness."""

import json
from random import Random

from core import codec
from core.bots import choose
from core.match.rules import Rules
from core.match.seats import Seat
from core.messages.table_actions import Action, without_seat
from core.table.state import table_view
from server.tables.state import Moment, Person
from server.tables.steps import lobby, play, requests, timers

PACE = timers.Pace(bot_pause=1, idle_seconds=3600)


class Scene:
    """A person's token is their first seat's number, as text."""

    def __init__(self, people=4, rules=None, timer=None, seed=0):
        self.random, self.now = Random(seed), 1000.0
        self.present = set()
        self.history = [lobby.open_table("AAAAAA", Person("Ana", "0"), rules or Rules(), timer, self.moment)]
        for seat in range(1, 4):
            if seat < people:
                self.history.append(requests.join(self.state, Person("Ben", str(seat)), None, self.moment))
            else:
                self.do(0, "bot", seat=seat, level="heavy")

    @property
    def state(self):
        return self.history[-1]

    @property
    def moment(self):
        return Moment(self.now, frozenset(map(Seat, self.present)), lambda: self.random.randbytes(32).hex())

    def do(self, person, kind, /, **keys):
        action, version = codec.loads(Action, json.dumps({"type": kind, **keys})), self.state.version
        self.history.append(requests.perform(self.state, f"{person:d}", version, action, self.moment))

    def move_at_random(self):
        seat = self.random.choice(self.state.table.awaited)
        action = codec.write(without_seat(self.random.choice(table_view(self.state.table, seat).actions)))
        self.do(seat, action.pop("type"), **action)

    def wake(self):
        """Goes forward to the next thing that the table does by itself."""
        self.now = max(self.now, timers.due_at(self.state, PACE))
        after = timers.time_out(self.state, self.now, PACE, self.moment.present)
        if after is self.state:
            seat, level = timers.due_bot(after, self.now, PACE)
            action = choose(level, table_view(after.table, seat), self.random)
            after = timers.next_version(after, play.move(after, action), self.now, by_person=False)
        self.history.append(after)

"""A tournament whose clock the test owns, and coin-toss runs of the bare bracket."""

import json
from random import Random

from core.record import Pair
from core.tournament import events as ev
from core.tournament.bracket import Takes, bracket_for
from core.tournament.signup import draw_order
from core.tournament.state import Tournament
from core.tournament.transition import affected, apply
from core.tournament.views import Stage
from tests.support.cases import TESTS

BRACKETS = {
    int(teams): facts
    for teams, facts in json.loads((TESTS / "cases" / "brackets.json").read_text("utf-8"))["teams"].items()
}
ALLOWED_EXCESS = 0.2


class Evening:
    """Team "t3" is seed 3."""

    def __init__(self, teams, *, draw=True, **settings):
        self.state, self.now = Tournament("evening"), 1_767_290_400
        self.do(ev.Configure, {"name": "Club night", **settings})
        pairs = tuple(Pair((f"Ana {n}", f"Cruz {n}"), f"Team {n}") for n in range(1, teams + 1))
        self.do(ev.AddTeams, pairs, checked_in=True)
        if draw:
            self.do(ev.Draw, draw_order(self.state))

    def __getitem__(self, match):
        return self.state.match(match)

    def do(self, kind, *values, **keys):
        """Gives the event's index."""
        self.state = apply(self.state, kind(*values, by="desk", at=self.now, **keys))
        return len(self.state.log) - 1

    def preview(self, kind, *values, **keys):
        return [match.id for match in affected(self.state, kind(*values, by="desk", at=self.now, **keys))]

    def win(self, match, slot=0, **keys):
        return self.do(ev.SetResult, match, self[match].teams[slot], **keys)

    def playing(self):
        return [match for match in self.state.matches if match.state is Stage.PLAYING]

    def play_until(self, match=None, random=None):
        """The first team wins, unless a coin is given. Stops once `match` is called, or at the end."""
        while self.state.champion is None and match not in [each.id for each in self.playing()]:
            chosen = random.choice(self.playing()) if random else self.playing()[0]
            self.win(chosen.id, random.randrange(2) if random else 0)

    def picture(self):
        """All that any screen shows, but for the log."""
        state = self.state
        return state.settings, state.teams, state.matches, state.tables, state.held_reports, state.champion


def mean_rematches(teams, tournaments, seed=0):
    """Repeat pairings before the final."""
    nodes = list(bracket_for(frozenset(range(1, teams + 1))).nodes.values())[:-2]
    random, repeats = Random(seed * 1000 + teams), 0
    for _ in range(tournaments):
        known, met = {Takes.SEED: range(teams + 1), Takes.WINNER: {}, Takes.LOSER: {}}, set()
        for node in nodes:
            pair = [known[takes][of] for takes, of in node.sources]
            met.add(frozenset(pair))
            winner = random.getrandbits(1)
            known[Takes.WINNER][node.key], known[Takes.LOSER][node.key] = pair[winner], pair[1 - winner]
        repeats += len(nodes) - len(met)
    return repeats / tournaments

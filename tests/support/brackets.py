"""A tournament whose clock the test owns, and coin-toss runs of the bare bracket."""

import json
from random import Random

from core import codec
from core.match.record import Pair
from core.messages.tournament_file import TournamentFile
from core.messages.tournament_state import public_state
from core.tournament import events as ev
from core.tournament.desk.signup import draw_order
from core.tournament.desk.transition import affected, apply
from core.tournament.formats.bracket import bracket_for
from core.tournament.formats.format import Progress
from core.tournament.schedule import Takes
from core.tournament.state import Tournament
from core.tournament.views import Stage
from tests.support.cases import TESTS

BRACKETS = {
    int(teams): facts
    for teams, facts in json.loads((TESTS / "cases" / "brackets.json").read_text("utf-8"))["teams"].items()
}
ALLOWED_EXCESS = 0.2


def file_json(state):
    return codec.write(TournamentFile.of(state))


def from_file_json(file):
    return codec.read(TournamentFile, file).replay()


def public_json(state, now=0):
    return codec.write(public_state(state, now, "", {}, {}))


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
        playable = (self[self.state.facts.labels[key].id] for key in sorted(self.state.progress.playable))
        return [match for match in playable if match.state is Stage.PLAYING]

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


def random_change(evening, random):
    state = evening.state
    team, table = random.choice([team.id for team in state.teams] or ["t1"]), random.randint(1, 3)
    undo = (
        ev.Undo,
        random.randrange(
            max(min(2, len(state.log) - 1), len(state.log) - random.choice([3, 100])), len(state.log)
        ),
    )
    choices = [
        *[undo] * 4,
        (ev.Configure, {"time_cap": random.choice([None, 30]), "approval": random.random() < 0.3}),
        (ev.Configure, {"tables": random.choice([None, 1, 2, 3])}),
        (ev.AddTeams, (Pair(name="Extra"),)),
        (ev.EditTeam, team, Pair(name=f"Name {table}")),
        (ev.RemoveTeam, team),
        (ev.CheckIn, (team,), random.random() < 0.7),
        (ev.Draw, draw_order(state, random)),
        (ev.LateTeam, random.choice([team, Pair(name="Late")])),
        (ev.Withdraw, (team,)),
        (ev.AddTable,),
        (ev.SetPaid, (team,), random.random() < 0.7),
        (ev.Announce, f"Food at {table}"),
        (random.choice([ev.CloseTable, ev.ReopenTable]), table),
        *[
            (random.choice([ev.Approve, ev.Dismiss]), received.report.id)
            for received in state.held_reports[:2]
        ],
    ]
    if known := [match for match in state.matches if None not in match.teams]:
        match, running = random.choice(known), random.choice(evening.playing() or known)
        choices += [
            *[(ev.SetResult, running.id, random.choice(running.teams))] * 6,
            (ev.SetResult, match.id, random.choice(match.teams)),
            (ev.Report, f"r{len(state.log)}", match.id, match.teams, random.choice(match.teams), None, table),
            (ev.Move, match.id, table),
            (random.choice([ev.ClearResult, ev.Hold, ev.Release]), match.id),
        ]
    kind, *values = random.choice(choices)
    named = {"partners": match.partners} if kind is ev.Report else {}
    return kind(*values, **named, by="desk", at=evening.now, force=True)


def check_sound(state):
    standing = [
        team for match in state.matches if match.state is not Stage.DONE for team in match.teams if team
    ]
    assert len(standing) == len(set(standing))
    assert (
        len({match.id for match in state.matches})
        == len({m.number for m in state.matches})
        == len(state.matches)
    )
    tables = [match.table for match in state.matches if match.state is Stage.PLAYING]
    assert len(tables) == len(set(tables))
    assert not (state.up_next and any(table.open and not table.match for table in state.tables))
    assert state.progress == state.format.follow(state.facts, Progress(), {})
    assert all(team.losses <= 2 for team in state.teams)
    assert len(public_json(state, 0)["matches"]) == len(state.matches)

"""Long tournament logs, each made of one kind of work."""

from itertools import count
from random import Random

from core.match.record import Pair
from core.tournament import events as ev
from tests.support.brackets import Evening


def _whole_evening(evening, length):
    """Every match is played, with the slips and repairs that fill the log."""
    random, ids = Random(0), count()
    slips = length / (2 * len(evening.state.teams) - 2) - 1
    for played in count(1):
        if evening.state.champion:
            yield ev.Configure, {"name": f"Night {played}"}
            continue
        key = random.choice(sorted(evening.state.playing.values()))
        match = evening[evening.state.facts.labels[key].id]
        while len(evening.state.log) + 8 < played * (slips + 1):
            yield ev.EditTeam, match.teams[0], Pair(name=f"Renamed {next(ids)}")
            yield ev.Hold, match.id
            yield ev.Release, match.id
            yield ev.SetResult, match.id, match.teams[0]
            yield ev.Undo, len(evening.state.log) - 1
            yield ev.SetResult, match.id, match.teams[0]
            yield ev.SetResult, match.id, match.teams[1], (90, 160)
            yield ev.ClearResult, match.id
        yield ev.Report, f"r{next(ids)}", match.id, match.teams, random.choice(match.teams)


def _undo_chain(evening, _length):
    yield ev.SetResult, "W1", "t1"
    while True:
        yield ev.Undo, len(evening.state.log) - 1


def _late_undos(evening, length):
    """Oldest first, so that each has all the others after it."""
    first = len(evening.state.log)
    for _ in range(length // 2):
        yield ev.Configure, {}
    evening.now += 3600
    for index in count(first):
        yield ev.Undo, index


def _reports(evening, _length):
    for number in count():
        yield ev.Report, f"r{number}", "W1", evening["W1"].teams, "t1"
        yield ev.ClearResult, "W1"


KINDS = {
    "a whole evening": _whole_evening,
    "a chain of undos": _undo_chain,
    "late undos": _late_undos,
    "reports": _reports,
}


def long_evening(kind, teams, length, **settings):
    evening = Evening(teams, **settings)
    changes = KINDS[kind](evening, length)
    while len(evening.state.log) < length:
        evening.do(*next(changes), force=True)
    return evening.state

"""A tournament of any format that pairs itself, and its standings worked out the plain way."""

from collections import Counter
from copy import copy

from core.tournament import events as ev
from core.tournament.choice import FormatChoice, Kind
from core.tournament.desk.transition import apply, with_pairing
from core.tournament.formats.format import Progress
from core.tournament.schedule import Side
from core.tournament.views import Stage
from tests.support.brackets import Evening


class Hall(Evening):
    def __init__(self, kind, teams, rounds=None, cut=None, **settings):
        super().__init__(teams, format=FormatChoice(Kind(kind), rounds, cut), **settings)

    def do(self, kind, *values, **keys):
        return self.make(kind(*values, by="desk", at=self.now, **keys))

    def make(self, event):
        index = len(self.state.log)
        self.state = with_pairing(apply(self.state, event), self.now)
        return index

    def set_format(self, force=False, **changes):
        choice = vars_of(self.state.settings.format) | changes
        return self.do(ev.Configure, {"format": FormatChoice(**choice)}, force=force)

    def play(self, match, random=None):
        """The better seed wins 150 to 100, unless there is a coin."""
        slot = random.randrange(2) if random else int(int(match.teams[0][1:]) > int(match.teams[1][1:]))
        score = (150 + random.randrange(40), random.randrange(150)) if random else (150, 100)
        return self.win(match.id, slot, score=score[::-1] if slot else score)

    def play_round(self, random=None):
        for match in self.playing():
            last = self.play(match, random)
        return last

    def play_out(self, random=None):
        while self.playing():
            self.play_round(random)

    def tables(self, number):
        return [seated(match) for match in self.state.matches if match.round == number]

    def record(self, team):
        team = self.state.team(team)
        return team.wins, team.margin, team.points

    def places(self):
        return {team.id: team.place for team in self.state.standings}

    def parted(self):
        """A desk's own copy."""
        device = copy(self)
        device.now += 0.5
        return device


def vars_of(choice):
    return {"kind": choice.kind, "rounds": choice.rounds, "cut": choice.cut}


def seated(match):
    return (*match.teams, *(match.partners or ()))


def plain_records(state, sides=tuple(Side)):
    """Wins, margin and points, from the matches as they are shown. The target must never have changed."""
    records, target = {team.id: (0, 0, 0) for team in state.standings}, state.settings.rules.target

    def add(team, *gains):
        records[team] = tuple(map(sum, zip(records[team], gains, strict=True)))

    for match in state.matches:
        if match.state is not Stage.DONE or match.side not in sides:
            continue
        points = [min(total, target) for total in match.score or (0, 0)]
        for seat, team in enumerate(seated(match)):
            won = match.teams[seat % 2] == match.winner and not match.both_withdrew
            if match.forfeit:
                add(team, *((1, target // 2, target) if won else (0, -target, 0)))
            else:
                add(team, won, points[seat % 2] - points[1 - seat % 2], points[seat % 2])
    for paired in state.rounds.values():
        for team in paired.byes if paired.called and state.settings.format.kind.takes_rounds else ():
            add(team, 1, target // 2, target)
    return records


def check_hall(state):
    """What holds after every event, in every format."""
    at_once = [team for m in state.matches if m.state in (Stage.READY, Stage.PLAYING) for team in seated(m)]
    assert len(at_once) == len(set(at_once))
    tables = [match.table for match in state.matches if match.state is Stage.PLAYING]
    assert len(tables) == len(set(tables))
    assert len({m.id for m in state.matches}) == len({m.number for m in state.matches}) == len(state.matches)
    assert not (state.up_next and any(table.open and not table.match for table in state.tables))
    afresh = state.format.follow(state.facts, Progress(), {})
    assert (afresh.lineups, afresh.partners, afresh.winners) == (
        state.progress.lineups,
        state.progress.partners,
        state.progress.winners,
    )
    undecided = any(match.state is not Stage.DONE for match in state.matches)
    assert not undecided or at_once
    assert not state.drawn or undecided or state.preview or state.champion or state.level_leaders
    records = plain_records(state)
    for team in state.standings:
        if not any(match.both_withdrew and match.side is not Side.ROUNDS for match in state.path(team.id)):
            assert (team.wins, team.margin, team.points) == records[team.id]
    if state.settings.format.kind.has_standings:
        check_places(state)


def check_places(state):
    records = plain_records(state, [Side.ROUNDS])
    cut = {team for paired in state.rounds.values() if paired.called for team in paired.cut}
    above = cut or ({state.champion} - {None})
    for team in state.standings:
        if team.id in above:
            assert team.place <= len(above)
        else:
            ahead = sum(other in above or records[other] > records[team.id] for other in records)
            assert team.place == 1 + ahead


def meetings(state, seats=((0, 1),)):
    """How often each two have had those seats at one table."""
    tables = [seated(match) for match in state.matches if match.side is Side.ROUNDS]
    return Counter(frozenset((table[one], table[other])) for table in tables for one, other in seats)

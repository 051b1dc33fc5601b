"""What the formats in which nobody is out have in common: standings, and a cut to end on."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Set
from dataclasses import replace

from core.tournament import errors
from core.tournament.choice import FormatChoice
from core.tournament.facts import Facts, Round
from core.tournament.formats.bracket import first_round, knockout_for, size_for
from core.tournament.formats.elimination import Elimination
from core.tournament.formats.format import Format, Progress
from core.tournament.formats.rounds_progress import cut_facts, follow, node_at, round_of
from core.tournament.formats.standings import Rank, Tally, lines_of, shared_places, tally
from core.tournament.schedule import Schedule
from core.tournament.views import Bye

_CUT = Elimination(knockout_for)


class InRounds(Format, ABC):
    follow = staticmethod(follow)

    @abstractmethod
    def planned_rounds(self, facts: Facts) -> int: ...

    @abstractmethod
    def has_room(self, facts: Facts, progress: Progress) -> bool:
        """Whether a late team would still get a match."""

    def latest_round(self, facts: Facts) -> int:
        return len(facts.rounds)

    def check_field(self, choice: FormatChoice, teams: int) -> None:
        if (choice.cut or 0) > teams:
            raise errors.CutTooLarge(cut=choice.cut, teams=teams)

    def accepts(self, facts: Facts) -> bool:
        drawn, planned, most = (
            set(facts.seeds.values()),
            self.planned_rounds(facts),
            facts.settings.format.cut,
        )

        def fits(number: int, paired: Round) -> bool:
            if paired.cut:
                whole = number == planned + 1 and 2 <= len(paired.cut) == len(paired.teams) <= (most or 0)
            else:
                whole = number <= planned and {len(table) for table in paired.tables} == {self.seats}
            in_turn = number <= len(facts.rounds) and (paired.called or number == len(facts.rounds))
            return whole and in_turn and len(drawn.intersection(teams := paired.teams)) == len(teams)

        return all(fits(number, paired) for number, paired in facts.rounds.items())

    def next_round(self, facts: Facts, progress: Progress) -> int | None:
        if not _all_played(facts, progress):
            return None
        staying, done, planned = len(facts.staying), len(facts.rounds), self.planned_rounds(facts)
        has_cut = done == planned and facts.settings.format.cut is not None
        return done + 1 if staying >= self.seats and (done < planned or has_cut) else None

    def pair(self, facts: Facts, progress: Progress) -> Round:
        return Round(cut=tuple(self.staying_in_order(facts, progress))[: facts.settings.format.cut])

    def is_over(self, facts: Facts, progress: Progress) -> bool:
        return _all_played(facts, progress) and self.next_round(facts, progress) is None

    def staying_in_order(self, facts: Facts, progress: Progress) -> dict[str, Tally]:
        """Of two that are level, the better seed comes first."""
        tallies = before_cut(facts, progress)
        return {team: tallies[team] for team in sorted(facts.staying, key=tallies.__getitem__, reverse=True)}

    def waiting(self, facts: Facts, progress: Progress) -> tuple[str, ...]:
        """Those with a bye whom a late team would make into a table, while that round has no result."""
        paired = facts.rounds.get(number := self.latest_round(facts))
        if not paired or not paired.called or any(round_of(key) == number for key in facts.results):
            return ()
        fills = len(paired.byes) == self.seats - 1 and facts.withdrawn.keys().isdisjoint(paired.byes)
        return paired.byes if fills else ()

    def open_byes(self, facts: Facts, progress: Progress) -> list[Bye]:
        if progress.cut is not None or not self.has_room(facts, progress):
            return []
        waiting = self.waiting(facts, progress)
        return [Bye(max(facts.seeds) + 1, waiting[0] if len(waiting) == 1 else None, ())]

    def leaders(self, facts: Facts, progress: Progress) -> list[str]:
        if not self.is_over(facts, progress):
            return []
        if progress.cut is not None:
            return _CUT.leaders(facts, progress.cut)
        return [team for team, place in shared_places(before_cut(facts, progress)).items() if place == 1]

    def places(self, facts: Facts, progress: Progress) -> dict[str, int]:
        ranks: dict[str, Rank] = {team: (0, *it) for team, it in before_cut(facts, progress).items()}
        if progress.cut is not None and (in_cut := cut_facts(facts)):
            ranks |= {team: (2, *ranks[team]) for team in in_cut.seeds.values()}
            ranks |= {team: (1, -place) for team, place in _CUT.places(in_cut, progress.cut).items()}
        elif facts.settings.chosen and facts.settings.chosen in self.leaders(facts, progress):
            ranks[facts.settings.chosen] = (1,)
        return shared_places(ranks)

    def finished(self, facts: Facts, progress: Progress) -> Set[str]:
        drawn = set(facts.seeds.values())
        if progress.cut is not None and (in_cut := cut_facts(facts)):
            return drawn.difference(in_cut.seeds.values()) | _CUT.finished(in_cut, progress.cut)
        return drawn if self.is_over(facts, progress) else facts.withdrawn.keys()

    def plan(self, facts: Facts, progress: Progress) -> Schedule:
        plan, staying = Schedule({}, {}, {}, {}, None), len(facts.staying)
        if progress.schedule is not None:
            plan.extend(progress.schedule)
        latest: dict[str, int] = {}
        for key in progress.lineups:
            if key < 0 and key not in progress.winners:
                for earlier in {latest[team] for team in progress.seated(key) if team in latest}:
                    plan.onward.setdefault(earlier, []).append(key)
                latest |= dict.fromkeys(progress.seated(key), key)
        if progress.cut is not None:
            return plan
        ending, called = set(latest.values()), sum(paired.called for paired in facts.rounds.values())

        def follow_on(keys: list[int]) -> None:
            plan.onward.update({key: plan.onward.get(key, []) + keys for key in ending})

        for number in range(called + 1, self.planned_rounds(facts) + 1):
            nodes = {node.key: node for node in (node_at(number, at) for at in range(staying // self.seats))}
            plan.extend(Schedule(nodes, dict.fromkeys(nodes, -number), {}, {}, None))
            follow_on(list(nodes))
            ending = set(nodes)
        if (size := min(staying, facts.settings.format.cut or 0)) >= 2:
            plan.extend(cut := knockout_for(frozenset(range(1, size + 1))))
            follow_on(list(cut.nodes))
        return plan


def before_cut(facts: Facts, progress: Progress) -> dict[str, Tally]:
    """Each drawn team's, top seed first."""
    last, lines = len(facts.rounds) - (progress.cut is not None), lines_of(facts, progress)
    drawn = (team for _, team in sorted(facts.seeds.items()))
    return {team: tally(line for line in lines[team] if line.round <= last) for team in drawn}


def with_bye_filled(paired: Round, team: str) -> Round:
    return replace(paired, tables=(*paired.tables, (*paired.byes, team)), byes=())


def with_first_matches(paired: Round) -> Round:
    """A cut, with the tables and byes of its first round."""
    if not (cut := paired.cut):
        return paired
    tables = [
        tuple(cut[seed - 1] for seed in two if seed <= len(cut)) for two in first_round(size_for(len(cut)))
    ]
    byes = tuple(table[0] for table in tables if len(table) == 1)
    return replace(paired, tables=tuple(table for table in tables if len(table) == 2), byes=byes)


def _all_played(facts: Facts, progress: Progress) -> bool:
    last = facts.rounds.get(len(facts.rounds))
    return bool(facts.seeds) and len(progress.winners) == len(progress.lineups) and (not last or last.called)

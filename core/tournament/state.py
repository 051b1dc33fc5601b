"""A tournament at one moment. Each view of it is worked out on first use."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from core.match.names import teams_told_apart
from core.match.record import Pair
from core.tournament import errors
from core.tournament.choice import Kind
from core.tournament.events import Event
from core.tournament.facts import Facts, Round, TournamentSettings
from core.tournament.formats.format import Format, Progress
from core.tournament.formats.kinds import format_of
from core.tournament.formats.rounds import with_first_matches
from core.tournament.formats.standings import lines_of, tally
from core.tournament.growing import GrowingList, GrowingMap
from core.tournament.log import Entry
from core.tournament.schedule import Schedule, Seating, Side, Source, Takes
from core.tournament.views import Bye, Entrant, Fixture, Line, Origin, ReceivedReport, Stage, Table


@dataclass(frozen=True)
class Tournament:
    id: str = ""
    log: GrowingList[Entry] = field(default_factory=GrowingList, repr=False)
    facts: Facts = field(default_factory=Facts, repr=False)
    progress: Progress = field(default_factory=Progress, repr=False)
    reports: GrowingMap[str, ReceivedReport] = field(default_factory=GrowingMap, repr=False)
    """Every report ever heard, by id. No undo forgets one, so a repeat never counts again."""
    team_ids_given: int = 0
    """How many team ids have been given out. None is used twice."""
    facts_changed: int = 0
    """How many changed facts the log holds."""
    undone: int = field(default=0, repr=False)
    """A bit for each entry of the log, set while it is undone. One undo can flip thousands."""
    play_entries: int = field(default=0, repr=False)
    """A bit for each entry, set if it is no undo and changed a call or a result."""
    nodes: Mapping[str, int] = field(default_factory=dict, repr=False)
    """The node of each match id, a second final that isn't needed included."""
    clock_shift: int = 0
    """The seconds of all its `ClockSet` events together."""

    @property
    def settings(self) -> TournamentSettings:
        return self.facts.settings

    @property
    def format(self) -> Format:
        return format_of(self.settings)

    @property
    def come_alone(self) -> bool:
        """Each of its teams is one person."""
        return self.settings.format.kind is Kind.INDIVIDUAL

    @property
    def drawn(self) -> bool:
        return bool(self.facts.seeds)

    @property
    def takes_sign_ups(self) -> bool:
        return self.settings.sign_up_open and not self.drawn

    @cached_property
    def events(self) -> tuple[Event, ...]:
        return tuple(entry.event for entry in self.log)

    def is_undone(self, index: int) -> bool:
        return bool(self.undone >> index & 1)

    @cached_property
    def teams(self) -> tuple[Entrant, ...]:
        """In the order of signing up."""
        return tuple(self._entrants.values())

    def team(self, team: str) -> Entrant:
        self.pair(team)
        return self._entrants[team]

    def pair(self, team: str) -> Pair:
        """For an event's checks, where `team` would count every team's wins at each event."""
        if team not in self.facts.pairs:
            raise errors.UnknownTeam(team=team)
        return self.facts.pairs[team]

    @cached_property
    def matches(self) -> tuple[Fixture, ...]:
        """Each comes after those that feed it."""
        return tuple(self._fixture(key) for key in self.progress.lineups)

    def match(self, match: str) -> Fixture:
        return self._fixture(self.key_of(match))

    def has_match(self, match: str) -> bool:
        return self.nodes.get(match) in self.progress.lineups

    def key_of(self, match: str) -> int:
        if not self.has_match(match):
            raise errors.UnknownMatch(match=match)
        return self.nodes[match]

    @cached_property
    def playing(self) -> dict[int, int]:
        """The node that is being played at each busy table."""
        calls = self.facts.calls
        return {calls[key].table: key for key in self.progress.playable if key in calls}

    @cached_property
    def table_numbers(self) -> list[int]:
        """With no limit set, as many as the teams could fill."""
        facts = self.facts
        count = facts.settings.tables or max([1, len(facts.pairs) // self.format.seats, *facts.closed])
        return sorted({*range(1, count + 1), *self.playing})

    @cached_property
    def tables(self) -> tuple[Table, ...]:
        busy = {table: self._fixture(key) for table, key in self.playing.items()}
        return tuple(Table(each, self.facts.is_open(each), busy.get(each)) for each in self.table_numbers)

    @cached_property
    def up_next(self) -> tuple[Fixture, ...]:
        """The ready matches that aren't held, in the order in which they will be called."""
        playable = map(self._fixture, self.progress.playable)
        ready = [match for match in playable if match.state is Stage.READY and not match.held]
        return tuple(sorted(ready, key=lambda each: (-self.schedule.chain[self.nodes[each.id]], each.number)))

    @cached_property
    def champion(self) -> str | None:
        if len(self._leaders) == 1:
            return self._leaders[0]
        return self.settings.chosen if self.settings.chosen in self._leaders else None

    @property
    def level_leaders(self) -> tuple[str, ...]:
        """Those among whom the desk has yet to choose the champion."""
        return () if self.champion else tuple(self._leaders)

    @cached_property
    def _leaders(self) -> list[str]:
        return self.format.leaders(self.facts, self.progress)

    @property
    def rounds(self) -> Mapping[int, Round]:
        return self.facts.rounds

    @property
    def planned_rounds(self) -> int | None:
        """Before any cut. None for a bracket."""
        return self.format.planned_rounds(self.facts)

    @property
    def current_round(self) -> int | None:
        """The earliest that can be played now, or else the last that was."""
        progress = self.progress
        if not self.rounds or not progress.lineups:
            return None
        return self.schedule.rounds[min(progress.playable) if progress.playable else max(progress.lineups)]

    @property
    def preview(self) -> tuple[int, Round] | None:
        """The round that the desk is looking at. It has no matches until it is called."""
        last = self.rounds.get(len(self.rounds))
        return (len(self.rounds), with_first_matches(last)) if last and not last.called else None

    @property
    def may_swap(self) -> bool:
        """Whether the latest round can be changed. A round robin's own can't."""
        last = self.rounds.get(len(self.rounds))
        return last is not None and (bool(last.cut) or self.settings.format.kind.takes_rounds)

    @cached_property
    def needs_pairing(self) -> bool:
        """Whoever stores the tournament then stores `transition.with_pairing` of it."""
        if self.preview:
            return not self.settings.look_first
        return self.format.next_round(self.facts, self.progress) is not None

    @cached_property
    def lines(self) -> Mapping[str, list[Line]]:
        return lines_of(self.facts, self.progress)

    def sides(self, match: Fixture) -> tuple[Pair | None, Pair | None]:
        """The names to show. In an individual event, each side's two people."""
        one, other = (self._entrants[team].shown if team else None for team in match.teams)
        if one and other and match.partners:
            with_one, with_other = (self._entrants[team].name for team in match.partners)
            return Pair((one.title, with_one)), Pair((other.title, with_other))
        return one, other

    @cached_property
    def standings(self) -> tuple[Entrant, ...]:
        """The drawn teams: those still in, then the others by place."""
        drawn = [team for team in self.teams if team.seed is not None]
        return tuple(
            sorted(drawn, key=lambda team: (team.place or 0, team.withdrawn, team.losses, team.seed))
        )

    def path(self, team: str) -> tuple[Fixture, ...]:
        return tuple(match for match in self.matches if match.slot_of(team) is not None)

    def next_match(self, team: str) -> Fixture | None:
        return next((match for match in self.path(team) if match.state is not Stage.DONE), None)

    @cached_property
    def open_byes(self) -> tuple[Bye, ...]:
        """First those that disturb no table."""
        byes = self.format.open_byes(self.facts, self.progress) if self.drawn else []
        return tuple(sorted(byes, key=lambda bye: len(bye.affected)))

    @property
    def held_reports(self) -> tuple[ReceivedReport, ...]:
        return tuple(self.reports.values_of(self.facts.pending))

    def is_reported(self, match: Fixture) -> bool:
        """A table has reported it, and it waits for the desk's answer."""
        return match.state is not Stage.DONE and match.id in self._reported

    @cached_property
    def _reported(self) -> set[str]:
        reports = (received.report for received in self.held_reports)
        return {it.match for it in reports if self.is_seated(it.match, it.seating)}

    def is_seated(self, match: str, seating: Seating) -> bool:
        """Whether they are who meet in that match now."""
        return seating.is_same(self.progress.seating(self.nodes.get(match, -1)))

    @property
    def schedule(self) -> Schedule:
        if self.progress.schedule is None:
            raise errors.NotDrawn
        return self.progress.schedule

    @cached_property
    def _entrants(self) -> dict[str, Entrant]:
        facts, progress = self.facts, self.progress
        seeds = {team: seed for seed, team in facts.seeds.items()}
        tallies = {team: tally(lines) for team, lines in self.lines.items()}
        places, finished = self.format.places(facts, progress), self.format.finished(facts, progress)
        ids = sorted(facts.pairs, key=lambda team: int(team[1:]))
        return {
            team: Entrant(
                id=team,
                pair=facts.pairs[team],
                shown=shown,
                checked_in=team in facts.present,
                seed=seeds.get(team),
                **tallies[team]._asdict(),
                losses=len(self.lines[team]) - tallies[team].wins,
                place=places.get(team),
                finished=team in finished,
                withdrawn=team in facts.withdrawn,
                paid=team in facts.paid,
            )
            for team, shown in zip(
                ids, teams_told_apart(tuple(facts.pairs[team] for team in ids)), strict=True
            )
        }

    def _fixture(self, key: int) -> Fixture:
        facts, node = self.facts, self.schedule.nodes[key]
        call, result, winner = facts.calls.get(key), facts.results.get(key), self.progress.winners.get(key)
        teams, desk_chooses = self.progress.lineups[key], key in self.progress.desk_chooses
        playable = key in self.progress.playable
        call = call if playable or (winner and not desk_chooses) else None
        begun = call or (facts.interrupted.get(key) if playable else None)
        fixed = begun or result
        if winner is not None:
            state = Stage.DONE
        else:
            state = Stage.PLAYING if call else Stage.READY if playable or desk_chooses else Stage.WAITING
        walkover = winner is not None and result is None
        # A final between withdrawn teams still names the champion.
        named = key not in self.progress.both_withdrew or node.side is Side.FINAL
        return Fixture(
            *facts.labels[key],
            side=node.side,
            round=self.schedule.rounds[key],
            position=node.position,
            rounds_to_final=self.schedule.chain[key] if node.side is Side.KNOCKOUT else None,
            teams=teams,
            partners=self.progress.partners.get(key),
            origins=(self._origin(node.sources[0]), self._origin(node.sources[1])),
            state=state,
            held=key in facts.holds and winner is None and not desk_chooses,
            table=call.table if call else None,
            rules=fixed.rules if fixed else facts.settings.rules_for(node.side),
            time_cap=begun.time_cap if begun else None if winner else facts.settings.time_cap,
            called_at=begun.at + self.clock_shift if begun else None,
            winner=winner if named else None,
            loser=self.progress.losers.get(key) if named else None,
            score=result.score if result else None,
            forfeit=result.forfeit if result else walkover,
            walkover=walkover,
            both_withdrew=key in self.progress.both_withdrew,
            desk_chooses=desk_chooses,
            finished_at=result.at + self.clock_shift if result else None,
        )

    def _origin(self, source: Source) -> Origin | None:
        return None if source.takes is Takes.SEED else Origin(source.takes, *self.facts.labels[source.of])

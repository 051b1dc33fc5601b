"""The match record: who played, by which rules, and what happened."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from itertools import accumulate
from typing import Annotated, TypeAlias

from core.codec.marks import LENIENT, NUMBERED, OMIT_DEFAULT, REQUIRED, Check, Key, Longest, json_object
from core.errors import NeedsFourPlayers, TooManyEvents
from core.match.events import Adjust, Deal, Draw, Event, Substitute
from core.match.fair_deal import Proof, check_record
from core.match.players import check_length
from core.match.rules import RecordRules, Rules
from core.match.seats import PerSeat, PerTeam, Seat, per_team
from core.match.state import Match, apply, replay

MAX_EVENTS = 20_000


def _two_names(names: list[str | None]) -> tuple[str, str]:
    first, second, *_ = *names, "", ""
    return first or "", second or ""


_TwoNames = Annotated[tuple[str, ...], Check(_two_names, read_as=Annotated[list[str | None], Longest(2)])]


@json_object(first=("name",))
@dataclass(frozen=True, slots=True)
class Pair:
    """A team's names. Any of them may be blank. In a match of two or three, it has one player."""

    players: _TwoNames = ("", "")
    name: str = ""

    @property
    def title(self) -> str:
        """
        >>> Pair(("Ana", "Cruz")).title
        'Ana & Cruz'
        """
        return self.name or " & ".join(player for player in self.players if player)


Teams: TypeAlias = tuple[Pair, ...]


def paired(names: Sequence[str], titles: PerTeam[str] | None = None) -> PerTeam[Pair]:
    """From the four names by seat, and the teams' own if they have any.

    >>> [pair.title for pair in paired(["Ana", "Ben", "Cruz", "Dee"])]
    ['Ana & Cruz', 'Ben & Dee']
    """
    return per_team(lambda team: Pair((names[team], names[team + 2]), titles[team] if titles else ""))


def player_at(teams: Teams, seat: Seat) -> str:
    return teams[seat % len(teams)].players[seat // len(teams)]


def with_player(teams: Teams, seat: Seat, name: str) -> Teams:
    place, team = divmod(seat, len(teams))
    players = (*teams[team].players[:place], name, *teams[team].players[place + 1 :])
    return (*teams[:team], replace(teams[team], players=players), *teams[team + 1 :])


def without_partners(teams: Teams) -> Teams:
    """Reading gives each team two names, which for a team of one is a blank too many."""
    for number, pair in enumerate(teams):
        if any(pair.players[1:]):
            check_length(f"teams[{number}].players", pair.players, 1)
    return tuple(replace(pair, players=pair.players[:1]) for pair in teams)


@dataclass(frozen=True, slots=True)
class Seating:
    """What a device needs, besides the events, to carry on a match that is played on it."""

    bots: Annotated[PerSeat[str | None], REQUIRED] = (None, None, None, None)
    ready: Annotated[frozenset[Seat], REQUIRED] = frozenset()
    deferred: Seat | None = None
    replayed: Annotated[int, OMIT_DEFAULT] = 0
    """How many of the first events came from another match, and so can't be undone."""


def _printable(label: str) -> str:
    return label if label.isprintable() else ""


def _iso_time(label: str) -> str:
    try:
        datetime.fromisoformat(_printable(label))
    except ValueError:
        return ""
    return label


def _legal(record: Record) -> Record:
    check_length("teams", record.teams, len(record.rules.teams))
    if not record.rules.is_partnership:
        if record.seating or record.proof:
            raise NeedsFourPlayers(players=record.rules.players)
        record = replace(record, teams=without_partners(record.teams))
    _ = record.match
    if record.proof is not None:
        check_record(record.rules, record.events, record.proof)
    return record


@json_object(
    format="bones-match", first=("id", "started", "rules", "teams", "seating", "deal_proof"), check=_legal
)
@dataclass(frozen=True)
class Record:
    """`id`, `started` and `seating` don't touch the score, so an odd one is dropped rather than refused."""

    rules: RecordRules = field(default_factory=Rules)
    teams: Annotated[Teams, Longest(3), REQUIRED] = (Pair(), Pair())
    """As the match began."""
    events: Annotated[tuple[Event, ...], Longest(MAX_EVENTS, TooManyEvents), NUMBERED, REQUIRED] = ()
    id: Annotated[str, Check(_printable), LENIENT, OMIT_DEFAULT] = ""
    started: Annotated[str, Check(_iso_time), LENIENT, OMIT_DEFAULT] = ""
    """ISO 8601, or blank where another program left it out."""
    seating: Annotated[Seating | None, LENIENT, OMIT_DEFAULT] = None
    proof: Annotated[Proof | None, Key("deal_proof"), OMIT_DEFAULT] = None

    @cached_property
    def match(self) -> Match:
        return replay(self.rules, self.events)

    @cached_property
    def seated(self) -> tuple[Teams, ...]:
        """Who had the seats before each event, and after the last."""

        def after(teams: Teams, event: Event) -> Teams:
            return with_player(teams, event.seat, event.name) if isinstance(event, Substitute) else teams

        return tuple(accumulate(self.events, after, initial=self.teams))

    @property
    def substitutes(self) -> list[str]:
        return [event.name for event in self.events if isinstance(event, Substitute)]

    @property
    def names(self) -> list[str]:
        """Each that it holds, of teams and of people."""
        return [*(name for pair in self.teams for name in (pair.name, *pair.players)), *self.substitutes]

    def renamed(self, rename: Callable[[str], str]) -> Record:
        """With each of its `names` changed."""
        teams = tuple(Pair(tuple(map(rename, pair.players)), rename(pair.name)) for pair in self.teams)
        events = (replace(e, name=rename(e.name)) if isinstance(e, Substitute) else e for e in self.events)
        return replace(self, teams=teams, events=tuple(events))

    @property
    def is_played(self) -> bool:
        """Its tiles were dealt by a device, not at a real table."""
        return self.seating is not None or any(isinstance(event, Deal) for event in self.events)

    @property
    def has_bots(self) -> bool:
        return self.seating is not None and any(self.seating.bots)

    def extended(self, *events: Event, seating: Seating | None = None) -> Record:
        """The record with more events, each checked, and without replaying the earlier ones."""
        match = self.match
        for event in events:
            match = apply(match, event)
        longer = replace(self, events=self.events + events, seating=seating or self.seating)
        longer.__dict__["match"] = match
        return longer

    def without_game_in_hand(self) -> Record:
        """All that may be shown or shared: it stops before the deal that is still secret."""
        return self if self.match.game is None else self._before_last_deal()

    def up_to_last_finished_game(self) -> Record:
        """Also without the deals that have been laid down since."""
        record = self.without_game_in_hand()
        while record.match.redeal_due:
            record = record._before_last_deal()
        return record

    def _before_last_deal(self) -> Record:
        last_deal = max(index for index, event in enumerate(self.events) if isinstance(event, Deal))
        # A penalty given in mid-game is no secret, and the totals need it.
        adjusts = tuple(event for event in self.events[last_deal:] if isinstance(event, Adjust))
        seating = self.seating and Seating(self.seating.bots)
        shuffles = sum(isinstance(event, Draw | Deal) for event in self.events[:last_deal])
        proof = self.proof and replace(self.proof, links=self.proof.links[:shuffles])
        return replace(self, events=self.events[:last_deal] + adjusts, seating=seating, proof=proof)

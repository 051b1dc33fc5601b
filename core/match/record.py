"""The match record: who played, by which rules, and what happened."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Annotated

from core.codec.marks import LENIENT, NUMBERED, OMIT_DEFAULT, REQUIRED, Check, Key, Longest, json_object
from core.errors import TooManyEvents
from core.match.events import Adjust, Deal, Draw, Event
from core.match.fair_deal import Proof, check_record
from core.match.rules import Rules
from core.match.seats import PerSeat, PerTeam, Seat
from core.match.state import Match, apply, replay

MAX_EVENTS = 20_000


def _two_names(names: list[str | None]) -> tuple[str, str]:
    first, second, *_ = *names, "", ""
    return first or "", second or ""


_TwoNames = Annotated[tuple[str, str], Check(_two_names, read_as=Annotated[list[str | None], Longest(2)])]


@json_object(first=("name",))
@dataclass(frozen=True, slots=True)
class Pair:
    """A team's names. Any of them may be blank."""

    players: _TwoNames = ("", "")
    name: str = ""

    @property
    def title(self) -> str:
        """
        >>> Pair(("Ana", "Cruz")).title
        'Ana & Cruz'
        """
        return self.name or " & ".join(player for player in self.players if player)


def player_at(teams: PerTeam[Pair], seat: Seat) -> str:
    return teams[seat.team].players[seat // 2]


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

    rules: Rules = field(default_factory=Rules)
    teams: Annotated[PerTeam[Pair], REQUIRED] = (Pair(), Pair())
    events: Annotated[tuple[Event, ...], Longest(MAX_EVENTS, TooManyEvents), NUMBERED, REQUIRED] = ()
    id: Annotated[str, Check(_printable), LENIENT, OMIT_DEFAULT] = ""
    started: Annotated[str, Check(_iso_time), LENIENT, OMIT_DEFAULT] = ""
    """ISO 8601, or blank where another program left it out."""
    seating: Annotated[Seating | None, LENIENT, OMIT_DEFAULT] = None
    proof: Annotated[Proof | None, Key("deal_proof"), OMIT_DEFAULT] = None

    @cached_property
    def match(self) -> Match:
        return replay(self.rules, self.events)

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
        if self.match.game is None:
            return self
        return self._before_last_deal()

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

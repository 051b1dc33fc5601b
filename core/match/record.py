"""The match record: who played, by which rules, and what happened."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property

from core.match.events import Adjust, Deal, Draw, Event
from core.match.fair_deal import Proof
from core.match.rules import Rules
from core.match.seats import PerSeat, PerTeam, Seat
from core.match.state import Match, apply, replay


@dataclass(frozen=True, slots=True)
class Pair:
    """A team's names. Any of them may be blank."""

    players: tuple[str, str] = ("", "")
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

    bots: PerSeat[str | None] = (None, None, None, None)
    ready: frozenset[Seat] = frozenset()
    deferred: Seat | None = None
    replayed: int = 0
    """How many of the first events came from another match, and so can't be undone."""


@dataclass(frozen=True)
class Record:
    rules: Rules = field(default_factory=Rules)
    teams: PerTeam[Pair] = (Pair(), Pair())
    events: tuple[Event, ...] = ()
    id: str = ""
    started: str = ""
    """ISO 8601, or blank where another program left it out."""
    seating: Seating | None = None
    proof: Proof | None = None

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

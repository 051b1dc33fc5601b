"""What this device saw of a match's dealing, to check against the server's proof."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from core.errors import Refusal
from core.match import fair_deal
from core.match.dealing import deal_from, draw_from
from core.match.events import Play
from core.match.fair_deal import Proof
from core.match.game import count_doubles
from core.match.rules import DOUBLES_TO_LAY_DOWN, FirstOpener, Rules
from core.match.tiles import Hand
from core.table.state import Phase, TableView


class Verdict(Enum):
    VERIFIED = auto()
    WITHOUT_OUR_VALUE = auto()
    """All checks out, but this device put no randomness in."""
    PROOF_HOLDS = auto()
    """All checks out, but this device doesn't know what the seat put in: it was not in the lobby."""
    FAILED = auto()


@dataclass(frozen=True)
class SeenDeals:
    chain_end: str
    value: str = ""
    """Chosen only after `chain_end` was seen."""
    accepted: bool = False
    values: list[str] | None = None
    """Everyone's, as they stood when play began."""
    hands: dict[str, list[str]] = field(default_factory=dict)
    """The hand shown for each shuffle, by the shuffle's number."""

    def updated_from(self, table: TableView, proof: Proof) -> SeenDeals:
        """Each thing is noted when first seen, and never revised."""
        known = table.known
        noted = replace(self, accepted=self.accepted or self.value in proof.values)
        if table.phase is not Phase.LOBBY and self.values is None:
            noted = replace(noted, values=sorted(proof.values))
        if known.hand:
            played = [move.tile for move in known.moves if isinstance(move, Play) and move.seat is known.seat]
            dealt = sorted(map(str, (*known.hand, *played)))
            noted = replace(noted, hands={str(len(proof.links) + 1): dealt} | self.hands)
        return noted

    def judge(self, table: TableView, proof: Proof) -> Verdict:
        """Of every shuffle that is over."""
        known = table.known
        try:
            fair_deal.check_chain(proof)
        except Refusal:
            return Verdict.FAILED
        shuffles = [fair_deal.shuffle(known.rules, link, proof.values) for link in proof.links]
        hands = {
            str(number): sorted(map(str, deal_from(known.rules, tiles).hands[known.seat or 0]))
            for number, tiles in enumerate(shuffles, start=1)
        }
        in_hand = str(len(shuffles) + 1) if any(known.counts) else None
        draws = int(known.rules.first_opener is FirstOpener.DRAW)
        sound = (
            proof.chain_end == self.chain_end
            and self.values == sorted(proof.values)
            and (self.value in proof.values or not self.accepted)
            and len(shuffles) >= known.games + draws
            # Links can't be skipped in search of a better deal: one not played must hold five doubles.
            and sum(not _could_be_laid_down(known.rules, tiles) for tiles in shuffles[draws:]) <= known.games
            and known.drawn == (draw_from(shuffles[0]).tiles if draws else None)
            and all(hands.get(number) == hand for number, hand in self.hands.items() if number != in_hand)
        )
        if not sound:
            return Verdict.FAILED
        if self.accepted:
            return Verdict.VERIFIED
        return Verdict.WITHOUT_OUR_VALUE if self.value else Verdict.PROOF_HOLDS


def _could_be_laid_down(rules: Rules, tiles: Hand) -> bool:
    hands = deal_from(rules, tiles).hands
    return rules.five_doubles and any(count_doubles(hand) >= DOUBLES_TO_LAY_DOWN for hand in hands)

"""What keeping score uses, beyond what every screen has."""

from dataclasses import dataclass

from app.state.collection import Collection
from app.state.match_links import LiveScore, TournamentEntry
from app.state.matches import MatchStore
from app.state.players import PlayerStore
from app.state.ui import Ui


@dataclass(eq=False)
class ScorekeeperJob(Ui):
    matches: MatchStore
    players: PlayerStore
    live_scores: Collection[LiveScore]
    entries: Collection[TournamentEntry]

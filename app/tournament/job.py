"""What a tournament uses, beyond what every screen has."""

from dataclasses import dataclass

from app.device.storage import Storage
from app.state.club_store import ClubStore
from app.state.collection import Collection
from app.state.match_links import LiveScore, TournamentEntry
from app.state.matches import MatchStore
from app.state.ui import Ui


@dataclass(eq=False)
class TournamentJob(Ui):
    matches: MatchStore
    live_scores: Collection[LiveScore]
    entries: Collection[TournamentEntry]
    storage: Storage
    club: ClubStore

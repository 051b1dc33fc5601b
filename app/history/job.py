"""What History uses, beyond what every screen has."""

from dataclasses import dataclass

from app.device.storage import Storage
from app.state.club import ClubFile
from app.state.matches import MatchStore
from app.state.players import PlayerStore
from app.state.ui import Ui


@dataclass(eq=False)
class HistoryJob(Ui):
    matches: MatchStore
    players: PlayerStore
    storage: Storage
    club_files: list[ClubFile]

"""What the club uses, beyond what every screen has."""

from dataclasses import dataclass

from app.device.storage import Storage
from app.state.club import ClubFile
from app.state.club_store import ClubStore
from app.state.matches import MatchStore
from app.state.players import PlayerStore
from app.state.ui import Ui


@dataclass(eq=False)
class ClubJob(Ui):
    matches: MatchStore
    players: PlayerStore
    storage: Storage
    club: ClubStore
    club_files: list[ClubFile]

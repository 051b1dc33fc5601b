"""What playing on this device uses, beyond what every screen has."""

from dataclasses import dataclass

from app.state.matches import MatchStore
from app.state.players import PlayerStore
from app.state.ui import Ui


@dataclass(eq=False)
class PlayJob(Ui):
    matches: MatchStore
    players: PlayerStore

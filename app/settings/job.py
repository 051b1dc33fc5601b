"""What Settings uses, beyond what every screen has."""

from dataclasses import dataclass

from app.state.players import PlayerStore
from app.state.ui import Ui


@dataclass(eq=False)
class SettingsJob(Ui):
    players: PlayerStore

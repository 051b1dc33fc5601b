"""`random`: any of the seat's actions, each as likely as the next."""

from __future__ import annotations

from random import Random

from core.table.state import Action, TableView


def choose(view: TableView, random: Random) -> Action:
    return random.choice(view.actions)

"""The one place where the server's bots think. Only a view goes in, and only an action comes out."""

from random import Random

from core.bots import choose
from core.table import Action, TableView

_RANDOM = Random()


async def think(level: str, view: TableView) -> Action:
    return choose(level, view, _RANDOM)

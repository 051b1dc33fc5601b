"""Taking back one change, however old, and keeping all that doesn't rest on it."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from core.tournament import errors
from core.tournament.events import Undo
from core.tournament.facts import MAX_TEAMS, Address, Facts, look_up, overwritten
from core.tournament.log import Entry
from core.tournament.progress import follow
from core.tournament.state import Tournament

# Teams that were called this many seconds ago have hardly begun, and can give the table back.
JUST_CALLED = 300
_PLAY = ("calls", "results")


def step(state: Tournament, event: Undo) -> Facts:
    """The target's own facts go back, provided that nothing has changed them since."""
    if not 0 <= event.index < len(state.log):
        raise errors.UnknownChange
    if state.is_undone(event.index):
        raise errors.AlreadyUndone
    own = state.log[event.index].own
    if any(look_up(state.facts, address) != new for address, (_, new) in own.items()):
        raise errors.Superseded
    facts = overwritten(state.facts, {address: old for address, (old, _) in own.items()})
    return replace(facts, undone={**facts.undone, event.index: True})


def unwind(state: Tournament, event: Undo, facts: Facts) -> Facts:
    """What followed from the target goes back too, wherever it still can."""
    entry = state.log[event.index]
    back: dict[Address, Any] = {}
    recall = event.at - entry.event.at < JUST_CALLED or _nothing_played_since(state, entry)
    numbers = {label.number for label in facts.labels.values()}
    ids = {label.id for label in facts.labels.values()}
    for (name, key), (old, new) in entry.knock_on.items():
        if name == "results" or look_up(facts, (name, key)) != new:
            continue
        if name == "calls":
            goes_back = recall and (key in state.playing.values() or ("results", key) in entry.own)
        elif name == "labels":
            goes_back = old is not None and old.number not in numbers and old.id not in ids
        else:
            goes_back = True
        if goes_back:
            back[name, key] = old
    facts = overwritten(facts, back)
    _check_teams(facts)
    return _restore_cleared(entry, facts)


def check_held(state: Tournament, event: Undo, facts: Facts) -> None:
    """A result or a call that came back must have found its teams and its table."""
    for address, (old, _) in state.log[event.index].own.items():
        if (
            old is not None
            and address[0] in (*_PLAY, "seeds", "withdrawn")
            and look_up(facts, address) != old
        ):
            raise errors.Superseded


def _nothing_played_since(state: Tournament, entry: Entry) -> bool:
    return not any(
        name in _PLAY
        for later in state.log[entry.index + 1 :]
        if not state.is_undone(later.index) and not isinstance(later.event, Undo)
        for name, _ in (*later.own, *later.knock_on)
    )


def _check_teams(facts: Facts) -> None:
    """A team can't vanish from under a later check-in or draw, nor stand in the draw twice."""
    drawn = set(facts.seeds.values())
    if not drawn <= facts.present.keys() <= facts.pairs.keys() or len(drawn) < len(facts.seeds):
        raise errors.Superseded
    if len(facts.pairs) > MAX_TEAMS:
        raise errors.TooManyTeams(most=MAX_TEAMS)
    if 1 in facts.seeds:
        size = 1 << (max(facts.seeds) - 1).bit_length()
        if any(seed not in facts.seeds for seed in range(1, size // 2 + 1)):
            raise errors.Superseded


def _restore_cleared(entry: Entry, facts: Facts) -> Facts:
    cleared = {address: old for address, (old, _) in entry.knock_on.items() if address[0] in _PLAY and old}
    spare = {key: old for (name, key), old in cleared.items() if name == "results"}
    lineups = follow(facts, spare).lineups
    back = {}
    for address, old in cleared.items():
        now = look_up(facts, address)
        if old.teams == lineups.get(address[1]) and (now is None or now.teams != old.teams):
            back[address] = old
    # A result comes back with the call under which it was played.
    back |= {address: old for address, old in cleared.items() if ("results", address[1]) in back}
    return overwritten(facts, back)

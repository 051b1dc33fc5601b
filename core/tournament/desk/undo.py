"""Taking back one change, however old, and keeping all that doesn't rest on it."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from core.tournament import errors
from core.tournament.desk.rounds import PAIRING, without_outdated
from core.tournament.events import Event, PairRound, Undo
from core.tournament.facts import Address, Facts, look_up, overwritten, without
from core.tournament.formats.kinds import format_of
from core.tournament.limits import MAX_TEAMS
from core.tournament.log import Entry
from core.tournament.state import Tournament

# Teams that were called this many seconds ago have hardly begun, and can give the table back.
JUST_CALLED = 300
_PLAY = ("calls", "results")
_TEAMS = ("pairs", "present", "seeds", "rounds")


def step(state: Tournament, event: Undo) -> Facts:
    """The target's own facts go back, provided that nothing has changed them since."""
    if not 0 <= event.index < len(state.log):
        raise errors.UnknownChange
    if state.is_undone(event.index):
        raise errors.AlreadyUndone
    entry = state.log[event.index]
    facts = _taken_back(_without_next_round(state, event), entry)
    if facts is None or state.undone & entry.toggled != entry.left_undone:
        raise errors.Superseded
    return facts


def _taken_back(facts: Facts, entry: Entry) -> Facts | None:
    if any(look_up(facts, address) != new for address, (_, new) in entry.own.items()):
        return None
    return overwritten(facts, {address: old for address, (old, _) in entry.own.items()})


def _without_next_round(state: Tournament, event: Undo) -> Facts:
    """A round that was paired because of the target goes back with it, while it has hardly begun."""
    entry, *after = state.log[event.index : event.index + 2]
    if not after or not isinstance(after[0].event, PairRound) or after[0].event.by != PAIRING:
        return state.facts
    just_called = event.at - state.clock_shift - after[0].steady_at < JUST_CALLED
    replaced_one = any(name == "rounds" for name, _ in (*entry.own, *entry.side_effects))
    played_since = (state.play_entries & ~state.undone) >> entry.index + 2
    goes_back = (just_called or replaced_one) and not played_since
    return (goes_back and _taken_back(state.facts, after[0])) or state.facts


def toggled_by(state: Tournament, event: Event) -> int:
    """A bit for each entry that the event takes back or brings back."""
    return state.log[event.index].toggled | 1 << event.index if isinstance(event, Undo) else 0


def is_play(entry: Entry) -> bool:
    return not entry.toggled and any(name in _PLAY for name, _ in (*entry.own, *entry.side_effects))


def unwind(state: Tournament, event: Undo, facts: Facts) -> Facts:
    """What followed from the target goes back too, wherever it still can."""
    entry = state.log[event.index]
    back: dict[Address, Any] = {}
    played_since = (state.play_entries & ~state.undone) >> entry.index + 1
    recall = event.at - state.clock_shift - entry.steady_at < JUST_CALLED or not played_since
    if facts.rounds is not state.rounds:  # A round that has gone frees its matches' numbers.
        left = state.format.follow(facts, state.progress, {}).lineups
        facts = replace(facts, labels=without(facts.labels, *facts.labels.keys() - left.keys()))
    labels = facts.labels.values() if any(name == "labels" for name, _ in entry.side_effects) else ()
    numbers, ids = {label.number for label in labels}, {label.id for label in labels}
    for (name, key), (old, new) in entry.side_effects.items():
        if name == "results" or look_up(facts, (name, key)) != new:
            continue
        if name == "calls":
            goes_back = recall and (key in state.playing.values() or ("results", key) in entry.own)
        elif name == "labels":
            goes_back = old is not None and old.number not in numbers and old.id not in ids
        else:
            # A round that was never called is paired anew.
            goes_back = name != "rounds" or old is None or old.called
        if goes_back:
            back[name, key] = old
    facts = overwritten(facts, back)
    if any(name in _TEAMS or key == "format" for name, key in (*entry.own, *back)):
        _check_teams(without_outdated(state.facts, facts))
    return _restore_cleared(state, entry, facts)


def check_held(state: Tournament, event: Undo, facts: Facts) -> None:
    """A result or a call that came back must have found its teams and its table."""
    for address, (old, _) in state.log[event.index].own.items():
        if (
            old is not None
            and address[0] in (*_PLAY, "seeds", "withdrawn")
            and look_up(facts, address) != old
        ):
            raise errors.Superseded


def _check_teams(facts: Facts) -> None:
    """A team can't vanish from under a later check-in or draw, nor stand in the draw twice."""
    drawn = set(facts.seeds.values())
    if not drawn <= facts.present.keys() <= facts.pairs.keys() or len(drawn) < len(facts.seeds):
        raise errors.Superseded
    if len(facts.pairs) > MAX_TEAMS:
        raise errors.TooManyTeams(most=MAX_TEAMS)
    same_kind = facts.settings.drawn_as is facts.settings.format.kind
    if 1 in facts.seeds and not (same_kind and format_of(facts.settings).accepts(facts)):
        raise errors.Superseded


def _restore_cleared(state: Tournament, entry: Entry, facts: Facts) -> Facts:
    cleared = {
        address: old for address, (old, _) in entry.side_effects.items() if address[0] in _PLAY and old
    }
    if not cleared:
        return facts
    restorable = {key: old for (name, key), old in cleared.items() if name == "results"}
    progress = state.format.follow(facts, state.progress, restorable)
    back = {}
    for address, old in cleared.items():
        now = look_up(facts, address)
        if old.seating == progress.seating(address[1]) and (now is None or now.seating != old.seating):
            back[address] = old
    # A result comes back with the call under which it was played.
    back |= {address: old for address, old in cleared.items() if ("results", address[1]) in back}
    return overwritten(facts, back)

"""`apply`: the one checked step from an event to the next state."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from core.errors import Refusal
from core.formats.fields import Field
from core.tournament import errors, notes, reports, results, signup, tables, undo
from core.tournament import events as ev
from core.tournament.events import Event
from core.tournament.facts import (
    MAX_EVENTS,
    MAX_TEXT,
    MAX_TOUCHED,
    MAX_WAITING,
    Facts,
    Label,
    Patch,
    difference,
)
from core.tournament.log import Called, Entry
from core.tournament.settling import settle
from core.tournament.state import Tournament
from core.tournament.views import Filed, Fixture


def apply(state: Tournament, event: Event) -> Tournament:
    """The tournament after one more event, or a named Refusal. A repeated report changes nothing."""
    if isinstance(event, ev.Report) and reports.is_repeat(state, event):
        return state
    after = _advance(state, event)
    if (touched := after.log[-1].affected) and not event.force:
        raise errors.WouldAffect([label.id for label in touched], [label.number for label in touched])
    return after


def affected(state: Tournament, event: Event) -> tuple[Fixture, ...]:
    """The playing or done matches, as they now stand, that the event would clear or take off a table."""
    after = apply(state, replace(event, force=True))
    return () if after is state else tuple(state.match(label.id) for label in after.log[-1].affected)


def replay(tournament_id: str, events: Iterable[Event]) -> Tournament:
    return extended(Tournament(tournament_id), events)


def extended(state: Tournament, events: Iterable[Event]) -> Tournament:
    """With more stored events. A Refusal carries the index of the event at fault."""
    for index, event in enumerate(events, start=len(state.log)):
        try:
            state = apply(state, event)
            if len(state.log) == index:
                # Skipping it would shift the indexes by which later events are undone.
                raise errors.ReportRepeated
        except Refusal as refusal:
            refusal.event = index
            raise
    return state


def _advance(state: Tournament, event: Event) -> Tournament:
    if len(state.log) >= MAX_EVENTS:
        raise errors.LogFull(most=MAX_EVENTS)
    Field(event.by, "by").text(MAX_TEXT)
    facts = _step(state, event)
    if event.answers or isinstance(event, ev.Decline):
        facts = notes.answer(facts, event.answers)
    if len(facts.pending) > MAX_WAITING:
        raise errors.TooManyWaiting(most=MAX_WAITING)
    direct = difference(state.facts, facts)
    if isinstance(event, ev.Undo):
        facts = undo.unwind(state, event, facts)
    facts, progress = settle(state, facts, event.at)
    if isinstance(event, ev.Undo):
        undo.check_held(state, event, facts)
    heard = state.reports
    if isinstance(event, ev.Report):
        heard = {**heard, event.id: Filed(event, reports.held_for(state, event))}
    named = max([state.teams_named, *(int(key[1:]) for name, key in direct if name == "pairs")])
    after = Tournament(state.id, state.log, facts, progress, heard, named)
    entry = _entry(state, after, event, direct)
    if (touched := state.touched + len(entry.own) + len(entry.knock_on)) > MAX_TOUCHED:
        raise errors.TooMuchRedone(most=MAX_TOUCHED)
    return replace(after, log=(*state.log, entry), touched=touched)


def _step(state: Tournament, event: Event) -> Facts:
    if isinstance(event, ev.Undo):
        return undo.step(state, event)
    if isinstance(event, ev.Report | ev.Approve | ev.Dismiss):
        return reports.step(state, event)
    if isinstance(event, ev.SetResult | ev.ClearResult | ev.Withdraw):
        return results.step(state, event)
    if isinstance(event, ev.Move | ev.Hold | ev.Release | ev.AddTable | ev.CloseTable | ev.ReopenTable):
        return tables.step(state, event)
    if isinstance(event, ev.Note):
        return notes.step(state, event)
    return signup.step(state, event)


def _entry(before: Tournament, after: Tournament, event: Event, direct: Patch) -> Entry:
    patch = difference(before.facts, after.facts)
    match, teams = _subject(before, event, direct)
    pairs = {**after.facts.pairs, **before.facts.pairs}
    names = {team: pairs[team].title for team in teams if team in pairs}
    called = [
        Called(*after.facts.labels[key], table, after.facts.calls[key].teams)
        for table, key in sorted(after.playing.items())
        if before.playing.get(table) != key or ("calls", key) in patch
    ]
    return Entry(
        index=len(before.log),
        event=event,
        match=match,
        names=before.log[event.index].names if isinstance(event, ev.Undo) else names,
        called=tuple(called),
        affected=tuple(label for label in _touched(before, after, event) if label != match),
        own={address: values for address, values in patch.items() if address in direct},
        knock_on={address: values for address, values in patch.items() if address not in direct},
    )


def _subject(state: Tournament, event: Event, direct: Patch) -> tuple[Label | None, Iterable[str]]:
    """The match and the teams that an event is about."""
    if isinstance(event, ev.Undo):
        return state.log[event.index].match, ()
    if isinstance(event, ev.Approve | ev.Dismiss):
        event = state.reports[event.report].report
    if isinstance(event, ev.Report):
        known = state.has_match(event.match)
        return state.facts.labels[state.key_of(event.match)] if known else None, event.teams
    if isinstance(event, ev.SetResult | ev.ClearResult | ev.Move | ev.Hold | ev.Release):
        key = state.key_of(event.match)
        return state.facts.labels[key], filter(None, state.progress.lineups[key])
    if isinstance(event, ev.CheckIn | ev.SetPaid | ev.Withdraw):
        return None, event.teams
    if isinstance(event, ev.EditTeam | ev.RemoveTeam):
        return None, (event.team,)
    seeded = [new for (name, _), (_, new) in direct.items() if name == "seeds"]
    return None, seeded or [key for name, key in direct if name == "pairs"]


def _touched(before: Tournament, after: Tournament, event: Event) -> list[Label]:
    was, now = before.progress, after.progress
    # A withdrawal plainly ends its team's match, but an undo that ends one should say so first.
    may_end = not isinstance(event, ev.Undo)
    keys = [
        key
        for key, winner in was.winners.items()
        if now.winners.get(key) != winner or now.lineups[key] != was.lineups[key]
    ]
    keys += [
        key
        for key in before.playing.values()
        if now.lineups.get(key) != was.lineups[key]
        or not (may_end if key in now.winners else key in after.facts.calls)
    ]
    return [before.facts.labels[key] for key in sorted(keys)]

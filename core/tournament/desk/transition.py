"""`apply`: the one checked step from an event to the next state."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from core import codec
from core.errors import Refusal
from core.tournament import errors
from core.tournament import events as ev
from core.tournament.desk import notes, reports, results, rounds, signup, tables, undo
from core.tournament.desk.settling import nodes_by_id, settle
from core.tournament.events import Event
from core.tournament.facts import Facts, Label, Patch, difference
from core.tournament.formats.format import Progress
from core.tournament.limits import MAX_EVENTS, MAX_TOUCHED, MAX_WAITING
from core.tournament.log import Called, Entry
from core.tournament.schedule import Side
from core.tournament.state import Tournament
from core.tournament.views import Fixture, ReceivedReport


def apply(state: Tournament, event: Event) -> Tournament:
    """The tournament after one more event, or a named Refusal. A repeated report changes nothing."""
    # Its definition has the limits, so a desk never writes a file that it can't read.
    codec.read(Event, codec.write(event))
    return _apply_well_formed(state, event)


def _apply_well_formed(state: Tournament, event: Event) -> Tournament:
    if isinstance(event, ev.Report) and reports.is_repeat(state, event):
        return state
    after = _advance(state, event)
    if (touched := after.log[-1].affected) and not event.force:
        raise errors.WouldAffect([label.id for label in touched], [label.number for label in touched])
    return after


def with_pairing(state: Tournament, at: float) -> Tournament:
    """With the round that is due, or the same object if none is."""
    while state.needs_pairing:
        state = apply(state, rounds.next_event(state, at))
    return state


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
            state = _apply_well_formed(state, event)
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
    facts = _step(state, event)
    if event.answers or isinstance(event, ev.Decline):
        facts = notes.answer(facts, event.answers)
    if len(facts.pending) > MAX_WAITING:
        raise errors.TooManyWaiting(most=MAX_WAITING)
    direct = difference(state.facts, facts)
    if isinstance(event, ev.Undo):
        facts = undo.unwind(state, event, facts)
    facts, progress = settle(state, facts, event.at - state.clock_shift)
    if isinstance(event, ev.Undo):
        undo.check_held(state, event, facts)
    heard = state.reports
    if isinstance(event, ev.Report):
        heard = heard.plus(event.id, ReceivedReport(event, reports.held_for(state, event)))
    named = max([state.team_ids_given, *(int(key[1:]) for name, key in direct if name == "pairs")])
    entry = _entry(state, facts, progress, event, direct)
    if (touched := state.facts_changed + len(entry.own) + len(entry.side_effects)) > MAX_TOUCHED:
        raise errors.TooMuchRedone(most=MAX_TOUCHED)
    return Tournament(
        id=state.id,
        log=state.log.plus(entry),
        facts=facts,
        progress=progress,
        reports=heard,
        team_ids_given=named,
        facts_changed=touched,
        undone=state.undone ^ entry.toggled,
        play_entries=state.play_entries | undo.is_play(entry) << entry.index,
        nodes=state.nodes if facts.labels is state.facts.labels else nodes_by_id(facts.labels),
        clock_shift=state.clock_shift + (event.seconds if isinstance(event, ev.ClockSet) else 0),
    )


def _step(state: Tournament, event: Event) -> Facts:
    if isinstance(event, ev.Undo):
        return undo.step(state, event)
    if isinstance(event, ev.Reporting):
        return reports.step(state, event)
    if isinstance(event, ev.Outcome):
        return results.step(state, event)
    if isinstance(event, ev.Placing):
        return tables.step(state, event)
    if isinstance(event, ev.Note):
        return notes.step(state, event)
    if isinstance(event, ev.Pairing):
        return rounds.step(state, event)
    return signup.step(state, event)


def _entry(before: Tournament, facts: Facts, progress: Progress, event: Event, direct: Patch) -> Entry:
    patch = difference(before.facts, facts)
    match, teams = _subject(before, event, direct)
    pairs = {team: before.facts.pairs.get(team) or facts.pairs.get(team) for team in teams}
    names = {team: pair.title for team, pair in pairs.items() if pair}
    changed = sorted(progress.revisited.union(key for name, key in patch if name == "calls"))
    called = [
        Called(*facts.labels[key], call.table, call.seating)
        for key in changed
        if key in progress.playable
        and (call := facts.calls.get(key))
        and (before.playing.get(call.table) != key or ("calls", key) in patch)
    ]
    toggled = undo.toggled_by(before, event)
    return Entry(
        index=len(before.log),
        event=event,
        steady_at=event.at - before.clock_shift,
        match=match,
        names=before.log[event.index].names if isinstance(event, ev.Undo) else names,
        called=tuple(sorted(called, key=lambda each: each.table)),
        affected=tuple(
            label for label in _touched(before, facts, progress, event, changed) if label != match
        ),
        own={address: values for address, values in patch.items() if address in direct},
        side_effects={address: values for address, values in patch.items() if address not in direct},
        toggled=toggled,
        left_undone=toggled & ~before.undone,
    )


def _subject(state: Tournament, event: Event, direct: Patch) -> tuple[Label | None, Iterable[str]]:
    """The match and the teams that an event is about."""
    if isinstance(event, ev.Undo):
        return state.log[event.index].match, ()
    if isinstance(event, ev.Approve | ev.Dismiss):
        event = state.reports[event.report].report
    if isinstance(event, ev.Report):
        known = state.has_match(event.match)
        return state.facts.labels[state.key_of(event.match)] if known else None, event.seating.everyone
    if isinstance(event, ev.SetResult | ev.ClearResult | ev.Move | ev.Hold | ev.Release):
        key = state.key_of(event.match)
        return state.facts.labels[key], state.progress.seated(key)
    if isinstance(event, ev.CheckIn | ev.SetPaid | ev.Withdraw | ev.Swap):
        return None, event.teams
    if isinstance(event, ev.EditTeam | ev.RemoveTeam | ev.ChooseChampion):
        return None, (event.team,)
    seeded = [new for (name, _), (_, new) in direct.items() if name == "seeds"]
    return None, seeded or [key for name, key in direct if name == "pairs"]


def _touched(
    before: Tournament, facts: Facts, now: Progress, event: Event, changed: list[int]
) -> list[Label]:
    was = before.progress
    # A withdrawal plainly ends its team's match, but an undo that ends one should say so first.
    may_end = not isinstance(event, ev.Undo)

    def is_touched(key: int) -> bool:
        other_teams = now.lineups.get(key) != was.lineups.get(key)
        other_teams |= now.partners.get(key) != was.partners.get(key)
        if key in was.winners:
            if key not in before.facts.results and before.schedule.nodes[key].side is Side.ROUNDS:
                return False  # A forfeit on which no other match rests.
            return other_teams or now.winners.get(key) != was.winners[key]
        carries_on = may_end if key in now.winners else key in facts.calls
        return key in before.facts.calls and (other_teams or not carries_on)

    return [before.facts.labels[key] for key in changed if is_touched(key)]

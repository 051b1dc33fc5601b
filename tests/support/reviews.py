"""Played records to review, and what a seat's passes say, worked out without the code under test."""

from random import Random

from core.bots import choose, finish
from core.match.dealing import shuffled
from core.match.events import Pass
from core.match.record import Record
from core.match.rules import Rules
from core.match.seats import SEATS
from core.match.state import Match
from core.review.timeline import trace
from core.table.state import Table, act, table_view, use_shuffle


def played(seed, games=1, level="random", rules=None):
    rules = rules or Rules(target=500)
    random, table, events = Random(seed), Table(Match(rules)), []
    while len(table.match.finished) < games:
        if table.needs_shuffle:
            table, event = use_shuffle(table, shuffled(rules, random))
        else:
            table, event = act(table, choose(level, table_view(table, table.awaited[0]), random))
        events += [event] if event else []
    return Record(rules, events=tuple(events))


def positions(record, game_number):
    return finish(trace(record, game_number)).tables


def ends_after(ends, play):
    if play.on is None:
        return list(play.tile)
    ends = list(ends)
    ends[ends.index(play.on)] = sum(play.tile) - play.on
    return ends


def passed_on(moves):
    ends, numbers = None, {seat: set() for seat in SEATS}
    for move in moves:
        if isinstance(move, Pass):
            numbers[move.seat].update(ends)
        else:
            ends = ends_after(ends, move)
    return numbers

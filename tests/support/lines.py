"""Lines of tiles from real games."""

from dataclasses import replace
from random import Random

from app.table.commentary import plays_in
from app.table.line.layout import open_ways
from core.match.dealing import deal_from, shuffled
from core.match.events import Bend, Start
from core.match.game import legal_moves
from core.match.seats import Team
from core.match.state import Match, apply


def played_line(seed):
    random, match = Random(seed), apply(Match(), Start(Team.A))
    match = apply(match, deal_from(match.rules, shuffled(match.rules, random)))
    while match.game:
        match = apply(match, random.choice(legal_moves(match.game, match.game.to_move[0])))
    return plays_in(match.finished[0].game.moves)


def turned_at_random(plays, chance, random):
    """The plays with the turns that had room, how many turns were asked for, and how many were refused."""
    turned, asked, refused = plays[:1], 0, 0
    for play in plays[1:]:
        bend = random.choice(list(Bend)) if random.random() < chance else None
        is_refused = bool(bend) and all(way.bend is not bend for way in open_ways(turned, play))
        asked, refused = asked + bool(bend), refused + is_refused
        turned += (replace(play, bend=None if is_refused else bend),)
    return turned, asked, refused

"""Tables to test with: a fresh deal, each step of a random match, and a twin with other hidden tiles."""

from dataclasses import replace
from random import Random

from core.match.dealing import shuffled
from core.match.events import Play, Start
from core.match.rules import BlockWinner, CountedPips, Rules, TiedBlock, TileSet
from core.match.seats import SEATS, Team
from core.match.state import Match, replay
from core.table.state import Table, act, table_view, use_shuffle
from tests.support.positions import deal

HOUSE_RULES = {
    "tournament": Rules(target=50),
    "double_six": Rules(target=50, set=TileSet.DOUBLE_SIX),
    "lowest_team": Rules(target=50, block_winner=BlockWinner.LOWEST_TEAM),
    "same_team_starts": Rules(target=50, tied_block=TiedBlock.SAME_TEAM_STARTS),
    "every_hand": Rules(target=50, counted_pips=CountedPips.EVERY_HAND),
    "no_five_doubles": Rules(target=50, five_doubles=False),
    "capicua": Rules(target=50, capicua=True),
}


def dealt(*wanted, ready=(), starter=Team.A, **rules):
    rules = Rules(**rules)
    return Table(replay(rules, [Start(starter), deal(*wanted, rules=rules)]), frozenset(ready))


def opening(*wanted, **options):
    return dealt(*wanted, ready=SEATS, **options)


def random_tables(rules, seed):
    """Each table of one match of random actions, from the lobby to the win."""
    random, table = Random(seed), Table(Match(rules))
    while table.match.winner is None:
        yield table
        if table.needs_shuffle:
            table, _ = use_shuffle(table, shuffled(rules, random))
        else:
            table, _ = act(table, random.choice(table_view(table, random.choice(table.awaited)).actions))
    yield table


def with_hidden_tiles_shuffled(table, seat, random):
    """The same table, but for the tiles that `seat` can't see, set-aside ones included."""
    match, game = table.match, table.match.game
    seen = {move.tile for move in game.moves if isinstance(move, Play)}
    seen.update(() if seat is None else game.hands[seat])
    hidden = [tile for tile in shuffled(match.rules, random) if tile not in seen]
    hands = tuple(
        hand if holder is seat else tuple(hidden.pop() for _ in hand)
        for holder, hand in zip(SEATS, game.hands, strict=True)
    )
    return replace(table, match=replace(match, game=replace(game, hands=hands)))

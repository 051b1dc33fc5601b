"""`master`'s features against the trainer's, its pauses, and what it costs to import."""

import json
import subprocess
import sys
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from random import Random

import pytest

from core.bots import finish, think
from core.bots.master import weights
from core.bots.master.features import Sight
from core.bots.master.network import evaluate, layers
from core.bots.master.policy import CLUB_SHARE
from core.match.events import Deal, Pass, Start
from core.match.rules import Rules
from core.match.seats import Seat
from core.match.state import replay
from core.match.view import view_of
from core.table.state import table_view
from tests.support.positions import play, tiles
from tests.support.tables import opening, random_tables

ROOT = Path(__file__).parents[3]
SAMPLE = [
    json.loads(line) for line in (ROOT / "tests/samples/master-features.jsonl").read_text().splitlines()
]


@pytest.mark.parametrize("row", SAMPLE)
def test_features_are_the_ones_that_it_was_trained_on(row):
    moves = [play(*move) if len(move) > 1 else Pass(Seat(move[0])) for move in row["moves"]]
    deal = Deal(tuple(tiles(hand) for hand in row["hands"]))
    match = replay(Rules(), [Start(moves[0].seat.team), deal, *moves[:-1]])
    match = replace(match, totals=tuple(150 - need for need in row["needs"]))
    club_score, features = Sight(view_of(match, moves[-1].seat)).describe(moves[-1])
    assert features == pytest.approx(row["features"], abs=2e-4)
    assert club_score == pytest.approx(row["club"], abs=2e-3)


def test_the_weights_fit_the_features_and_the_download():
    first, second, last = layers()
    assert {len(neuron) for neuron in first} == {len(SAMPLE[0]["features"]) + 1}
    assert {len(neuron) for neuron in second} == {len(first) + 1}
    assert [len(neuron) for neuron in last] == [len(second)]
    assert Path(weights.__file__).stat().st_size < 300_000


def test_importing_the_bots_leaves_the_weights_alone():
    code = "import sys, core.bots, core.review; print('core.bots.master.weights' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip() == "False"


def test_it_pauses_for_each_play_that_it_weighs():
    view = table_view(opening("9-9 9-8 9-7"), Seat.SOUTH)
    assert len(list(think("master", view, Random(0)))) >= len(view.known.legal) == 10


def test_thinking_about_many_tables_in_turns_ends_in_the_best_rated_play_of_each():
    def rating(view, play):
        club_score, features = Sight(view.known).describe(play)
        return CLUB_SHARE * club_score + evaluate(features)

    tables = (table for table in random_tables(Rules(target=150), 4) if len(table.awaited) == 1)
    views = (table_view(table, *table.awaited) for table in tables)
    views = [view for view in views if view.known.moves and len(view.known.legal) > 1]
    assert len(views) > 20
    thoughts = [think("master", view, Random(1)) for view in views]
    for _pause in range(2):
        for thought in thoughts:
            next(thought)
    for view, thought in zip(views, thoughts, strict=True):
        best = max(rating(view, play) for play in view.known.legal)
        assert rating(view, finish(thought)) == pytest.approx(best)


@pytest.mark.parametrize("level", ["random", "heavy", "club"])
def test_a_level_with_no_pauses_gives_its_own_modules_choice(level):
    module, tables = import_module(f"core.bots.{level}"), random_tables(Rules(target=50), 4)
    views = [table_view(table, seat) for table in tables for seat in table.awaited]
    views = [view for view in views if len(view.actions) > 1]
    assert len(views) > 10
    for view in views:
        assert finish(think(level, view, Random(1))) == module.choose(view, Random(1))

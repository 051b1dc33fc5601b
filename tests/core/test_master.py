"""`master`'s features against the trainer's, its pauses, and what it costs to import."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from core.bots import LEVELS, choose, finish, think
from core.bots.master import weights
from core.bots.master.features import Sight
from core.bots.master.network import layers
from core.events import Deal, Pass, Start
from core.match import replay
from core.rules import Rules
from core.seats import Seat
from core.table import table_view
from core.view import view_of
from tests.support.positions import play, tiles
from tests.support.tables import opening, random_tables

ROOT = Path(__file__).parent.parent.parent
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


@pytest.mark.parametrize("level", LEVELS)
def test_thinking_ends_in_the_same_action_as_choosing(level):
    for table in random_tables(Rules(target=50), 4):
        for view in (table_view(table, seat) for seat in table.awaited):
            assert finish(think(level, view, Random(1))) == choose(level, view, Random(1))

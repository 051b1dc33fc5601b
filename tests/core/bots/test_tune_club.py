"""The script that makes `club`'s weights."""

import runpy
import shutil

import pytest

from core.bots import club
from core.bots.arena import play_round, player, standing
from core.match.rules import Rules
from scripts import tune_club

pytestmark = pytest.mark.skipif(not shutil.which("g++"), reason="the tuner needs g++")


@pytest.fixture(scope="module")
def gradient(tmp_path_factory):
    return tune_club.build_simulator(tmp_path_factory.mktemp("tuner"))


def test_the_seed_decides_the_weights(gradient):
    first, again, other = (tune_club.tune(gradient, seed, steps=3) for seed in (1, 1, 2))
    assert first == again != other


def test_a_short_run_from_zero_writes_weights_that_beat_heavy(gradient, tmp_path, monkeypatch):
    path = tmp_path / "weights.py"
    path.write_text(tune_club.module(*tune_club.tune(gradient, 1, steps=60), seed=1, steps=60))
    written = runpy.run_path(str(path))
    for name in ("EARLY", "LATE"):
        monkeypatch.setattr(club, name, club.Habits(**written[name]))
    players = (player("club"), player("heavy"))
    assert standing(play_round(players, Rules(), 1, number) for number in range(30)).interval[0] > 0.5

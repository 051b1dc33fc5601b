"""The short soak."""

from tests.soak.run import soak


def test_nothing_acknowledged_is_lost_or_doubled_through_kills_and_crashes(postgres, tmp_path):
    tally = soak(postgres, tmp_path, faults=6, seed=7)
    assert (tally["servers killed"], tally["database crashes"]) == (4, 2)
    assert tally["matches replayed"] >= 4
    for what in (
        "tournaments replayed",
        "dropped replies",
        "repeated requests",
        "failed connections",
        "503s",
    ):
        assert tally[what], what

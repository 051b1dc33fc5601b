"""A tournament's CSV files."""

import csv
import io

from app.tournament.desk.exports import matches_csv, standings_csv
from core.match.record import Pair
from core.tournament.desk.transition import replay
from core.tournament.events import AddTeams, Draw, SetResult

STAMP = {"by": "desk", "at": 0}
TEAMS = (Pair(("@Ana", 'Cruz, "Jr"'), "=1+1"), Pair(("بن", "Dee"), "<b>Ñu</b>"))


def rows_of(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))[1:]


def test_each_holds_the_results_with_names_as_text():
    events = [AddTeams(TEAMS, True, **STAMP), Draw(("t1", "t2"), **STAMP)]
    for _match in range(2):
        (match,) = (match for match in replay("evening", events).matches if match.table and not match.winner)
        events.append(SetResult(match.id, "t1", (155, 90), **STAMP))
    state = replay("evening", events)
    assert rows_of(standings_csv(state)) == [
        ["1", "'=1+1", "'@Ana", 'Cruz, "Jr"', "1", "2", "0", "120", "300"],
        ["2", "<b>Ñu</b>", "بن", "Dee", "2", "0", "2", "-120", "180"],
    ]
    assert [row[2:] for row in rows_of(matches_csv(state))] == [
        ["'=1+1", "<b>Ñu</b>", "155", "90", "'=1+1", ""]
    ] * 2

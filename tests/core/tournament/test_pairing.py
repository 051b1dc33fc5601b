"""Each round of small fields against every other way to pair it."""

import json
import subprocess
import sys
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from core.messages import tournament_file
from core.tournament import events as ev
from core.tournament.desk.transition import replay
from server.site.pairing_library import pairing_library
from tests.support.cases import TESTS
from tests.support.formats import Hall, meetings, plain_records

PARTNERS, OPPONENTS = ((0, 2), (1, 3)), ((0, 1), (0, 3), (2, 1), (2, 3))


def every_pairing(items):
    if not items:
        yield ()
    for at in range(1, len(items)):
        for rest in every_pairing(items[1:at] + items[at + 1 :]):
            yield ((items[0], items[at]), *rest)


def looked_at(kind, teams, seed):
    """Each round as it is paired, with the order, wins and byes before it."""
    hall, random = Hall(kind, teams, rounds=teams - 1 + teams % 2, look_first=True), Random(seed)
    while hall.state.preview:
        state, (number, paired) = hall.state, hall.state.preview
        records = plain_records(state)
        staying = [team.id for team in state.teams if not team.withdrawn]
        order = sorted(staying, key=records.get, reverse=True)
        byes = Counter(team for n, each in state.rounds.items() if n < number for team in each.byes)
        yield state, paired, order, {team: records[team][0] for team in order}, byes
        hall.do(ev.CallRound, number)
        if seed % 2 and number == 2:
            hall.do(ev.Withdraw, (random.choice(staying),))
        hall.play_round(random) if hall.playing() else None


def bye_cost(resting, order, byes):
    return sum(byes[team] for team in resting), -sum(map(order.index, resting))


@pytest.mark.parametrize("teams", range(3, 11))
@pytest.mark.parametrize("seed", range(4))
def test_no_swiss_pairing_is_better(teams, seed):
    for state, paired, order, wins, byes in list(looked_at("swiss", teams, seed))[1:]:
        met = meetings(state)

        def cost(tables, resting, met=met, order=order, wins=wins, byes=byes):
            return (
                sum(met[frozenset(two)] for two in tables),
                bye_cost(resting, order, byes),
                sum((wins[one] - wins[other]) ** 2 for one, other in tables),
                sum((order.index(one) - order.index(other)) ** 2 for one, other in tables),
            )

        assert cost(paired.tables, paired.byes) == min(
            cost(tables, resting)
            for resting in combinations(order, len(order) % 2)
            for tables in every_pairing([team for team in order if team not in resting])
        )


@pytest.mark.parametrize(("people", "seed"), [(4, 0), (5, 0), (6, 1), (7, 2), (8, 0), (8, 1), (8, 2), (9, 4)])
def test_no_seating_of_people_is_better(people, seed):
    for state, paired, order, wins, byes in looked_at("individual", people, seed):
        partners, opponents = meetings(state, PARTNERS), meetings(state, OPPONENTS)

        def cost(tables, partners=partners, opponents=opponents, order=order, wins=wins):
            twos = [two for table in tables for two in combinations(table, 2)]
            places = [[order.index(person) for person in table] for table in tables]
            return (
                sum(partners[frozenset((it[a], it[b]))] for it in tables for a, b in PARTNERS),
                sum((wins[one] - wins[other]) ** 2 for one, other in twos),
                sum(opponents[frozenset((it[a], it[b]))] for it in tables for a, b in OPPONENTS),
                sum((order.index(one) - order.index(other)) ** 2 for one, other in twos),
                sum(abs(a + c - b - d) for a, b, c, d in places),
            )

        assert (cost(paired.tables)[0], bye_cost(paired.byes, order, byes)) == min(
            (sum(partners[frozenset(side)] for side in sides), bye_cost(resting, order, byes))
            for resting in combinations(order, len(order) % 4)
            for sides in every_pairing([person for person in order if person not in resting])
        )
        assert cost(paired.tables) == min(
            cost([(a, b, c, d) for (a, c), (b, d) in tables])
            for sides in every_pairing([person for person in order if person not in paired.byes])
            for tables in every_pairing(sides)
        )


def test_a_stored_round_is_replayed_as_it_was_paired():
    hall = Hall("swiss", 4, rounds=2)
    other_way = ev.PairRound(1, (("t4", "t1"), ("t2", "t3")), by="pairing", at=hall.now)
    state = replay("evening", [*hall.state.events[:-1], other_way])
    assert [match.teams for match in state.matches] == list(other_way.tables)


SCRIPT = """
import json, sys
from core.messages import tournament_file
from core.tournament.desk.transition import with_pairing
state = tournament_file.loads(sys.stdin.read())
assert "networkx" not in sys.modules
print(json.dumps(with_pairing(state, 0).rounds[3].tables))
assert not hasattr(sys.modules["networkx"], "Graph")
"""


def test_only_pairing_imports_networkx_and_the_browser_s_part_of_it_pairs_the_same(tmp_path):
    for name, data in pairing_library().items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    hall, random = Hall("swiss", 31), Random(0)
    hall.play_round(random)
    hall.play_round(random)
    unpaired = tournament_file.dumps(replay("evening", hall.state.events[:-1]))
    script = f"import sys; sys.path[:0] = {[str(tmp_path), str(TESTS.parent)]}\n{SCRIPT}"
    run = subprocess.run(
        [sys.executable, "-c", script], input=unpaired, capture_output=True, text=True, check=True
    )
    assert list(map(tuple, json.loads(run.stdout))) == hall.tables(3)
    assert b"NetworkX Developers" in pairing_library()["networkx/LICENSE.txt"]

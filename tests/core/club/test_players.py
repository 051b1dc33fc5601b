from hypothesis import given, settings
from hypothesis import strategies as st

from core import codec
from core.club.players import Player, Players
from core.match.names import fold

CLUB = Players().including(["ramon ", "Ana", "Tito", "Ramon", "Ramón", "", "Player 2"])


def test_case_and_accents_make_no_new_player():
    assert CLUB.listed == ["Ramón", "Ana", "Tito"]
    assert CLUB.having_played(["Eva", "", "TITO"]).listed == ["Eva", "Tito", "Ramón", "Ana"]


def test_a_name_given_twice_at_a_table_is_two_people():
    assert CLUB.at_one_table(["ramon", "", "RAMÓN", ""]) == ("Ramón", "", "Ramón (2)", "")
    assert CLUB.at_one_table(["José", "Jose"]) == ("José", "José (2)")
    assert CLUB.including(["Ana (2)"]).namesake("ana") == "ana (3)"


def test_a_renamed_player_is_found_by_either_name():
    club = CLUB.renamed("Tito", "Alberto Ruiz")
    assert club.name_of("tito") == "Alberto Ruiz"
    assert club.starting_with("ti") == club.starting_with("RU") == ["Alberto Ruiz"]


def test_a_merge_can_be_undone():
    merged = CLUB.renamed("Tito", "Ramón")
    assert merged.all == (Player("Ramón", ("Tito",)), Player("Ana"))
    assert merged.parted("Tito") == CLUB


def test_one_taken_off_the_list_comes_back_by_playing():
    club = CLUB.with_listed(["ana"], False)
    assert "Ana" not in club.including(["Ana"]).listed
    assert "Ana" in club.having_played(["Ana"]).listed


NAMES = st.sampled_from(["Ana", "ANA", "Ána", "Ben", "Cruz", "Dee", ""])


@settings(max_examples=60, derandomize=True)
@given(st.lists(st.tuples(st.sampled_from(["play", "rename", "part", "join"]), NAMES, NAMES), max_size=10))
def test_no_name_is_lost_or_belongs_to_two_players(steps):
    club = Players()
    for step, one, other in steps:
        before = {fold(name) for player in club.all for name in player.names}
        club = {
            "play": club.having_played([one, other]),
            "rename": club.renamed(one, other),
            "part": club.parted(one),
            "join": club.joined_by(Players().renamed(one, other)),
        }[step]
        names = [fold(name) for player in club.all for name in player.names]
        assert len(names) == len(set(names))
        assert before <= set(names)
    assert codec.read(Players, codec.write(club)) == club

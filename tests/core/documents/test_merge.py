"""What a set of versions comes to, corner by corner."""

from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import codec
from core.club.merging import PlayersMet
from core.documents import errors, kinds
from core.documents.club import Club
from core.documents.migrating import migrated
from core.documents.versions import changed_by, digest
from core.match.events import Score, Substitute
from core.match.record import Pair, Record, Seating
from core.match.rules import Rules
from core.match.seats import Seat
from core.messages.documents import Finisher, Migrated, NamedRules, PlayerName, TournamentResults, Version
from tests.support.cases import SAMPLES
from tests.support.clubs import TOMORROW, TONIGHT, Phone, played, rungs, share
from tests.support.matches import random_match


def made(revision, *replaces, lost=0, **keys):
    body = None if lost is None else kinds.body_of(played("m", lost=lost))
    return kinds.checked(Version("match/m", revision, replaces, body, **keys))


def union(versions):
    documents = {}
    for version in versions:
        documents |= changed_by(documents, [version])
    return documents


def shown(*versions):
    """The losers' points in each version that stands, which is the same in each order."""
    (answer,) = {
        tuple(
            one.summary.totals[1]
            for match in Club(union(order)).all_matches
            if not match.removed
            for one in match.choices
        )
        for order in permutations(versions)
    }
    return answer


@pytest.fixture
def phones():
    keeper = Phone()
    return keeper, keeper.member(), keeper.member()


VERSIONS = st.builds(
    lambda revision, replaces, lost, keeper, device: made(
        revision, *replaces, lost=lost, keeper=keeper, device=device
    ),
    st.sampled_from("abcd"),
    st.lists(st.sampled_from("abcd"), max_size=2),
    st.sampled_from([None, 1, 2, 3]),
    st.booleans(),
    st.sampled_from("xy"),
)


@settings(max_examples=60, derandomize=True)
@given(st.lists(VERSIONS, min_size=1, max_size=6), st.booleans(), st.randoms(use_true_random=False))
def test_order_and_repeats_do_not_matter(versions, erased, random):
    versions += [made("e", "a", lost=None, erases=True), made("f", "e", keeper=True)] * erased
    shuffled = random.sample(versions * 2, 2 * len(versions))
    assert union(shuffled) == union(versions) == changed_by({}, shuffled)
    assert len(Club(union(versions)).all_matches) == any(one.body for one in union(versions)["match/m"])


def test_the_version_made_after_seeing_the_other_stands():
    assert shown(made("z", lost=1), made("a", "z", lost=2)) == (2,)
    assert shown(made("a", lost=1), made("c", "a", "b", lost=3)) == (3,)


def test_a_wrong_clock_decides_nothing(phones):
    keeper, slow, _ = phones
    keeper.keep(played("m", lost=1))
    slow.time = 0
    share(keeper, slow)
    slow.keep(played("m", lost=2))
    share(keeper, slow)
    assert keeper.totals() == slow.totals() == {"m": [150, 2]}


def test_two_bodies_under_one_revision_leave_the_lower_digest():
    one, other = made("a", lost=1), made("a", lost=2)
    lower = min(one, other, key=lambda version: digest(version.body.text))
    assert shown(one, other) == (lower.summary.totals[1],)
    assert shown(one, other, made("a", lost=None)) == ()


def test_revisions_that_replace_each_other_count_as_made_at_once():
    assert sorted(shown(made("a", "b", lost=1), made("b", "a", lost=2))) == [1, 2]
    ring = made("a", "b", lost=1), made("b", "c", lost=2), made("c", "a", "old", lost=3), made("old", lost=4)
    assert sorted(shown(*ring)) == [1, 2, 3]
    assert shown(*ring, made("d", "a", lost=5)) == (5,)
    assert shown(made("a", "a", lost=1)) == (1,)


def test_a_removal_beats_each_members_version_and_only_the_keeper_brings_it_back():
    versions = (
        made("a"),
        made("gone", "a", lost=None),
        made("unseen", "a", lost=1),
        made("seen", "gone", lost=2),
    )
    assert shown(*versions) == ()
    assert shown(*versions, made("back", "a", "gone", lost=3, keeper=True))[0] == 3


def test_two_corrections_made_at_once_are_both_kept_until_someone_chooses(phones):
    keeper, one, other = phones
    one.keep(played("m"))
    share(*phones)
    one.keep(played("m", lost=1))
    other.keep(played("m", lost=2))
    share(*phones)
    assert keeper.club.conflicts == one.club.conflicts == other.club.conflicts
    (conflict,) = other.club.conflicts
    other.do("choose", conflict.choices[1])
    share(*phones)
    assert (keeper.club.conflicts, keeper.totals()) == ([], {"m": list(conflict.choices[1].summary.totals)})


def test_a_correction_replaces_only_what_its_author_saw(phones):
    keeper, one, _ = phones
    (first,) = one.keep(played("m"))
    share(*phones)
    keeper.keep(played("m", lost=1))
    share(*phones)
    one.do("put_match", played("m", lost=2), after=first)
    assert len(one.club.match("m").choices) == 2


def test_a_match_that_carries_the_other_on_needs_no_choice(phones):
    _, one, other = phones
    whole = played("m", lost=20)
    one.keep(replace(whole, events=whole.events[:1]))
    other.keep(whole)
    share(one, other)
    assert (one.club.conflicts, one.totals(), one.keep(whole)) == ([], {"m": [150, 20]}, [])


def twin_of(record, match_id, minutes):
    """As the other team's phone has it."""
    events = tuple(Score(event.team.other, event.points) for event in record.events)
    return replace(played(match_id, minutes=minutes), teams=record.teams[::-1], events=events)


def test_twins_count_once_but_a_rematch_counts(phones):
    _, ours, theirs = phones
    ours.keep(played("first"), played("rematch", minutes=15))
    theirs.keep(twin_of(played(""), "same", 14), played("later", minutes=36), played("unlike", lost=1))
    share(*phones)
    assert sorted(match.ids for match in ours.club.all_matches) == [
        ("first",),
        ("later",),
        ("rematch", "same"),
        ("unlike",),
    ]


def test_matches_with_no_names_or_no_time_are_not_twins(phones):
    for number, phone in enumerate(phones):
        phone.keep(played(f"blank{number}", ",,,"), replace(played(f"timeless{number}"), started=""))
    share(*phones)
    assert len(phones[0].club.matches) == 6


def test_twins_stay_one_through_corrections_and_go_together(phones):
    keeper, ours, theirs = phones
    ours.keep(played("a"))
    theirs.keep(played("b", "ana,CRUZ,Dee,Ben", minutes=20), played("b", lost=5, minutes=20))
    share(*phones)
    assert (keeper.totals(), keeper.club.conflicts) == ({"b": [150, 5]}, [])
    ours.keep(played("a", lost=6))
    theirs.keep(played("b", lost=7, minutes=20))
    share(*phones)
    assert sorted(one.summary.totals[1] for one in keeper.club.conflicts[0].choices) == [6, 7]
    ours.keep(played("a", lost=8))
    share(*phones)
    assert (keeper.totals(), keeper.club.conflicts) == ({"a": [150, 8]}, [])
    keeper.do("remove", "match/b")
    assert keeper.totals() == {}
    keeper.do("remove_match", "a")
    keeper.do("bring_back", "b")
    assert (keeper.totals(), keeper.club.conflicts) == ({"a": [150, 8]}, [])


def test_a_copy_removed_before_twins_went_together_leaves_the_other(phones):
    keeper = phones[0]
    keeper.keep(played("kept"))
    old = [migrated("match/copy", kinds.body_of(played("copy")), Migrated.ACCEPTED, "other")]
    old.append(migrated("match/copy", None, Migrated.SERVER, "other"))
    assert [one.id for one in Club(keeper.club.documents | union(map(kinds.checked, old))).matches] == [
        "kept"
    ]


@pytest.mark.parametrize("since", [(), ("rename", "Ana", "Anita"), ("forget", "Ana", TOMORROW)])
def test_a_twin_that_arrives_after_its_match_was_erased_does_not_count_and_is_erased_too(phones, since):
    keeper, ours, theirs = phones
    ours.keep(played("a"), played("rematch", minutes=15))
    theirs.keep(twin_of(played(""), "late", 2))
    keeper.take(ours.file())
    keeper.do("erase_match", "a")
    if since:
        keeper.do(*since)
    share(*phones)
    assert [list(phone.totals()) for phone in phones] == [["rematch"]] * 3
    assert {version.key for version in keeper.do("erase_late_twins") if version.erases} == {"match/late"}
    assert (keeper.club.match("late"), keeper.do("erase_late_twins")) == (None, [])


def test_a_twin_of_a_match_that_was_erased_only_by_a_link_can_be_brought_back(phones):
    keeper, heir, theirs = phones
    keeper.keep(played("a"))
    theirs.keep(played("late", minutes=2))
    keeper.do("erase_match", "a")
    heir.take(keeper.link())
    heir.copy.take_over()
    heir.take(theirs.link())
    assert (heir.totals(), heir.do("erase_late_twins")) == ({}, [])
    heir.do("bring_back", "late")
    assert list(heir.totals()) == ["late"]


def test_erasing_twins_leaves_a_rematch_with_the_same_score(phones):
    keeper, ours, theirs = phones
    ours.keep(played("a"), played("rematch", minutes=15))
    theirs.keep(played("b", minutes=1))
    share(*phones)
    keeper.do("erase_match", "a")
    assert list(keeper.totals()) == ["rematch"]


@pytest.mark.parametrize("is_late", [False, True])
def test_twins_count_once_on_every_phone_after_one_of_their_players_is_forgotten(phones, is_late):
    keeper, ours, theirs = phones
    ours.keep(played("a", "Zoila,Ana,Ben,Dee"))
    theirs.keep(played("b", "Zoila,Ana,Ben,Dee", minutes=1))
    share(keeper, ours, *[theirs] * (not is_late))
    keeper.do("rename", "Zoila", "Zoilita")
    keeper.do("forget", "Zoilita", TOMORROW)
    share(*phones)
    for phone in phones:
        assert {one["name"]: one["won"] for one in rungs(phone.club)} == {
            "Ana": 1,
            "Ben": 0,
            "Dee": 0,
            "?": 1,
        }
        assert phone.club.conflicts == []


def test_a_club_is_worked_out_in_steps_and_not_again_for_a_change_that_touches_no_match(phones):
    keeper = phones[0]
    keeper.keep(*(played(f"m{day}", days=day) for day in range(20)))
    first = keeper.club
    assert len(list(first.steps())) > 20
    keeper.do("save_rules", NamedRules("Ours", Rules(100)))
    assert (list(keeper.club.steps(first)), keeper.club.matches) == ([], first.matches)
    keeper.do("remove_match", "m3")
    list(keeper.club.steps(first))
    assert len(keeper.club.matches) == 19


def test_the_keeper_parts_twins(phones):
    keeper, ours, theirs = phones
    ours.keep(played("a"))
    theirs.keep(played("b", minutes=3))
    share(*phones)
    keeper.do("part", "a")
    share(*phones)
    assert list(ours.totals()) == ["a", "b"]
    keeper.do("rejoin", "b")
    assert keeper.club.match("b").ids == ("a", "b")


def test_a_member_makes_none_of_the_keepers_changes(phones):
    keeper, member, other = phones
    member.keep(played("m"), played("gone", days=1))
    other.keep(played("twin"))
    share(*phones)
    keeper.do("remove_match", "gone")
    share(*phones)
    before = member.club.documents
    for edit, *arguments in (
        ("remove_match", "m"),
        ("erase_match", "m"),
        ("bring_back", "gone"),
        ("part", "m"),
        ("forget", "Ana", TOMORROW),
        ("rename", "Ana", "Anita"),
        ("rename", "Ana", "ANA"),
        ("set_listed", "Ana", False),
        ("start_season", 5),
    ):
        with pytest.raises(errors.NotKeeper):
            member.do(edit, *arguments)
    with pytest.raises(errors.MatchRemoved):
        member.keep(played("gone", lost=9))
    assert member.club.documents == before


def test_two_phones_that_type_one_new_name_make_one_player(phones):
    keeper, one, other = phones
    one.do("add_players", ["jose"])
    other.do("add_players", ["José", other.club.players.including(["José"]).namesake("José")])
    one.keep(played("m", "JOSE,A,B,C"))
    share(*phones)
    assert (
        sorted(keeper.club.players.listed)
        == sorted(one.club.players.listed)
        == ["A", "B", "C", "José", "José (2)"]
    )
    assert keeper.club.matches[0].teams[0].players[0] == "JOSE"


def test_a_rename_and_a_merge_reach_everyone_and_can_be_undone(phones):
    keeper, member, _ = phones
    member.keep(played("a", "Tito,A,B,C"), played("b", "Beto,A,B,C", days=1))
    share(*phones)
    keeper.do("rename", "Tito", "Alberto")
    keeper.do("rename", "beto", "Alberto")
    member.do("add_players", ["Eva"])
    keeper.do("set_listed", "C", False)
    share(*phones)
    assert {one["name"]: one["won"] for one in rungs(member.club)} == {"Alberto": 2, "A": 2, "B": 0, "C": 0}
    assert member.club.players.listed == ["Alberto", "A", "B", "Eva"]
    keeper.do("separate", "Beto")
    share(*phones)
    assert [member.club.players.name_of(name) for name in ("tito", "beto")] == ["Alberto", "Beto"]


def test_merges_made_at_once_in_a_ring_leave_one_player():
    names = PlayerName("A", "B"), PlayerName("B", "C"), PlayerName("C", "A"), PlayerName("D", "C")
    club = Club(
        union(kinds.checked(Version(kinds.key_of(one), "r", (), kinds.body_of(one))) for one in names)
    )
    assert [player.names for player in club.players.all] == [("A", "B", "C", "D")]


def test_two_who_have_met_are_not_merged(phones):
    keeper = phones[0]
    keeper.keep(played("m", lost=40))
    keeper.do("rename", "Ben", "Benito")
    for other in ("Cruz", "Benito"):
        with pytest.raises(PlayersMet, match="both played in Ana & Cruz 150–40 Ben & Dee, 2027-01-05"):
            keeper.do("rename", "Ana", other)


def test_seasons_rules_and_results_are_shared(phones):
    keeper, one, other = phones
    results = TournamentResults("Copa", TONIGHT.isoformat(), (Finisher(1, Pair(("Ana", "Cruz")), 4, 0),))
    one.keep(played("old", days=-2), played("new"))
    keeper.do("start_season", start := int(TONIGHT.timestamp()) - 60)
    one.do("save_tournament", "copa", results)
    one.do("save_rules", NamedRules("Ours", Rules(100)))
    other.do("save_rules", NamedRules("ours", Rules(200)))
    share(*phones)
    assert ([match.id for match in other.club.season()], other.club.tournaments) == (
        ["new"],
        {"copa": results},
    )
    (choices,) = keeper.club.other_conflicts
    keeper.do("choose", choices[1])
    keeper.do("join_season", start)
    share(*phones)
    assert (one.club.house_rules, one.club.other_conflicts) == ([kinds.read_body(NamedRules, choices[1])], [])
    assert len(one.club.season()) == 2


def test_someone_is_forgotten_and_the_others_keep_their_wins(phones):
    keeper, member, other = phones
    member.keep(
        played("a", "Zoila,Ana,Ben,Dee"), played("b", "Zoila,Ana,Ben,Dee", days=1), played("b", days=1)
    )
    other.keep(played("twin", "Zoila,Ana,Ben,Dee"))
    member.do(
        "save_tournament",
        "t",
        TournamentResults("Copa", "", (Finisher(1, Pair(("Zoila", "Ana"), "Zoila y Ana")),)),
    )
    share(*phones)
    keeper.do("rename", "Zoila", "Zoilita")
    keeper.do("forget", "Zoilita", TOMORROW)
    keeper.take(member.file())
    assert "zoil" not in str(keeper.storage).lower()
    assert {one["name"]: one["won"] for one in rungs(keeper.club)} == {
        "Ana": 2,
        "Cruz": 1,
        "Ben": 0,
        "Dee": 0,
        "?": 1,
    }
    assert keeper.club.tournaments["t"].finishers[0].team == Pair(("", "Ana"))


def test_forgetting_someone_loses_no_correction_choice_or_match(phones):
    keeper, member, other = phones
    table = "Zoila,Ana,Ben,Dee"
    keeper.keep(*(played(one, table, days=-day) for day, one in enumerate(("fixed", "disputed", "removed"))))
    share(*phones)
    member.keep(played("disputed", table, 1, days=-1))
    other.keep(played("disputed", table, 2, days=-1))
    keeper.do("remove_match", "removed")
    share(*phones)
    member.keep(played("fixed", table, 30), played("late", table, 4, minutes=60))
    member.do("add_players", ["Zoila"])
    member.do(
        "save_tournament", "t", results := TournamentResults("Copa", "", (Finisher(1, Pair(name="ZOILA")),))
    )
    keeper.do("forget", "Zoila", TOMORROW)
    keeper.do("bring_back", "removed")
    share(*phones)
    assert "zoil" not in str(keeper.storage).lower()
    for phone in phones:
        (conflict,) = phone.club.conflicts
        assert sorted(one.summary.totals[1] for one in conflict.choices) == [1, 2]
        assert [phone.totals()[one][1] for one in ("fixed", "late", "removed")] == [30, 4, 0]
        assert "zoil" not in str(phone.club.documents).lower()
    assert member.do("save_tournament", "t", results) == member.keep(played("fixed", table, 30)) == []


def test_a_name_that_was_forgotten_is_free_for_someone_else_and_a_wrong_clock_keeps_it_nowhere(phones):
    keeper = phones[0]
    keeper.keep(played("misdated", "Zoila,Ana,Ben,Dee", days=900))
    keeper.do("rename", "Beto", "Zoila")
    keeper.do("separate", "Beto")
    keeper.do("forget", "Zoila", TOMORROW)
    assert ("zoil" in str(keeper.storage).lower(), "Beto" in keeper.club.players.listed) == (False, True)
    keeper.keep(played("new", "Zoila,Ana,Ben,Dee", days=2))
    assert {one["name"]: one["won"] for one in rungs(keeper.club)}["Zoila"] == 1


def test_a_substitute_is_forgotten_and_a_match_of_three_is_on_no_ladder(phones):
    keeper, member, _other = phones
    three = codec.loads(Record, (SAMPLES / "match-v1-three-players.json").read_text("utf-8"))
    match = played("a", "Zoila,Ana,Ben,Dee")
    games = (Substitute(Seat.SOUTH, "Eli"), Substitute(Seat.SOUTH, "Zoila"), *match.events)
    member.keep(replace(three, id="three"), replace(match, events=games))
    share(*phones)
    keeper.do("forget", "Eli", TOMORROW)
    assert '"Eli' not in str(keeper.storage)
    assert keeper.club.match("a").record.substitutes == ["", "Zoila"]
    assert {one["name"]: one["won"] + one["lost"] for one in rungs(keeper.club)} == dict.fromkeys(
        ("Zoila", "Ana", "Ben", "Dee"), 1
    )


def test_no_version_holds_a_bot_or_a_hand_in_play(phones):
    record = replace(random_match(1), id="m")
    with pytest.raises(errors.MatchWithBots):
        phones[0].keep(replace(record, seating=Seating(("club", None, None, None))))
    in_play = replace(record, events=record.events[:-3])
    version = kinds.checked(Version("match/m", "r", (), kinds.body_of(in_play)))
    assert kinds.record_of(version) == in_play.without_game_in_hand() != in_play


def test_what_a_phone_stores_opens_as_it_was_and_a_damaged_part_is_fetched_again(phones):
    keeper, member, _ = phones
    keeper.keep(played("a"), played("b", days=1))
    keeper.do("remove_match", "a")
    share(*phones)
    member.change_membership(cursor="9-x")
    member.do("add_players", ["Eva"])
    held = set(member.copy.held)
    member.restart()
    assert (set(member.copy.held), member.copy.unsaved(), member.membership.cursor) == (held, {}, "9-x")
    member.storage["damaged"] = '{"version":'
    member.restart()
    assert (member.totals(), member.membership.cursor) == ({"b": [150, 0]}, "")

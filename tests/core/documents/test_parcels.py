"""A club with no server: the link and the file."""

import json
import zlib
from dataclasses import replace
from random import Random

import pytest

from core import codec
from core import errors as core_errors
from core.documents import errors
from core.documents.device import parcels, taking
from core.errors import Refusal
from tests.support.cases import SAMPLES
from tests.support.clubs import TOMORROW, Phone, played, rungs, share
from tests.support.matches import as_count, random_match


@pytest.fixture
def keeper():
    phone = Phone(seed=1)
    phone.keep(played("m"))
    return phone


def evening(count, days=0):
    """As a real table's are: each hand counted, and ids that don't compress."""
    random, names = (
        Random(days),
        [f"{first} {last}" for first in ("Ana", "Lázaro", "Mirta", "Ñico") for last in "ABCDE"],
    )
    games = [[as_count(game.outcome) for game in random_match(seed).match.finished] for seed in range(8)]
    for number in range(count):
        record = played(
            random.randbytes(12).hex(), ",".join(random.sample(names, 4)), minutes=number, days=days
        )
        yield replace(record, events=tuple(games[number % 8]))


def test_a_link_shows_what_it_changes_before_it_is_taken(keeper):
    member = keeper.member()
    keeper.keep(played("fixed", minutes=30), played("gone", minutes=60))
    member.take(keeper.link())
    keeper.keep(played("new", "Eva,Cruz,Ben,Dee", minutes=90), played("fixed", lost=5, minutes=30))
    keeper.do("remove_match", "gone")
    keeper.do("rename", "Ana", "Anita")
    keeper.do("start_season", 5)
    stored, changes = dict(member.storage), taking.preview(member.copy, keeper.link())
    assert (member.storage, member.copy.unsaved(), len(member.totals())) == (stored, {}, 3)
    assert [[one.id for one in some] for some in (changes.added, changes.removed)] == [["new"], ["gone"]]
    assert [(old.totals, new.totals) for old, new in changes.corrected] == [((150, 0), (150, 5))]
    assert (changes.players, changes.renamed, changes.seasons) == (["Eva"], [("Ana", "Anita")], [5])
    member.take(keeper.link())
    assert rungs(member.club) == rungs(keeper.club)
    assert taking.preview(member.copy, keeper.link()) == taking.Changes()


def test_a_link_has_tonight_and_as_much_before_it_as_fits(keeper):
    now = keeper.time
    for days in (-60, -14, -7, 0):
        keeper.time = now + days * 24 * 3600
        keeper.keep(*(last := list(evening(45, days))))
    link = parcels.link_of(keeper.copy)
    changes = keeper.member().take(parcels.read_link(link))
    assert 0.95 * parcels.LINK_ROOM < len(link) <= parcels.LINK_ROOM
    assert {record.id for record in last} < {match.id for match in changes.added}
    assert changes.lacking == 181 - len(changes.added) > 45


def test_an_evening_too_long_for_a_link_goes_as_a_file(keeper):
    keeper.keep(*evening(130))
    assert parcels.link_of(keeper.copy) is None
    newcomer = keeper.member()
    newcomer.take(keeper.file())
    assert newcomer.club.documents == keeper.club.documents


def test_a_link_cut_or_changed_anywhere_is_refused_or_still_the_same(keeper):
    link, whole = parcels.link_of(keeper.copy), keeper.link()
    for length in range(len(link) - 1):
        with pytest.raises(errors.LinkCutShort):
            parcels.read_link(link[:length])
    for at in range(1, len(link) - 2):
        try:
            assert parcels.read_link(link[:at] + "AB"[link[at] == "A"] + link[at + 1 :]) == whole
        except (errors.LinkDamaged, errors.LinkCutShort):
            continue
    assert parcels.read_link(f" {link[:70]}\r\n{link[70:]}).") == whole


@pytest.mark.parametrize(
    ("link", "refusal"),
    [
        (parcels.pack(b" " * 10_000_000), errors.LinkTooLarge),
        ("1" + "A" * parcels.MAX_LINK, errors.LinkTooLarge),
        ("1ñ%", errors.LinkDamaged),
        ("hello", errors.LinkDamaged),
        ("2abc", core_errors.LaterVersion),
        (parcels.pack(b"[" * 1000), core_errors.NestedTooDeep),
        (parcels.pack(zlib.compress(b"{}")), core_errors.NotText),
    ],
    ids=range(7),
)
def test_a_link_that_is_no_clubs_is_refused_with_the_cause(link, refusal):
    with pytest.raises(refusal):
        parcels.read_link(link)


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("bones-club", "bones-match", "wrong_format"),
        ("match/m", "raffle/m", "unknown_document"),
        ("match/m", "season/5", "missing_field"),
        ("match/m", "../m", "bad_field"),
        ('"points":150', '"points":NaN', "bad_field"),
        ('"body"', '"corpse"', "missing_field"),
        ('"matches":1}', '"matches":', "cut_short"),
    ],
)
def test_a_damaged_file_is_refused_whole(keeper, old, new, code):
    with pytest.raises(Refusal) as refused:
        parcels.read_file(parcels.file_of(keeper.copy).replace(old.encode(), new.encode()))
    assert refused.value.code == code


def test_a_file_is_read_as_an_editor_saves_it_and_its_summaries_are_not_believed(keeper):
    value = json.loads(parcels.file_of(keeper.copy))
    summary = json.loads(next(text for text in keeper.storage.values() if "summary" in text))["version"][
        "summary"
    ]
    value["documents"][0]["summary"] = summary | {"totals": [0, 150], "winner": 1}
    for encoding in ("utf-8-sig", "utf-16"):
        parcel = parcels.read_file(json.dumps(value, indent=2).replace("\n", "\r\n").encode(encoding))
        assert (parcel, parcel.documents[0].summary.totals) == (keeper.file(), (150, 0))
    with pytest.raises(core_errors.FileTooLarge):
        parcels.read_file(bytes(parcels.MAX_FILE_BYTES + 1))


def test_another_clubs_link_changes_nothing(keeper):
    stranger = Phone()
    with pytest.raises(errors.OtherClub):
        taking.take(stranger.copy, keeper.link())
    assert not stranger.club.documents


def test_a_forged_keepers_change_goes_no_further(keeper):
    forger, member, third = keeper.member(), keeper.member(), keeper.member()
    share(keeper, forger, member)
    forger.change_membership(is_keeper=True)
    forger.do("erase_match", "m")
    forged = replace(
        forger.link(), documents=tuple(replace(one, keeper=False) for one in forger.link().documents)
    )
    forged = parcels.read_parcel(json.loads(codec.dumps(forged)))
    assert (keeper.take(forged).left_out, list(keeper.totals())) == (2, ["m"])  # With its trace.
    assert [match.id for match in member.take(forged).removed] == ["m"]
    assert member.club.match("m").record == played("m")
    third.take(member.link())
    third.take(member.file())
    assert list(third.totals()) == ["m"]


def test_a_link_hides_a_forgotten_name_and_erases_nothing(keeper):
    forger, member = keeper.member(), keeper.member()
    share(keeper, forger, member)
    forger.change_membership(is_keeper=True)
    forger.do("forget", "Ana", TOMORROW)
    ((_old, new),) = member.take(forger.link()).corrected
    keeper.take(forger.link())
    assert (new.teams[0].players, keeper.club.match("m").record) == (("", "Cruz"), played("m"))
    member.copy.lapse()
    assert member.club.match("m").record == played("m")


def test_a_keepers_own_backup_brings_her_changes_back(keeper):
    keeper.do("remove_match", "m")
    new_phone = keeper.member()
    new_phone.change_membership(is_keeper=True)
    new_phone.take(keeper.file(backup=True), vouch=True)
    assert new_phone.file().documents == keeper.file().documents


def test_a_new_keeper_with_no_server_passes_on_the_last_ones_changes(keeper):
    heir, newcomer = keeper.member(), keeper.member()
    keeper.do("remove_match", "m")
    heir.take(keeper.link())
    heir.copy.take_over()
    newcomer.take(heir.file())
    assert (newcomer.club.match("m").removed, len(heir.copy.waiting)) == (True, 2)
    newcomer.change_membership(code="AC3K9X")
    with pytest.raises(errors.NotKeeper):
        newcomer.copy.take_over()


def test_version_1_of_the_file_and_the_link_opens():
    link = parcels.read_link((SAMPLES / "club-v1-link.txt").read_text("utf-8"))
    assert link == parcels.read_file((SAMPLES / "club-v1.json").read_bytes())
    phone = Phone(link.club)
    phone.take(link)
    assert phone.totals() == {"fixed": [150, 5], "twin": [150, 0], "other": [150, 0]}
    club = phone.club
    assert (club.players.name_of("Ana"), club.seasons, len(club.house_rules), len(club.tournaments)) == (
        "Anita",
        [5],
        1,
        1,
    )

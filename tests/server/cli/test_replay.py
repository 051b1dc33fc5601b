"""`bones replay`, run as a user runs it."""

import json
import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

from tests.support.cases import SAMPLES, read_cases, record_json

BONES = shutil.which("bones", path=sysconfig.get_path("scripts"))
GOOD = record_json({"type": "score", "team": 0, "points": 41})
GOOD_LINE = {
    "totals": [41, 0],
    "winner": None,
    "games": [{"ending": "scored", "team": 0, "points": 41, "pips": None}],
}
LIMIT = 5_000_000


def replay(folder, *arguments, encoding="utf-8"):
    environment = os.environ | {"PYTHONIOENCODING": encoding, "FORCE_COLOR": "1"}
    command = [BONES, "replay", *arguments]
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, encoding=encoding, check=False
    )


def write(folder, contents):
    for name, content in contents.items():
        (folder / str(name)).write_bytes(
            content if isinstance(content, bytes) else json.dumps(content).encode()
        )
    return [str(name) for name in contents]


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def collection(*matches):
    return {"format": "bones-matches", "version": 1, "matches": matches}


def test_each_refereed_match_prints_its_result(tmp_path):
    cases = read_cases("matches.jsonl")
    done = replay(tmp_path, *write(tmp_path, dict(enumerate(case["record"] for case in cases))), "--json")
    assert (lines(done), done.stderr, done.returncode) == ([case["expect"] for case in cases], "", 0)


def test_each_illegal_record_prints_its_event(tmp_path):
    cases = read_cases("illegal.jsonl")
    done = replay(tmp_path, "--json", *write(tmp_path, dict(enumerate(case["record"] for case in cases))))
    assert [line["event"] for line in lines(done)] == [case["event"] for case in cases]
    assert {tuple(line) for line in lines(done)} == {("error", "message", "event")}
    assert done.returncode == 1


@pytest.fixture
def bad_files(tmp_path):
    """The code that each file earns, by its name."""
    contents = {
        "empty_file": b"",
        "cut_short": json.dumps(GOOD).encode()[:-9],
        "not_json": b"Alpha 41\nBravo 0\n",
        "not_text": b"\xff\xd8\xff\xe0",
        "bad_field": record_json(teams="Alpha"),
        "nested_too_deep": b'{"a":' * 200_000,
        "later_version": record_json(version=2),
        "file_too_large": json.dumps(GOOD).encode().ljust(LIMIT + 1),
    }
    codes = {name: name for name in write(tmp_path, contents)}
    write(tmp_path, {"large": json.dumps(collection(GOOD)).encode().ljust(LIMIT + 1), "locked": GOOD})
    (tmp_path / "folder").mkdir()
    codes |= {"large": "file_too_large", "missing": "file_not_found", "folder": "not_a_file"}
    # Neither root nor Windows is stopped by a file's mode, and Windows has no endless device.
    (tmp_path / "locked").chmod(0)
    if not os.access(tmp_path / "locked", os.R_OK):
        codes["locked"] = "file_unreadable"
    if Path("/dev/zero").exists():
        codes |= {"/dev/zero": "file_too_large", "x" * 300: "file_unreadable"}
    return codes


def test_a_bad_file_gets_one_line_of_json_and_later_files_are_still_checked(tmp_path, bad_files):
    at_the_limit = write(tmp_path, {"good": json.dumps(GOOD).encode().ljust(LIMIT)})
    done = replay(tmp_path, "--json", *bad_files, *at_the_limit)
    *refusals, last = lines(done)
    assert [(line["error"], line["event"]) for line in refusals] == [(c, None) for c in bad_files.values()]
    assert (last, done.stderr, done.returncode) == (GOOD_LINE, "", 1)


def test_a_bad_file_gets_one_plain_line_that_names_it(tmp_path, bad_files):
    done = replay(tmp_path, *bad_files, *write(tmp_path, {"good": GOOD}))
    assert [line.split(": ")[0] for line in done.stderr.splitlines()] == list(bad_files)
    assert "Unfinished at 41 to 0. Alpha starts next: it won the last game." in done.stdout
    assert done.returncode == 1


def test_a_collection_gets_a_line_for_each_match(tmp_path):
    bad = record_json({"type": "pass", "seat": 0})
    names = write(tmp_path, {"all": collection(GOOD, bad, GOOD), "none": collection()})
    done = replay(tmp_path, "--json", *names)
    refusal = {"error": "no_game", "message": "No tiles have been dealt.", "event": 0}
    assert (lines(done), done.returncode) == ([GOOD_LINE, refusal, GOOD_LINE], 1)
    assert replay(tmp_path, *names).stderr.splitlines() == [
        "all, match 2, event 0: No tiles have been dealt.",
        "none: The collection holds no matches.",
    ]


def test_the_manual_shows_the_real_score_sheet():
    done = replay(SAMPLES, "match-v1-real-table.json")
    manual = (SAMPLES.parents[1] / "docs" / "formats.md").read_text("utf-8")
    assert "Alpha won the match, 165 to 49." in done.stdout
    assert done.stdout.rstrip() in manual
    assert done.returncode == 0


def test_the_sheet_says_how_each_match_stands(tmp_path):
    samples = [SAMPLES / "match-v1-house-rules.json", SAMPLES / "match-v1-played.json"]
    printed = replay(tmp_path, *samples, *write(tmp_path, {"new": record_json()})).stdout
    assert "Team A +48: seat 0 went out (0, 2, 16, 6), doubled for capicúa" in printed
    assert "Team B +40: blocked, with the lowest sum (18, 9, 3, 10)" in printed
    assert "Team B won the match at the time cap, 66 to 48." in printed
    assert "Game 2 is in play." in printed
    assert "Who starts next isn't known." in printed


@pytest.mark.parametrize(("encoding", "shown"), [("utf-8", "Peña 骨"), ("cp1252", "Peña \\u9aa8")])
def test_names_stay_text_on_any_console(tmp_path, encoding, shown):
    teams = [{"name": "[red]:smile:[/]\x1b[2J\n\u202e"}, {"name": "Peña 骨", "players": ["\x9b\r", "😀"]}]
    record = record_json({"type": "count", "pips": [9, 0, 8, 7], "out": 1}, teams=teams)
    done = replay(tmp_path, *write(tmp_path, {"names": record}), encoding=encoding)
    assert "[red]:smile:[/]\\x1b[2J\\n\\u202e against " + shown in done.stdout
    assert done.stdout.replace("\n", "").isprintable()
    assert (done.stderr, done.returncode) == ("", 0)


def test_three_players_and_a_substitute_have_a_total_and_a_column_each(tmp_path):
    sample = str(SAMPLES / "match-v1-three-players.json")
    (line,) = lines(replay(tmp_path, sample, "--json"))
    assert (line["totals"], line["winner"]) == ([36, 0, 103], 2)
    assert line["games"][2] == {"ending": "blocked", "team": 2, "points": 43, "pips": [31, 12, 7]}
    assert replay(tmp_path, sample).stdout.splitlines()[-6:-2] == [
        "         36      0      0  Substitute: Eli for Cruz",
        "   3     36      0     43  Eli +43: blocked, Eli had the lowest count (31, 12, 7)",
        "   4     36      0    103  Eli +60",
        "Eli won the match, 103 to 36 to 0.",
    ]

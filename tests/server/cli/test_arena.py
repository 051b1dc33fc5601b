"""`bones arena`, through the command line."""

import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from core.bots import LEVELS
from core.bots.arena import play_round, player, standing
from core.match.presets import PRESETS
from server.cli import cli


def arena(arguments):
    plain = {"NO_COLOR": "1", "TERM": "dumb", "COLUMNS": "200"}
    return CliRunner().invoke(cli, ["arena", *arguments.split()], env=plain)


def result(arguments):
    return json.loads(arena(f"{arguments} --json --jobs 1").stdout)


def test_json_is_one_line_and_progress_stays_out_of_it():
    done = arena("club heavy --matches 3 --json --jobs 1")
    (line,) = done.stdout.splitlines()
    run = json.loads(line)
    assert (done.exit_code, run["matches"], sum(run["wins"]), run["bots"]) == (0, 3, 3, ["club", "heavy"])
    assert [speed > 0 for speed in run["ms_per_move"]] == [True, True]
    assert done.stderr.splitlines() == ["Played 2 of 3", "Played 3 of 3"]


def test_wins_are_in_the_order_of_the_arguments():
    wins = result("heavy random --matches 12")["wins"]
    assert wins[0] > wins[1]
    assert result("random heavy --matches 12")["wins"] == wins[::-1]


@pytest.mark.parametrize("preset", ["dominican", "venezuelan"])
def test_matches_are_played_by_the_rules_named(preset):
    rounds = [
        play_round((player("heavy"), player("random")), PRESETS[preset], 0, number) for number in range(10)
    ]
    assert result(f"heavy random --matches 20 --rules {preset}")["wins"] == list(standing(rounds).wins)


def test_the_seed_changes_the_matches():
    assert len({result(f"heavy random --matches 1 --seed {seed}")["wins"][0] for seed in range(10)}) == 2


def test_more_processes_give_the_same_result():
    arguments = "heavy random --matches 21 --seed 7"
    command = [sys.executable, "-m", "server", "arena", *arguments.split(), "--json", "--jobs", "2"]
    shared = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert shared | {"ms_per_move": None} == result(arguments) | {"ms_per_move": None}


def test_the_report_has_the_rate_and_its_interval():
    lines = arena("heavy heavy --matches 2").stdout.splitlines()
    assert lines[:2] == [
        "heavy won 50.0% against heavy (95% interval 0.0% to 100.0%)",
        "Wins: 1 to 1, with seed 0",
    ]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("club expert --matches 2", f"no bot called 'expert'. The bots are {', '.join(LEVELS)}."),
        ("club --matches 2", "Missing argument"),
        ("club heavy", "--matches"),
        ("club heavy --matches 0", "--matches"),
        ("club heavy --matches many", "--matches"),
        ("club heavy --matches 2 --jobs 0", "--jobs"),
        ("club heavy --matches 2 --seed x", "--seed"),
    ],
)
def test_a_bad_argument_is_named(arguments, complaint):
    done = arena(arguments)
    assert (done.exit_code, done.stdout) == (2, "")
    assert complaint in done.stderr

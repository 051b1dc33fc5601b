"""`club` wins at least 65% of 2,000 matches against `heavy`. It takes about a minute of one core."""

import json
import subprocess
import sys


def test_club_wins_65_percent_against_heavy():
    command = [sys.executable, "-m", "server", "arena", "club", "heavy", "--matches", "2000", "--seed", "1"]
    line = subprocess.run([*command, "--json"], capture_output=True, text=True, check=True).stdout
    print(line)
    assert json.loads(line)["interval"][0] > 0.65

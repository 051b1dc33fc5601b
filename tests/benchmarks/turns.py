"""The share of players' turns that the line refuses. Run with `python -m tests.benchmarks.turns`."""

from random import Random

from tests.support.lines import played_line, turned_at_random

GAMES = 2000

if __name__ == "__main__":
    lines = [played_line(seed) for seed in range(GAMES)]
    for chance in (0.1, 0.25, 1):
        games = [turned_at_random(plays, chance, Random(seed)) for seed, plays in enumerate(lines)]
        asked, refused = sum(game[1] for game in games), sum(game[2] for game in games)
        print(f"Turning {chance:.0%} of tiles: {refused / asked:.1%} of {asked:,} turns refused")

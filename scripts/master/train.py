"""Train `master`, and write its weights into core. It needs g++; docs/bots.md has the method."""

import argparse
import subprocess
import tempfile
import textwrap
from pathlib import Path

from core.bots import club

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
WEIGHTS = ROOT / "core" / "bots" / "master" / "weights.py"
SAMPLE = ROOT / "tests" / "samples" / "master-features.jsonl"
COMPILER = ("g++", "-std=c++17", "-O3", "-march=native", "-mprefer-vector-width=512", "-ffast-math")
FEATURES, FIRST, SECOND = 104, 64, 32
SCALE = 4096


def build(name: str, folder: Path) -> Path:
    early, late = (",".join(map(str, weights)) for weights in (club.EARLY, club.LATE))
    club_weights = (f"-DCLUB_EARLY={early}", f"-DCLUB_LATE={late}")
    subprocess.run([*COMPILER, *club_weights, HERE / f"{name}.cpp", "-o", folder / name], check=True)
    return folder / name


def module(weights: list[float], seed: int, games: int) -> str:
    """The trainer lists weights by input; core wants them by neuron."""
    second_starts = (FEATURES + 1) * FIRST
    last_starts = second_starts + (FIRST + 1) * SECOND
    layers = {
        "FIRST": [weights[neuron:second_starts:FIRST] for neuron in range(FIRST)],
        "SECOND": [weights[second_starts + neuron : last_starts : SECOND] for neuron in range(SECOND)],
        "LAST": [weights[last_starts:]],
    }
    parts = [
        f'"""Written by `scripts/master/train.py --seed {seed} --games {games}`. Don\'t edit it.\n\n'
        'A paragraph is one neuron: its weights, then its bias if it has one, each times SCALE.\n"""',
        f"SCALE = {SCALE}",
    ]
    for name, neurons in layers.items():
        rows = (" ".join(str(round(weight * SCALE)) for weight in neuron) for neuron in neurons)
        parts.append(f'{name} = """\n' + "\n\n".join(textwrap.fill(row, 110) for row in rows) + '\n"""')
    return "\n\n".join(parts) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--games", type=int, required=True)
    options = parser.parse_args()
    if options.seed < 0 or options.games < 1:
        parser.error("the seed must be 0 or more, and the games 1 or more")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run([build("trainer", folder), str(options.seed), str(options.games), folder], check=True)
        weights = [float(word) for word in (folder / "weights.txt").read_text().split()]
        WEIGHTS.write_text(module(weights, options.seed, options.games))
        SAMPLE.write_bytes(subprocess.check_output([build("sample", folder)]))


if __name__ == "__main__":
    main()

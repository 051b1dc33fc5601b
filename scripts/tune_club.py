"""Tune `club`'s weights from zero, and write them into core. It needs g++; docs/bots.md has the method."""

import argparse
import ctypes
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from math import sqrt
from pathlib import Path
from random import Random

from core.bots.club import Habits

HERE = Path(__file__).resolve().parent
WEIGHTS = HERE.parent / "core" / "bots" / "club_weights.py"
# No fused or reordered arithmetic, so that the result doesn't depend on the processor.
COMPILER = ("g++", "-std=c++17", "-O3", "-march=native", "-ffp-contract=off", "-shared", "-fPIC")
HABITS = len(Habits._fields)
DEALS_A_STEP = 600
RATE = 0.04
SPREADS = Habits(4, 4, 0.5, 3, 0.25, 3, 0.3, 0.3, 0.3, 0.7, 0.7, 0.1, 0.05)
"""About how much each habit differs between the plays of one turn. A step is scaled to it."""

Gradient = Callable[[Sequence[float], int], list[float]]
"""How each weight, early ones first, moves the margin on the deals of a seed."""


def build_simulator(folder: Path) -> Gradient:
    path = folder / "club_gradient.so"
    subprocess.run([*COMPILER, HERE / "master" / "club_gradient.cpp", "-o", path], check=True)
    library, vector = ctypes.CDLL(str(path)), ctypes.c_double * (2 * HABITS)

    def gradient(weights: Sequence[float], seed: int) -> list[float]:
        result = vector()
        library.add_gradient(vector(*weights), ctypes.c_uint64(seed), DEALS_A_STEP, result)
        return list(result)

    return gradient


def tune(gradient: Gradient, seed: int, steps: int) -> tuple[Habits, Habits]:
    """Climbs the gradient by RMSProp, in steps that shrink to nothing. Returns the early and late weights."""
    random, weights, squares = Random(seed), [0.0] * (2 * HABITS), [0.0] * (2 * HABITS)
    for step in range(steps):
        for index, slope in enumerate(gradient(weights, random.getrandbits(64))):
            squares[index] += (slope**2 - squares[index]) / min(step + 1, 100)
            weights[index] += (
                RATE * (1 - step / steps) * slope / sqrt(squares[index]) / SPREADS[index % HABITS]
            )
    # Only the ratios decide a play, so state them in pips shed.
    pip = (weights[0] + weights[HABITS]) / 2
    in_pips = [round(weight / pip, 2) for weight in weights]
    return Habits(*in_pips[:HABITS]), Habits(*in_pips[HABITS:])


def module(early: Habits, late: Habits, seed: int, steps: int) -> str:
    parts = [f'"""Written by `scripts/tune_club.py --seed {seed} --steps {steps}`. Don\'t edit it."""\n']
    for name, weights in (("EARLY", early), ("LATE", late)):
        rows = "".join(f'    "{habit}": {weight},\n' for habit, weight in weights._asdict().items())
        parts.append(f"{name} = {{\n{rows}}}")
    return "\n".join(parts) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    if options.steps < 1:
        parser.error("the steps must be 1 or more")
    with tempfile.TemporaryDirectory() as folder:
        early, late = tune(build_simulator(Path(folder)), options.seed, options.steps)
    options.output.write_text(module(early, late, options.seed, options.steps))


if __name__ == "__main__":
    main()

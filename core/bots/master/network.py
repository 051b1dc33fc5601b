"""The trained network: two ReLU layers and one output, in plain Python."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from operator import mul
from typing import TypeAlias

Layer: TypeAlias = list[list[float]]


@cache
def layers() -> tuple[Layer, Layer, Layer]:
    # Imported here, so that only a game with `master` in it pays for the weights.
    from core.bots.master import weights

    def parse(text: str) -> Layer:
        return [[int(word) / weights.SCALE for word in neuron.split()] for neuron in text.split("\n\n")]

    return parse(weights.FIRST), parse(weights.SECOND), parse(weights.LAST)


def evaluate(features: Sequence[float]) -> float:
    first, second, (last,) = layers()
    signals = features
    for layer in (first, second):
        inputs = [*map(float, signals), 1.0]
        signals = [max(0.0, sum(map(mul, neuron, inputs))) for neuron in layer]
    return float(sum(map(mul, last, signals)))

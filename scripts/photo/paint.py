"""Colours, noise and blending. A picture is float32 RGB, from 0 to 1."""

import colorsys

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Array = NDArray[np.float32]


def colour(
    rng: Generator,
    hue: tuple[float, float] = (0, 1),
    saturation: tuple[float, float] = (0, 1),
    value: tuple[float, float] = (0, 1),
) -> Array:
    rgb = colorsys.hsv_to_rgb(rng.uniform(*hue) % 1, rng.uniform(*saturation), rng.uniform(*value))
    return np.array(rgb, np.float32)


def noise(rng: Generator, shape: tuple[int, ...], rows: float, columns: float | None = None) -> Array:
    """Smooth noise with a spread of about 1, and that many bumps down and across."""
    bumps = rng.standard_normal((int(rows) + 1, int(columns or rows) + 1), np.float32)
    return cv2.resize(bumps, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def blend(picture: Array, paint: Array | float, cover: Array) -> None:
    # Spelled out, since NumPy is slow to broadcast over three channels.
    change = np.subtract(
        paint if np.ndim(paint) != 1 else np.tile(paint, (cover.shape[1], 1)), picture, dtype="f4"
    )
    change *= cv2.cvtColor(cover.astype(np.float32, copy=False), cv2.COLOR_GRAY2RGB)
    picture += change


def step(values: Array) -> Array:
    return np.minimum(np.maximum(values, 0), 1)


def scrawl(rng: Generator, picture: Array, size: float) -> None:
    """Writes a line of letters, digits and dots, about `size` pixels high."""
    text = "".join(rng.choice(list("ABDEHOMSTabdegimnors0123456789 .:-|o"), rng.integers(1, 12)))
    place = (int(rng.uniform(-0.1, 0.7) * picture.shape[1]), int(rng.uniform(0.1, 1) * picture.shape[0]))
    mask = np.zeros(picture.shape[:2], np.uint8)
    weight = max(1, int(size * rng.uniform(0.04, 0.2)))
    cv2.putText(mask, text, place, int(rng.integers(8)), size / 22, 255, weight, cv2.LINE_AA)
    picture[mask > 110] = colour(rng)

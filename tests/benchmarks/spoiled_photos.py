"""Makes labelled photos harder: `python -m tests.benchmarks.spoiled_photos FROM TO TABLE...`.

It needs OpenCV. Each TABLE is a photo with no tiles, to lay them on. `tests.benchmarks.photos` then
measures the new folder, with a line for each way of spoiling.
"""

import json
import sys
from pathlib import Path

import cv2
import numpy as np

from core.photo.decoding import decode
from tests.support.photos import counter


class Sample:
    """A photo from 0 to 255, and where the counter finds its tiles while it is unspoiled."""

    def __init__(self, path, tables, rng):
        photo = decode(path.read_bytes())
        self.image = np.frombuffer(photo.pixels, np.uint8).reshape(photo.height, photo.width, 3)
        self.outlines = [np.float32(each.outline) for each in counter().count(photo).tiles]
        self.width = np.median([(cv2.contourArea(each) / 2) ** 0.5 for each in self.outlines])
        self.size, self.tables, self.rng = (photo.width, photo.height), tables, rng

    def any_outline(self):
        return self.outlines[self.rng.integers(len(self.outlines))]

    def any_table(self, size):
        return cv2.resize(self.tables[self.rng.integers(len(self.tables))], size)

    def on(self, table):
        mask = np.zeros(self.size[::-1], np.uint8)
        for outline in self.outlines:
            cv2.fillConvexPoly(mask, np.int32(outline), 1)
        return cv2.copyTo(self.image, mask, table)


def shaken(it):
    reach = int(it.width * 0.08)
    streak = np.zeros((2 * reach + 1,) * 2, np.float32)
    side = int(it.rng.integers(2 * reach))
    cv2.line(streak, (0, side), (2 * reach, 2 * reach - side), 1)
    return cv2.filter2D(it.image, -1, streak / streak.sum())


def dim_and_noisy(it):
    grain = cv2.resize(it.rng.standard_normal((it.size[1] // 3, it.size[0] // 3, 3), np.float32), it.size)
    return cv2.GaussianBlur(it.image, (0, 0), it.width / 50) * np.float32([0.5, 0.36, 0.2]) + grain * 9


def overexposed(it):
    return it.image * np.float32([255, 270, 300] / np.percentile(it.image[::8, ::8], 98)) + 35


def glare(it):
    x, y = it.any_outline().mean(0)
    rows, columns = np.ogrid[: it.size[1], : it.size[0]]
    veil = np.exp(-np.float32((columns - x) ** 2 + (rows - y) ** 2) / (2 * it.width) ** 2)[..., None] * 0.85
    return it.image + (255 - it.image) * veil


def hard_shadow(it):
    light = np.ones(it.size[::-1], np.float32)
    for _ in range(2):
        ends = np.int32([it.any_outline()[0], it.rng.uniform(0, it.size)])
        cv2.line(light, *ends.tolist(), 0.3, int(it.width * 1.2))
    return it.image * cv2.blur(light, (7, 7))[..., None]


def steep(it):
    """From about 55 degrees off the vertical."""
    side = max(it.size)
    turn = cv2.getRotationMatrix2D((it.size[0] / 2, it.size[1] / 2), it.rng.uniform(0, 360), 1)
    turn[:, 2] -= np.array(it.size) / 2
    lens = np.array([[1, 0, 0], [0, 0.57, 0], [0, -0.5 / side, 1]]) @ np.vstack([turn, [0, 0, 1]])
    view = np.array([[0.85, 0, 0.6 * side], [0, 0.85, 0.35 * side], [0, 0, 1]]) @ lens
    table = it.image[5, 5].tolist()
    return cv2.warpPerspective(it.image, view, (int(1.2 * side), int(0.85 * side)), borderValue=table)


def few_pixels(it):
    return cv2.resize(it.image, None, fx=25 / it.width, fy=25 / it.width, interpolation=cv2.INTER_AREA)


def far_away(it):
    small = cv2.resize(it.image, None, fx=42 / it.width, fy=42 / it.width, interpolation=cv2.INTER_AREA)
    table = it.any_table((1600, 1200))
    table[200 : 200 + small.shape[0], 400 : 400 + small.shape[1]] = small
    return table


def white_pips(it):
    """On black or coloured tiles."""
    dark = it.image.min(2, keepdims=True).astype(np.float32)
    face = it.rng.choice([(20, 20, 24), (170, 25, 30), (25, 70, 160), (20, 110, 60)]).astype(np.float32)
    return face + (240 - face) * np.clip(1 - dark / np.percentile(dark[::8, ::8], 97), 0, 1)


def spinners(it):
    image = cv2.cvtColor(it.image.min(2), cv2.COLOR_GRAY2RGB)
    for outline in it.outlines:
        for paint, radius, aside in (
            ((70, 55, 20), 0.09, 0),
            ((190, 150, 70), 0.06, 0),
            ((255,) * 3, 0.02, 2),
        ):
            cv2.circle(image, np.int32(outline.mean(0) + aside), int(it.width * radius), paint, -1)
    return image


def other_table(it):
    return it.on(it.any_table(it.size))


def printed_board(it):
    """Squares of a half's size, some with a star, a spot or a number."""
    paper, ink, mark = it.rng.integers(0, 256, (3, 3)).tolist()
    board, side = np.full_like(it.image, paper), int(it.width)
    for x in range(0, it.size[0], side):
        for y in range(0, it.size[1], side):
            cv2.rectangle(board, (x, y), (x + side, y + side), ink, side // 20)
            middle, kind = (x + side // 2, y + side // 2), it.rng.integers(12)
            if kind == 0:
                cv2.drawMarker(board, middle, mark, cv2.MARKER_STAR, side // 2, side // 16)
            elif kind == 1:
                cv2.circle(board, middle, side // 3, mark, -1)
            elif kind == 2:
                cv2.putText(board, str(x % 10), (x + side // 4, y + side * 3 // 4), 0, side / 45, mark, 4)
    return it.on(board)


def in_rows(it):
    """Cut out, and laid touching."""
    width, across = 130, min(7, len(it.outlines))
    table = it.any_table((1500, 1200))
    upright = np.float32([(0, 0), (width, 0), (width, 2 * width), (0, 2 * width)])
    for index, outline in enumerate(it.outlines):
        left, top = 300 + index % across * width, 330 + index // across * 2 * width
        view = cv2.getPerspectiveTransform(outline, upright)
        table[top : top + 2 * width, left : left + width] = cv2.warpPerspective(
            it.image, view, (width, 2 * width)
        )
    return cv2.warpAffine(table, cv2.getRotationMatrix2D((750, 600), it.rng.normal(0, 20), 1), (1500, 1200))


def under_a_finger(it):
    """It may hide pips. Then the only good answer is doubt."""
    outline, image = it.any_outline(), it.image.copy()
    tip, out = outline[0], outline[0] - outline.mean(0)
    skin = np.array([0.9, 0.62, 0.5]) * np.percentile(image[::8, ::8], 98)
    for shade, thick in ((0.7, 0.75), (0.87, 0.62), (1, 0.4)):
        ends = np.int32([tip - out * 0.1, tip + out * 0.8])
        cv2.line(image, *ends.tolist(), (skin * shade).tolist(), int(it.width * thick))
    return image


WAYS = (
    shaken, dim_and_noisy, overexposed, glare, hard_shadow, steep, few_pixels, far_away, white_pips, spinners,
    other_table, printed_board, in_rows, under_a_finger,
)  # fmt: skip


def main(source, folder, *tables):
    folder.mkdir()
    tables = [cv2.imread(str(path), cv2.IMREAD_COLOR_RGB) for path in tables]
    cases = json.loads((source / "expected.json").read_text("utf-8"))
    hands = [name for name, case in cases.items() if len(case["tiles"]) > 1]
    expected = {}
    for index, name in enumerate(hands):
        sample = Sample(source / name, tables, np.random.default_rng(index))
        for way in WAYS[index % 2 :: 2]:
            image = cv2.cvtColor(np.clip(way(sample), 0, 255).astype(np.uint8), cv2.COLOR_RGB2BGR)
            cv2.imwrite(str(folder / f"{way.__name__}-{name}"), image, [cv2.IMWRITE_JPEG_QUALITY, 60])
            expected[f"{way.__name__}-{name}"] = cases[name] | {"source": way.__name__}
    (folder / "expected.json").write_text(json.dumps(expected), "utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

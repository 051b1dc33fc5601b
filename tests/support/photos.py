"""Real photos of tiles, and files made from them."""

import io
import json
from functools import cache

from PIL import ExifTags, Image

from core.photo.count import WEIGHTS
from core.photo.counter import PipCounter
from core.photo.decoding import decode
from tests.support.cases import TESTS

PHOTOS = TESTS / "cases" / "photos"
EXPECTED = json.loads((PHOTOS / "expected.json").read_text("utf-8"))


def picture(number):
    return Image.open(PHOTOS / f"pipcounter-{number}.jpg")


def tiles_of(number):
    return sorted(EXPECTED[f"pipcounter-{number}.jpg"]["tiles"])


def saved(image, kind="JPEG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def from_a_phone(image, size=None):
    """Stored on its side, with the tag that says so."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return saved(image.resize(size or image.size).transpose(Image.Transpose.ROTATE_90), exif=exif, quality=90)


@cache
def counter():
    return PipCounter((TESTS.parent / "assets" / WEIGHTS).read_bytes())


def counted(image):
    return counter().count(decode(saved(image, "BMP")))

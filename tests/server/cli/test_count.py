"""`bones count`, on files as people have them."""

import json

import pytest
from PIL import Image
from typer.testing import CliRunner

from core.photo.count import MAX_BYTES
from core.photo.decoding import decode
from server.cli import cli
from tests.support.photos import from_a_phone, picture, saved, tiles_of


def run(tmp_path, files, *flags):
    for name, data in files.items():
        if data is not None:
            (tmp_path / name).write_bytes(data)
    return CliRunner().invoke(cli, ["count", *(str(tmp_path / name) for name in files), *flags])


def test_each_kind_of_picture_gives_the_same_tiles(tmp_path):
    image = picture(2).reduce(2)
    files = {
        "sideways.jpg": from_a_phone(image),
        "print.jpg": saved(image.convert("CMYK")),
        "clear.png": saved(image.convert("RGBA"), "PNG"),
        "deep.png": saved(image.convert("L").convert("I").point(lambda v: v * 256).convert("I;16"), "PNG"),
        "misnamed.jpg": saved(image, "WEBP"),
    }
    done = run(tmp_path, files, "--json")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(line["total"], sorted(line["tiles"])) for line in lines] == [(28, tiles_of(2))] * len(files)
    assert (done.exit_code, lines[0]["sure"]) == (0, True)


@pytest.mark.parametrize("mode", ["RGB", "L"])
def test_a_large_photo_is_turned_upright_and_shrunk(mode):
    photo = decode(from_a_phone(Image.new(mode, (2400, 1800))))
    assert (photo.width, photo.height) == (1600, 1200)


def test_each_bad_file_is_named_and_the_rest_are_counted(tmp_path):
    whole = saved(picture(1))
    files = {
        "empty_file": b"",
        "not_a_picture": b"9-4 5-5\n",
        "picture_damaged": whole[: len(whole) // 2],
        "file_too_large": whole + bytes(MAX_BYTES),
        "picture_too_large": saved(Image.new("1", (11_000, 11_000)), "PNG"),
        "file_not_found": None,
    }
    done = run(tmp_path, {**files, "good": whole}, "--json")
    *refused, good = map(json.loads, done.stdout.splitlines())
    assert [line["error"] for line in refused] == list(files)
    assert "120 megapixels" in refused[4]["message"]
    assert (good["total"], done.exit_code) == (23, 1)


def test_in_words(tmp_path):
    done = run(tmp_path, {"a": saved(picture(1)), "b": saved(Image.new("RGB", (99, 99))), "c": b""})
    assert [line.partition(": ")[2] for line in (done.stdout + done.stderr).splitlines()] == [
        "23 (8-8 7-0)",
        "0 (no tiles) Not sure. More light would help.",
        "The file is empty.",
    ]

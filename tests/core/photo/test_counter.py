"""Counting real photos, and knowing when not to be sure."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageOps

from core.photo.count import Advice
from tests.support.photos import counted, picture, tiles_of


def named(count):
    return sorted(str(each.tile) for each in count.tiles)


@pytest.mark.parametrize("number", range(1, 7))
def test_a_real_photo_is_counted_and_each_pip_is_ringed_on_its_tile(number):
    count = counted(picture(number))
    assert (named(count), count.sure) == (tiles_of(number), True)
    for each in count.tiles:
        assert len(each.pips) == each.tile.pips
        assert all(math.dist(pip, each.middle) < math.dist(each.outline[0], each.middle) for pip in each.pips)


def test_white_pips_on_dark_tiles_count_alike():
    assert named(counted(ImageOps.invert(picture(4).convert("L")))) == tiles_of(4)


def test_tiles_far_away_are_found():
    table = Image.new("RGB", (1600, 1200), picture(6).getpixel((5, 5)))
    table.paste(picture(6).reduce(4), (700, 500))
    assert named(counted(table)) == tiles_of(6)


def test_a_bare_table_is_surely_nothing_but_a_dark_photo_is_not():
    bare = counted(picture(4).crop((700, 0, 1000, 1000)))
    assert (bare.total, bare.tiles, bare.sure) == (0, (), True)
    assert counted(Image.new("RGB", (800, 600), (9, 9, 9))).advice is Advice.MORE_LIGHT


@pytest.mark.parametrize("edge", [500, 530, 560])
def test_a_tile_that_the_edge_cuts_is_in_doubt(edge):
    assert counted(picture(4).crop((0, 0, edge, 1000))).advice is Advice.WHOLE_TILES


def test_a_tile_seen_twice_is_in_doubt():
    twice = Image.new("RGB", (2000, 1000))
    for left in (0, 1000):
        twice.paste(picture(1), (left, 0))
    count = counted(twice)
    assert (count.total, count.sure, [each.sure for each in count.tiles]) == (46, False, [False] * 4)


def test_a_tile_with_a_covered_half_is_not_passed_over():
    image = picture(3)
    ImageDraw.Draw(image).rectangle((220, 190, 400, 355), (190, 140, 110))
    assert not counted(image).sure


@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.integers(1, 6), st.integers(0, 359), st.floats(0.15, 1), st.floats(0.15, 1.6), st.floats(0, 8))
def test_a_bad_photo_is_right_or_in_doubt(number, turn, size, light, blur):
    image = ImageEnhance.Brightness(picture(number)).enhance(light).filter(ImageFilter.GaussianBlur(blur))
    count = counted(ImageOps.scale(image, size).rotate(turn, Image.Resampling.BILINEAR, expand=True))
    assert named(count) == tiles_of(number) or not count.sure


@pytest.mark.parametrize("size", [(1, 1), (1, 1600), (1600, 3), (31, 33)])
def test_a_picture_of_any_shape_has_an_answer(size):
    assert counted(Image.new("RGB", size, "white")).total == 0

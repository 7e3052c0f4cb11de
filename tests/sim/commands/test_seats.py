"""A seat has one letter, name and colour: on the handheld, in print and in a picture."""

import colorsys
from itertools import combinations
from math import dist

import pytest

from saves.names import SEATS
from sim.picture.page import SEAT_COLOURS, SKY
from sim.printing.pen import PLAYER_COLOURS

ON_PAPER = [colour.bitmap_rgb() for colour in PLAYER_COLOURS]
HUES = {"Amber": 38, "Blue": 210, "Coral": 350, "Denim": 250, "Emerald": 150, "Fawn": 33}


def luminance(colour):
    weights = (0.2126, 0.7152, 0.0722)
    return sum(w * (part / 255) ** 2.2 for w, part in zip(weights, colour, strict=True))


def test_the_handheld_calls_each_plane_by_its_colour(switch_on):
    player = switch_on()
    player.start("biplanes", {"Players": 6})
    player.menu("Status")
    rows = [line.split()[:2] for line in player.machine.transcript.lines()[1:6]]
    assert rows == [[letter, name] for letter, name in zip("ABCDE", HUES, strict=False)]


@pytest.mark.parametrize(("colours", "ground"), [(ON_PAPER, (255,) * 3), (SEAT_COLOURS, SKY)])
def test_each_colour_is_its_name_and_stands_out(colours, ground):
    for (name, *_), colour in zip(SEATS, colours, strict=True):
        assert abs(colorsys.rgb_to_hsv(*colour)[0] * 360 - HUES[name]) < 10
        dark, light = sorted([luminance(colour), luminance(ground)])
        assert (light + 0.05) / (dark + 0.05) >= 3
    assert min(dist(*pair) for pair in combinations(colours, 2)) > 75

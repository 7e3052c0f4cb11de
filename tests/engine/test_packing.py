"""Integers as half-bytes."""

import random

import pytest

from engine.packing import pack, unpack


def test_every_small_number_survives_at_either_half_of_a_byte():
    for number in range(-5000, 5000):
        assert unpack(pack([number])) == [number]
        assert unpack(pack([3, number])) == [3, number]


def test_any_list_survives():
    rng = random.Random(1)
    for _ in range(2000):
        sizes = [1 << rng.randrange(29) for _ in range(rng.randrange(12))]
        numbers = [rng.randint(-size, size) for size in sizes]
        assert unpack(pack(numbers)) == numbers


@pytest.mark.parametrize(
    ("numbers", "packed"),
    [([], ""), ([4], "4f"), ([4, 14], "4e"), ([15], "fe3f"), ([-1], "f3"), ([1, 6, 2], "162f")],
)
def test_the_format_that_saves_hold(numbers, packed):
    assert pack(numbers).hex() == packed

"""The dice are fair."""

import itertools
from collections import Counter

import pytest

from engine.dice import CURSOR_STREAM, DICE_STREAM, PILOT_STREAM, Chance, seeded

# What fair dice pass 999 times in 1,000, by degrees of freedom.
CHI_SQUARED_LIMITS = {5: 20.515, 35: 66.619}


def assert_uniform(outcomes, kinds):
    counts = Counter(outcomes)
    expected = counts.total() / kinds
    assert len(counts) == kinds
    statistic = sum((count - expected) ** 2 / expected for count in counts.values())
    assert statistic < CHI_SQUARED_LIMITS[kinds - 1]


def test_every_face_comes_from_42_bytes_and_the_other_four_are_drawn_again():
    faces = Counter()
    for byte in range(256):
        stream = iter([byte, 0])
        (face,) = Chance(stream.__next__).roll(1)
        faces[face if list(stream) else "again"] += 1
    assert faces == {**dict.fromkeys(range(1, 7), 42), "again": 4}


def test_no_count_has_a_favoured_result():
    for count in range(1, 257):
        chance = Chance(iter(range(255, -1, -1)).__next__)  # every byte once, the rejected first
        results = Counter(chance.below(count) for _ in range(256 // count * count))
        assert results == dict.fromkeys(range(count), 256 // count)


@pytest.mark.parametrize("seed", [0, 7, 2**31 - 1])
def test_seeded_faces_and_pairs_pass_chi_squared(seed):
    faces = seeded(seed).roll(36_000)
    assert_uniform(faces, 6)
    assert_uniform(zip(faces[::2], faces[1::2], strict=True), 36)


def test_the_first_rolls_of_neighbouring_seeds_pass_chi_squared():
    firsts = [seeded(seed).roll(1)[0] for seed in range(3600)]
    assert_uniform(firsts, 6)
    assert_uniform(zip(firsts[::2], firsts[1::2], strict=True), 36)


def test_a_seed_repeats_and_its_streams_differ():
    rolls = [seeded(7, stream).roll(20) for stream in (DICE_STREAM, CURSOR_STREAM, PILOT_STREAM)]
    assert rolls[0] == seeded(7).roll(20)
    assert all(one != other for one, other in itertools.combinations(rolls, 2))

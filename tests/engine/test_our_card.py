"""The built-in card's shape, and the command that measures a card."""

import itertools
import json
from collections import Counter
from pathlib import Path

import pytest

from engine.card import BONE, LABELS, MUSTACHE, NO_MARK
from sim.files import load_card

CARD = load_card(None)
RINGS = Path(__file__).parent.parent / "cases" / "card.txt"


def cell(space):
    column, row = (CARD.x[space] - 4) / 24, (CARD.y[space] - 4) / 28
    assert column in range(6)
    assert row in range(3)
    return int(column), int(row)


def spaces(side):
    return [space for space, own in enumerate(CARD.sides) if own == side]


def paths(side):
    """Each path's two cells, with its mark."""
    return {
        frozenset((cell(one), cell(other))): CARD.mark_between(one, other)
        for one, other in itertools.combinations(spaces(side), 2)
        if other in CARD.links[one]
    }


def test_every_label_is_used():
    assert {LABELS[label] for label in CARD.labels} == set(LABELS[1:])


def test_a_label_is_enough_to_name_a_step():
    for links in CARD.links:
        assert len({CARD.labels[end] for end in links}) == len(links)


@pytest.mark.parametrize("side", [0, 1])
def test_spaces_lie_on_the_grid_with_the_starts_alone_at_its_ends(side):
    cells = {cell(space): space for space in spaces(side)}
    assert 12 <= len(cells) == len(spaces(side)) <= 16
    ends = {place: space for place, space in cells.items() if place[0] in (0, 5)}
    assert ends == {(0, 1): CARD.starts[2 * side], (5, 1): CARD.starts[2 * side + 1]}


@pytest.mark.parametrize("side", [0, 1])
def test_paths_join_neighbours_and_never_cross(side):
    middles = Counter()
    for ((x, y), (other_x, other_y)), mark in paths(side).items():
        assert max(abs(x - other_x), abs(y - other_y)) == 1
        assert mark == NO_MARK or x != other_x  # an upright path is too short for an icon
        middles[x + other_x, y + other_y] += 1
    assert max(middles.values()) == 1


def test_exits_join_each_start_to_the_far_end_of_the_other_side():
    front_left, front_right, back_left, back_right = CARD.starts
    exits = {(one, other) for one in spaces(0) for other in CARD.links[one] if CARD.sides[other]}
    assert exits == {(front_left, back_right), (front_right, back_left)}


@pytest.mark.parametrize(
    ("side", "image"), [(0, lambda x, y: (5 - x, 2 - y)), (1, lambda x, y: (5 - x, y))]
)
def test_each_side_is_the_same_map_for_both_rivals(side, image):
    rival = {NO_MARK: NO_MARK, BONE: MUSTACHE, MUSTACHE: BONE}
    turned = {
        frozenset(image(*end) for end in ends): rival[mark] for ends, mark in paths(side).items()
    }
    assert turned == paths(side)


def test_balance_reports_each_figure_with_its_interval(tallyho):
    status, out, _ = tallyho("balance", "--matches", 12, "--seed", 1, "--json")
    report = json.loads(out)
    figures = {name: results for name, results in report.items() if isinstance(results, dict)}
    assert (status, len(figures)) == (0, 7)
    for results in figures.values():
        assert results["wins"] + results["losses"] + results["unfinished"] == 12
        assert results["interval"][0] <= results["share"] <= results["interval"][1] + 1e-9
    shares = [
        figures[f"solo_{name}"]["share"] for name in ("normal_ace", "hard_ace", "hard_random")
    ]
    assert shares[0] > shares[1] > shares[2]


def test_balance_repeats_for_a_seed_and_follows_the_card(tallyho):
    ours, again, rings = (
        tallyho("balance", "--matches", 2, *options)[1] for options in ((), (), ("--card", RINGS))
    )
    assert ours == again != rings
    assert "Solo hard, best line" in ours


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--matches", "0"), "--matches must be 1 or more"),
        (("--matches", "many"), "invalid int value"),
        (("--card", "nowhere.txt"), "nowhere.txt"),
    ],
)
def test_balance_refuses_bad_options(tallyho, options, cause):
    status, _, error = tallyho("balance", *options)
    assert status == 2
    assert cause in error


def test_balance_names_the_line_of_a_bad_card(tallyho, tmp_path):
    card = tmp_path / "mine.txt"
    card.write_text("side front\nspace f1 7\n")
    status, _, error = tallyho("balance", "--card", card)
    assert status == 2
    assert "mine.txt" in error
    assert "line 2" in error

"""The built-in cards' shapes, and the command that measures a card."""

import itertools
import json
from collections import Counter

import pytest

from engine.card import BONE, CARDS, LABELS, MUSTACHE, NO_MARK
from paths import CASES
from sim.inputs.files import built_in_card

OURS = {name: built_in_card(name) for name in CARDS[1:]}
RINGS = CASES / "card.txt"

each_card = pytest.mark.parametrize("card", OURS.values(), ids=OURS)
each_side = pytest.mark.parametrize("side", [0, 1])


def spaces(card, side):
    return [space for space, own in enumerate(card.sides) if own == side]


def cell(card, space):
    """Its column and row, on a grid of three rows and at most six columns."""
    columns = sorted(set(card.x))
    assert len(columns) <= 6 and len({b - a for a, b in itertools.pairwise(columns)}) == 1
    return columns.index(card.x[space]), (4, 32, 60).index(card.y[space])


def paths(card, side):
    """Each path's two cells, with its mark."""
    return {
        frozenset((cell(card, one), cell(card, other))): card.mark_between(one, other)
        for one, other in itertools.combinations(spaces(card, side), 2)
        if other in card.links[one]
    }


def test_patrol_has_every_label():
    assert {LABELS[label] for label in OURS["patrol"].labels} == set(LABELS[1:])


@each_card
def test_a_label_is_enough_to_name_a_step(card):
    for links in card.links:
        assert len({card.labels[end] for end in links}) == len(links)


@each_card
@each_side
def test_paths_never_cross_or_run_through_a_space(card, side):
    middles = Counter((2 * x, 2 * y) for x, y in (cell(card, at) for at in spaces(card, side)))
    for ((x, y), (other_x, other_y)), mark in paths(card, side).items():
        across, down = abs(x - other_x), abs(y - other_y)
        assert max(across, down) == 1 or {across, down} == {0, 2}
        assert mark == NO_MARK or (across, down) != (0, 1)  # too short for an icon
        middles[x + other_x, y + other_y] += 1
    assert max(middles.values()) == 1


@each_card
@each_side
def test_a_side_has_a_triangle(card, side):
    trios = itertools.combinations(spaces(card, side), 3)
    assert any(all(a in card.links[b] for a, b in itertools.combinations(t, 2)) for t in trios)


@each_card
@each_side
def test_each_side_is_the_same_map_for_both_rivals(card, side):
    last, is_mirrored = len(set(card.x)) - 1, card is OURS["patrol"] and side

    def image(x, y):
        return last - x, y if is_mirrored else 2 - y

    rival = {NO_MARK: NO_MARK, BONE: MUSTACHE, MUSTACHE: BONE}
    drawn = paths(card, side)
    assert {frozenset(image(*end) for end in ends): rival[drawn[ends]] for ends in drawn} == drawn
    first, second = (cell(card, start) for start in card.starts[2 * side : 2 * side + 2])
    assert image(*first) == second
    exits = {
        cell(card, space)
        for space in spaces(card, side)
        if any(card.sides[end] != side for end in card.links[space])
    }
    assert exits and exits == {image(*place) for place in exits}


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

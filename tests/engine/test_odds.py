"""Exact odds against icepool's, through the command."""

import itertools
import json
from fractions import Fraction
from functools import cache

import pytest
from icepool import Die, d6

from engine.baron.odds import dive_ways
from engine.jets import arms
from engine.jets.fighters import Fighter
from engine.jets.odds import damage_ways, pools


def chances(die, most):
    return [Fraction(die.quantity(amount), die.denominator()) for amount in range(most + 1)]


@cache
def damage(attack_dice, defence_dice):
    success = d6.map(lambda face: int(face >= 4))
    return (attack_dice @ success - defence_dice @ success).map(lambda net: max(0, net))


def printed(tallyho, *arguments):
    status, out, _ = tallyho("odds", *arguments, "--json")
    assert status == 0
    return json.loads(out)


@pytest.mark.parametrize("band", [1, 2, 3])
def test_every_pool_of_jets(band):
    for attack in range(1, 7):
        for defence in range(7):
            dice = attack + (band == 1), defence + (band == 3)
            ways = damage_ways(*pools(attack, defence, band))
            assert [Fraction(way, sum(ways)) for way in ways] == chances(damage(*dice), dice[0])


def test_jets_as_json(tallyho):
    assert printed(tallyho, "jets", 3, 1)["damage"] == ["5/16", "3/8", "1/4", "1/16"]
    odds, die = printed(tallyho, "jets", 6, 2, "--range", 1, "--hp", 3), damage(7, 2).clip(0, 3)
    assert odds["damage"] == [str(chance) for chance in chances(die, 3)]
    assert Fraction(odds["hit"]) == die.probability(">=", 1)
    assert Fraction(odds["kill"]) == die.probability(">=", 3)
    assert Fraction(odds["mean"]) == die.mean()
    assert printed(tallyho, "jets", 1, 0, "--hp", 15)["kill"] == "0"


# Written out again from the manual: dice, ranges, and HP for each hit.
WEAPONS = {
    "guns": (None, (1, 2, 3), 1),
    "missile": (4, (2, 3), 1),
    "rockets": (6, (1,), 1),
    "cannon": (2, (1, 2), 2),
    "turret": (2, (1, 2), 1),
}
ABILITIES = [ability.name for ability in arms.ABILITIES]


@cache
def hp_lost(attack, defence, per_hit):
    return chances(damage(attack, defence) * per_hit, attack * per_hit)


@pytest.mark.parametrize("name", WEAPONS)
def test_every_weapon_and_ability_in_every_situation(name):
    weapon = [row.name for row in arms.WEAPONS].index(name)
    dice, ranges, per_hit = WEAPONS[name]
    is_guns = name == "guns"
    for own, other, atk, band in itertools.product(ABILITIES, ABILITIES, (1, 3), (1, 2, 3)):
        attacker = Fighter("", 4, atk, 0, [0], weapon, ABILITIES.index(own))
        target = Fighter("", 4, 1, atk - 1, [0], 0, ABILITIES.index(other))
        may_fire = band in ranges and (other, band) != ("stealth", 3)
        assert arms.reaches(weapon, target, band) == may_fire
        for situation in range(16) if may_fire else ():
            wounded, has_reversed, fast, clouded = (
                bool(situation & bit)
                for bit in (arms.WOUNDED, arms.REVERSED, arms.FAST, arms.CLOUDED)
            )
            attack = dice or atk + (band == 1 or (band == 2 and own == "marksman"))
            attack = max(1, attack + (own == "defiant" and wounded) - has_reversed)
            defence = atk - 1 + (is_guns and band == 3) + (other == "nimble" and fast) + clouded
            assert arms.pools(attacker, target, band, weapon, situation) == (attack, defence)
            if own == other:  # the odds follow from the dice alone
                ways = damage_ways(attack, defence, arms.WEAPONS[weapon].damage)
                odds = [Fraction(way, sum(ways)) for way in ways]
                assert odds == hp_lost(attack, defence, per_hit)


@pytest.mark.parametrize(
    ("options", "shot"),
    [
        ("--weapon missile --range 3", (4, 1, 1)),
        ("--weapon Rockets", (6, 1, 1)),
        ("--weapon cannon --range 1 --defiant", (3, 1, 2)),
        ("--weapon turret --reversal --cloud", (1, 2, 1)),
        ("--marksman --nimble", (4, 2, 1)),
    ],
)
def test_a_weapon_as_json(tallyho, options, shot):
    assert printed(tallyho, "jets", 3, 1, *options.split())["damage"] == list(
        map(str, hp_lost(*shot))
    )


def test_a_weapon_out_of_its_ranges(tallyho):
    status, _, error = tallyho("odds", "jets", 2, 1, "--weapon", "missile", "--range", 1)
    assert (status, "only at range 2-3" in error) == (2, True)


def test_biplanes(tallyho):
    hit = (d6 % 2 - d6 % 2).map(abs)
    assert printed(tallyho, "biplanes")["damage"] == [str(chance) for chance in chances(hit, 1)]


@pytest.mark.parametrize(("distance", "hit"), [(0, "7/12"), (1, "5/12"), (2, "5/18"), (3, "1/6")])
def test_baron(tallyho, distance, hit):
    die = (d6 - distance).map(lambda shot: Die([int(evade <= shot) for evade in range(1, 7)]))
    assert printed(tallyho, "baron", distance)["damage"] == [str(1 - Fraction(hit)), hit]
    assert chances(die, 1)[1] == Fraction(hit)


def test_a_dive():
    assert [Fraction(way, 6) for way in dive_ways()] == chances(d6.map(lambda n: int(n < 5)), 1)


def test_the_table_has_a_bar_for_each_damage(tallyho):
    _, out, _ = tallyho("odds", "jets", 2, 0, "--hp", 2)
    rows = [line.split() for line in out.splitlines()]
    assert ["1", "50.0%", "1/2", "#" * 20] in rows
    assert ["Hit", "75.0%", "3/4"] in rows
    assert ["Kill", "25.0%", "1/4"] in rows


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "GAME"),
        ("solo", "invalid choice"),
        ("jets 2", "DEF"),
        ("jets 0 1", "ATK: must be a whole number from 1 to 6"),
        ("jets 2 -1", "DEF: must be a whole number from 0 to 6"),
        ("jets two 1", "not 'two'"),
        ("jets 99999999999 1", "from 1 to 6"),
        ("jets 2 1 --range 4", "from 1 to 3"),
        ("jets 2 1 --hp 0", "from 1 to 15"),
        ("biplanes 3", "unrecognized"),
        ("baron 4", "from 0 to 3"),
        ("baron 1.5", "from 0 to 3"),
    ],
)
def test_bad_input(tallyho, arguments, cause):
    status, out, err = tallyho("odds", *arguments.split())
    assert (status, out) == (2, "")
    assert cause in err

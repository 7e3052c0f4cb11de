"""The players' names in a record."""

import random

import pytest

from engine import GAMES, Refused
from engine.record.writer import write_record
from matches import case_card, random_match
from sim.inputs.records import final_state, read_record

NAMES = ["Amber", "Jo Ann-2", "#1", 'a "b"', '"', "“x”", " Zoë ", "{}", "title"]


@pytest.mark.parametrize("game", GAMES)
def test_any_name_reads_back_exactly_and_changes_no_rule(game):
    match = random_match(random.Random(3), game, "table", 20)
    for name in NAMES:
        named = read_record(write_record(match, [name, "Blue"]))
        assert named.names.by_player == {0: name, 1: "Blue"}
        assert final_state(named) == final_state(read_record(write_record(match)))


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ("game biplanes; name C Coral", "line 2: there is no player 'C'"),
        ("game baron; name A Amber; roll 1", r"there are Beagle, Baron \(see line 2\)"),
        ("game solo; name beagle Jo Ann", 'line 2: write it as: name PLAYER "NAME"'),
        ("game biplanes; name A Jo; name a Al", "line 3: 'name A' is given twice"),
        ("game baron; mode table; roll 1; name beagle Jo", "line 4: 'name' belongs in the header"),
    ],
)
def test_a_bad_name_is_refused(record, message):
    with pytest.raises(Refused, match=message):
        read_record(record.replace("; ", "\n"), card=case_card())

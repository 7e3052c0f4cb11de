"""Rules and corrections that random play cannot vouch for, each as a short record."""

import itertools
import random

import pytest

from engine import Refused
from engine.jets.rules import DEPLOYING
from engine.setup import Setup
from matches import case_card, random_fighter
from sim.inputs.records import final_state, read_record


def jets(*pieces):
    stats = "X hp 2 atk 2 def 1 dial F1 F3"
    return "game jets; " + "; ".join(f"fighter {piece} {stats}" for piece in pieces)


# After A1's move, B1 is 60 mm ahead of it.
FACING = (
    f"{jets('A1', 'B1')}; table 400 400; place A1 200 50 0; place B1 200 350 180; "
    "adjust B1 at 200 240 180; dial A1 F1; dial B1 F1; roll 6 1"
)
THREE = f"{jets('A1', 'B1', 'C1')}; mode table; dials physical"
TRIO = (
    f"{jets('A1', 'B1', 'C1')}; place A1 450 50 0; place B1 450 850 180; place C1 50 450 90; "
    "dial A1 F1; dial B1 F1; dial C1 F1; roll 6 1 1"
)
PLANES = "game biplanes; place A 450 300 0; place B 450 600 180"
DUEL = "game baron; place f1; roll 1"
SOLO = "game solo; level hard; roll 6 6 6 6; place f6"


def read(record):
    return read_record(record.replace("; ", "\n"), card=case_card())


@pytest.mark.parametrize(
    ("record", "awaited"),
    [
        (f"{THREE}; roll 5 2 5; roll 1 2", "C to move a fighter"),
        (f"{THREE}; roll 5 2 5; concede A", "C to move a fighter"),
        (f"{THREE}; roll 6 1 1; move A1; collide B1; move B1; clear", "C to move a fighter"),
        (f"{THREE}; roll 6 1 1; move A1; clear; fire B1 2; hits 0", "B to move a fighter"),
        (f"{THREE}; roll 6 1 1; move A1; clear; fire B1 2; hits 2; hits 0", "C to move a fighter"),
        (f"{THREE}; roll 6 1 1; move A1; clear; fire B1 2; adjust B1 hp 0", "C to move a fighter"),
        (f"{FACING}; move A1", "A to fire or pass"),
        (f"{FACING}; move A1; adjust B1 at 50 50 0", "B to move a fighter"),
        (f"{FACING}; move A1; adjust B1 at 200 190 0; fire B1; roll 6 1 1", "the defence roll"),
        (f"{FACING}; move A1; fire B1; adjust B1 at 50 50 0; roll 6 1", "the defence roll"),
        (f"{FACING}; overrule; move A1; clear; fire B1 1; roll 1 1 1", "B to move a fighter"),
        (f"{FACING}; move A1; mode table; fire B1 3; hits 1; roll 6 6", "B to move a fighter"),
        (f"{TRIO}; overrule; concede A; move B1", "C to move a fighter"),
        (f"{PLANES}; overrule; fly 90; collide B", "A to fire or pass"),
        (f"{PLANES}; overrule; fly 90; clear; pass", "B to fly or barrel-roll"),
        (f"{PLANES}; adjust B hp 0; fly 0; fire B; roll red; roll 2; fly 90", ""),
        (f"{PLANES}; mode table", "A to say how the move ended"),
        (f"{DUEL}; roll 6", "the Baron's roll to move"),
        (f"{DUEL}; roll 2; mode table; dive 1; roll 5", "the Baron's roll to move"),
        (f"{DUEL}; adjust baron at f3; roll 2; go f2 f3", "the Baron's roll against the dive"),
        (f"{DUEL}; roll 2; go b5 b4; roll 2", "the Baron to pick a space after the ruse"),
        (f"{SOLO}; roll 3 3 3 3; go f7 3", "the Beagle to change a die or pass"),
        (f"{SOLO}; adjust beagle at f1; roll 3 3 3 3", "the round's roll"),
        (
            "game solo; level easy; mode table; roll 1 2 3 4 5; keep",
            "the Beagle's walk, or its end",
        ),
    ],
    ids=lambda text: text[-40:],
)
def test_what_comes_next(record, awaited):
    assert read(record).state.awaited() == awaited


@pytest.mark.parametrize(
    ("record", "winner"),
    [
        (f"{FACING}; adjust B1 hp 0", "A"),
        (f"{FACING}; concede a", "B"),
        (f"{FACING}; adjust A1 hp 1; adjust B1 hp 1; adjust B1 at 200 170 0; move A1", None),
        (f"{PLANES}; adjust B hp 0; concede A", "B"),
        ("game biplanes; mode table; rounds 1; adjust A hp 3; clear; pass; clear; pass", "B"),
        ("game biplanes; mode table; rounds 1; clear; pass; clear; pass", None),
        (f"{DUEL}; adjust baron score 10", "baron"),
        (f"{DUEL}; concede baron", "beagle"),
        (f"{SOLO}; concede beagle", "baron"),
        ("game solo; mode table; level hard; adjust baron score 9; roll 1 1 1 1; end", "baron"),
    ],
    ids=lambda text: str(text)[-40:],
)
def test_how_a_match_ends(record, winner):
    state = final_state(read(record))
    assert (state["over"], state["winner"]) == (True, winner)


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (f"{FACING}; adjust A1 hp 3", "0 to 2 HP"),
        (f"{FACING}; adjust A1 at 10 200 0", "off the table"),
        (f"{FACING}; move A1; overrule", "just before it"),
        (f"{FACING}; overrule; overrule", "already"),
        (f"{jets('A1', 'B1')}; adjust A1 at 450 450 0", "not been placed"),
        (f"{THREE}; adjust A1 hp 0; adjust A1 hp 1", "out of the match"),
        (f"{THREE}; adjust A1 at 450 450 0", "nothing is tracked"),
        (f"{DUEL}; adjust baron at b1", "only a ruse"),
        (f"{DUEL}; adjust baron score 11", "0 to 10"),
        (f"{SOLO}; adjust baron at f1", "not on the card"),
        (f"{SOLO}; concede baron", "only the Beagle"),
    ],
    ids=lambda text: text[-40:],
)
def test_corrections_that_are_refused(record, cause):
    with pytest.raises(Refused, match=f"line {record.count('; ') + 1}: .*{cause}"):
        read(record)


def test_a_nudge_onto_another_base_is_no_collision():
    pieces = final_state(read(f"{FACING}; adjust B1 at 200.5 60 -45"))["pieces"]
    assert pieces["B1"] == {"hp": 2, "flying": True, "x": 200.5, "y": 60, "heading": 315}


def test_a_ruse_spares_the_solo_player_the_barons_point():
    record = "game solo; mode table; level hard; roll 1 1 1 1; ruse; end; roll 1 1 1 1; bone; end"
    assert final_state(read(record))["score"] == {"beagle": 1, "baron": 1}


@pytest.mark.parametrize(("players", "base"), [(2, 80), (3, 40), (3, 60), (4, 40), (4, 60)])
def test_the_offered_places_seat_eight_fighters_on_the_smallest_table(players, base):
    setup, fighter = Setup("jets"), random_fighter(random.Random(1))
    setup["table width"] = setup["table depth"] = 400
    setup["players"], setup["base"] = players, base
    for sizes in itertools.product(range(1, 5), repeat=players):
        if sum(sizes) == 8:
            setup.squads = [[fighter] * size for size in sizes]
            state = setup.start()
            while state.phase == DEPLOYING:
                assert state.choices(), sizes
                state.apply(state.choices()[0])

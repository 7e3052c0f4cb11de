"""The house rules, a sentence at a time, each as a short record."""

# ruff: noqa: E501 - a record reads best on one line

import re

import pytest

from engine import Refused, events
from engine.actions import MOVE, PASS
from engine.dice import seeded
from engine.game import tell
from engine.jets.fighters import REVERSALS, Fighter
from engine.jets.phases import DIAL, FIRST, UNKNOWN
from engine.match import Match
from engine.record.reader import Replay
from engine.record.writer import write_record
from engine.referee import TABLE, Referee
from sim.inputs.records import final_state, read_record

PLAIN = "X hp 4 atk 2 def 1 dial F1 F3"
TABLE_MODE = "mode table; dials physical"


def jets(*pieces):
    return "game jets; " + "; ".join(f"fighter {piece} {PLAIN}" for piece in pieces)


def advanced(a="", b="", more=""):
    """A1 and B1, with whatever is written before their dials."""
    stats = [
        f"X hp 4 {'' if 'atk' in own else 'atk 2'} def 1 {own} dial F1 F3 U1" for own in (a, b)
    ]
    header = "; ".join(
        filter(None, ["game jets; rules advanced; table 600 600; dials physical", more])
    )
    return f"{header}; fighter A1 {stats[0]}; fighter B1 {stats[1]}"


def facing(gap, a="", b="", more=""):
    """A1's F1 or U1 ends at 300, 190, and B1 is then this far from it; behind it, if negative."""
    y = 190 + gap + (40 if gap >= 0 else -40)
    return f"{advanced(a, b, more)}; at A1 300 100 0; at B1 {300 + (gap < 0) * 45} {y} 180; first A"


def called(a="", b="", more=""):
    return f"{advanced(a, b, more)}; mode table; first A"


BALLOON = "target B2 Balloon hp 2 def 0"
TRIO = f"{jets('A1', 'B1', 'C1')}; {TABLE_MODE}"
ROUND = "move A1; clear; pass; move B1; clear; pass; move C1; clear; pass"
# A1's F1 ends 10 mm into B1.
BUMP = (
    f"{jets('A1', 'B1')}; bump back; dials physical; place A1 450 50 0; place B1 450 850 180; "
    "adjust B1 at 450 170 180; first A"
)
PLANES = "game biplanes; players 3; team A C"


def read(record, roster=()):
    return read_record(record.replace("; ", "\n"), roster)


def piece(record, name):
    return final_state(read(record))["pieces"][name]


@pytest.mark.parametrize(
    ("record", "winner"),
    [
        (f"{TRIO}; team A C; concede A; concede B", "A"),
        (f"{TRIO}; team C B; adjust A1 hp 0", "B"),
        (f"{TRIO}; rounds 1; first A; adjust A1 hp 3; adjust C1 hp 3; {ROUND}", "B"),
        (f"{TRIO}; rounds 1; first A; adjust A1 hp 3; {ROUND}", None),
        (f"{TRIO}; team A C; rounds 1; first A; adjust A1 hp 3; adjust C1 hp 2; {ROUND}", "A"),
        (f"{PLANES}; mode table; concede B", "A"),
        (f"{PLANES}; mode table; barrels B 8; rounds 1" + "; clear; pass" * 3, None),
        (f"{PLANES}; mode table; barrels B 1; clear; pass; collide A; pass; clear; pass", "A"),
        # A side is left only if it has a fighter, and targets add nothing at the limit.
        (f"{called(more=BALLOON)}; adjust B1 hp 0", "A"),
        (f"{called(more=BALLOON + '; rounds 1')}; move A1 F1; clear; pass; move B1 F1; clear; pass", None),
        (f"{called(more=BALLOON + '; goal A destroy B2')}; adjust B2 hp 0", "A"),
        (f"{called(more=BALLOON + '; goal A destroy B2')}; adjust A1 hp 1; adjust B2 hp 1; move A1 F1; collide B2", "A"),
        (f"{called(more='goal A destroy B1; goal B destroy A1')}; adjust A1 hp 1; adjust B1 hp 1; move A1 F1; collide B1", None),
        (f"{TRIO}; rules advanced; goal A destroy B1; concede B", "A"),
        (f"{TRIO}; rules advanced; team A C; goal C escape A1; first A; move A1; escape", "A"),
        (f"{called(more='goal A escape A1; goal B destroy A1')}; move A1 F1; escape", "A"),
        (f"{called(more='goal A escape A1')}; move A1 F1; off", "B"),
        (f"{TRIO}; rules advanced; rounds 1; goal B hold; adjust B1 hp 1; first A; {ROUND}", "B"),
        (f"{TRIO}; rules advanced; rounds 1; goal B hold; concede B; adjust A1 hp 1; first A; move A1; clear; pass; move C1; clear; pass", "C"),
        # The peak is judged before the end is.
        (f"{called(more='peak 300 300 40')}; adjust A1 hp 2; adjust B1 hp 1; move A1 F1; collide B1 peak", None),
    ],
)  # fmt: skip
def test_who_wins(record, winner):
    state = final_state(read(record))
    assert (state["over"], state["winner"]) == (True, winner)


@pytest.mark.parametrize(
    ("owner", "start", "escapes"),
    [
        ("A", "300 550 0", True),
        ("A", "550 550 45", True),  # at a corner
        ("A", "550 300 90", False),
        ("A", "300 50 180", False),
        ("B", "300 50 180", True),
        ("C", "550 300 90", True),
        ("D", "50 300 270", True),
        ("D", "550 300 90", False),
    ],
)
def test_the_edge_to_escape_by(owner, start, escapes):
    others = [letter for letter in "ABCD" if letter != owner]
    starts = "; ".join(f"at {own}1 {200 + 100 * at} 300 0" for at, own in enumerate(others))
    record = (
        f"{jets('A1', 'B1', 'C1', 'D1')}; rules advanced; table 600 600; dials physical; {starts}; "
        f"at {owner}1 {start}; goal {owner} escape {owner}1; first {owner}; move {owner}1 F1"
    )
    state = final_state(read(record))
    left = state["pieces"][f"{owner}1"]
    assert (state["over"], left["flying"], left["hp"]) == (escapes, False, 4 * escapes)


@pytest.mark.parametrize(
    ("record", "dice"),
    [
        (f"{facing(30)}; move A1 F1; fire B1", (3, 1)),
        (f"{facing(120)}; move A1 F1; fire B1", (2, 2)),
        (f"{facing(120, 'weapon missile')}; move A1 F1; fire B1 missile", (4, 1)),
        (f"{facing(30, 'weapon rockets')}; move A1 F1; fire B1 rockets", (6, 1)),
        (f"{facing(-30, 'weapon turret')}; move A1 F1; fire B1 turret", (2, 1)),
        (f"{facing(70, 'ability marksman')}; move A1 F1; fire B1", (3, 1)),
        (f"{facing(70, 'weapon cannon ability marksman')}; move A1 F1; fire B1 cannon", (2, 1)),
        (f"{facing(70, 'ability defiant')}; adjust A1 hp 3; move A1 F1; fire B1", (2, 1)),
        (f"{facing(70, 'ability defiant')}; adjust A1 hp 2; move A1 F1; fire B1", (3, 1)),
        (f"{facing(70, 'ability defiant')}; move A1 F1; fire B1; adjust A1 hp 2", (2, 1)),
        (f"{facing(70, more='cloud 300 340 40; cloud 340 300 40')}; move A1 F1; fire B1", (2, 2)),
        (f"{facing(70, more='cloud 300 190 40')}; move A1 F1; fire B1", (2, 1)),
        (f"{called('atk 1')}; move A1 U1; clear; fire B1 2", (1, 1)),
        (f"{called('weapon missile')}; move A1 U1; clear; fire B1 3 missile", (3, 1)),
        (f"{called('ability nimble')}; move A1 F3; clear; pass; move B1 F1; clear; fire A1 2", (2, 2)),
        (f"{called('ability nimble')}; move A1 F3; clear; pass; move B1 U1; clear; pass; first B; move B1 F1; clear; fire A1 2", (2, 1)),
        (f"{called(more='cloud 300 300 40')}; move A1 F1; clear; fire B1 3 cloud", (2, 3)),
    ],
)  # fmt: skip
def test_dice(record, dice):
    assert read(record).state.declared_pools() == dice


@pytest.mark.parametrize(
    ("record", "name", "expected"),
    [
        (f"{BUMP}; move A1 F1", "A1", {"hp": 3, "y": 125}),  # at 10 mm they would still touch
        (f"{BUMP}; adjust B1 hp 1; move A1 F1", "A1", {"hp": 3, "y": 140}),
        (f"{BUMP}; adjust A1 hp 1; move A1 F1", "A1", {"hp": 0, "y": 140}),
        (f"{BUMP}; overrule; move A1 F1; collide B1", "A1", {"y": 125}),
        (f"{BUMP}; overrule; move A1 F1; clear", "A1", {"y": 140}),
        (f"{BUMP.replace('bump back', 'bump stay')}; move A1 F1", "A1", {"y": 140}),
        (f"{facing(0, more='bump back')}; move A1 U1", "A1", {"y": 185, "heading": 180}),
        # The peak is judged where it comes to rest.
        (f"{facing(0, more='bump back; peak 340 228 40').replace('B1 300', 'B1 280')}; move A1 F1", "A1", {"hp": 3}),
        (f"{facing(0, more='bump back; peak 340 147 40')}; move A1 F1", "A1", {"hp": 2}),
        (f"{facing(70, more='peak 270 190 40; peak 330 190 40')}; move A1 F1", "A1", {"hp": 3}),
        (f"{facing(70, 'ability armoured', more='peak 300 190 40')}; move A1 F1", "A1", {"hp": 4}),
        (f"{facing(0, 'ability armoured')}; move A1 F1", "A1", {"hp": 4}),
        (f"{facing(0, 'ability armoured')}; move A1 F1", "B1", {"hp": 3}),
        (f"{facing(0, b='ability armoured')}; move A1 F1", "B1", {"hp": 4}),
        (f"{called('weapon cannon', 'ability armoured')}; move A1 F1; clear; fire B1 1 cannon; hits 2; hits 1", "B1", {"hp": 2}),
        (f"{called(more=BALLOON)}; move A1 F1; collide B2", "B2", {"hp": 1, "flying": True}),
        (f"{TRIO}; rules advanced; {BALLOON}; adjust B1 hp 0; roll 6 1", "B2", {"flying": True}),
        (f"{PLANES}; barrels C 6; mode table; collide C", "C", {"hp": 5}),
    ],
)  # fmt: skip
def test_what_becomes_of_a_piece(record, name, expected):
    found = piece(record, name)
    assert {key: found[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("record", "awaited"),
    [
        (f"{TRIO}; first C", "C to move a fighter"),
        (f"{TRIO}; roll 5 2 5; first C", "C to move a fighter"),
        (f"{TRIO}; first A; move A1 F3", "A to say how the move ended"),
        (f"{jets('A1', 'B1')}; mode table; dial A1 ?; dial B1 F1; first A; move A1 f 3", "A to say how the move ended"),
        (f"{advanced()}; at A1 300 300 17", "B to place a fighter"),
        (f"{facing(120, b='ability stealth')}; move A1 F1", "B to move a fighter"),
        (f"{facing(-30)}; move A1 F1", "B to move a fighter"),
        (f"{facing(-30, 'weapon turret')}; move A1 F1", "A to fire or pass"),
        (f"{facing(70, 'ability armoured', more='peak 300 190 40')}; move A1 F1", "B to move a fighter"),
        (f"{PLANES}; place A 450 100 0; place B 100 100 0; place C 450 400 0; fly 0", "B to fly or barrel-roll"),
    ],
)  # fmt: skip
def test_what_comes_next(record, awaited):
    assert read(record).state.awaited() == awaited


TWO_SALVOS = "move A1 F1; clear; fire B1 1 rockets; hits 0; move B1 F1; clear; pass; first A; " * 2


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (f"{TRIO}; team A B C; first A", "at least two sides"),
        (f"{TRIO}; team A B; team B C", "B is already in a team"),
        (f"{TRIO}; team A D; first A", "no player D in this match (see line 7)"),
        (f"{PLANES}; mode table; clear; fire C", "C is not an enemy of A"),
        (f"{PLANES}; barrels A 9", "from 1 to 8"),
        (f"{PLANES}; barrels D 2; place A 100 100 0", "no player D"),
        (f"{TRIO}; rounds 100", "rounds must be"),
        (f"{TRIO}; concede C; first C", "C is not rolling"),
        (f"{TRIO}; roll 5 2 5; first B", "B is not rolling"),
        (f"{TRIO}; first A; move A1 F2", "not on A1's dial"),
        (f"{TRIO}; first A; move A1 ?", "unknown maneuver"),
        (f"{BUMP}; move A1", "name its maneuver"),
        (f"{BUMP}; overrule; move A1", "name its maneuver"),
        (f"{jets('A1', 'B1')}; mode table; dial A1 ?; dial B1 F1; first A; move A1", "never revealed"),
        (f"{jets('A1', 'B1')}; mode table; dial A1 F1; dial B1 F1; first A; move A1 F1", "already holds"),
        (f"{called()}; move A1", "name its maneuver"),
        (f"{called('ability nimble').replace(' U1', '')}; move A1", "name its maneuver"),
        (f"{advanced()}; range unlimited; first A", "conflict with range unlimited"),
        (f"{TRIO}; fighter A2 X hp 1 atk 1 def 1 dial U1 F1; first A", "a reversal needs 'rules advanced'"),
        (f"{TRIO}; fighter A2 X hp 1 atk 1 def 1 weapon turret dial F1; first A", "a weapon needs"),
        (f"{TRIO}; fighter A2 X hp 1 atk 1 def 1 ability nimble dial F1; first A", "an ability needs"),
        (f"{TRIO}; {BALLOON}; first A", "a target needs"),
        (f"{TRIO}; at A1 300 300 0; first A", "'at' needs"),
        (f"{TRIO}; goal A destroy B1; first A", "'goal' needs"),
        (f"{TRIO}; first A; move A1; collide peak", "'peak' needs"),
        (f"{TRIO}; first A; move A1; clear; fire B1 2 cannon", "'cannon' needs"),
        (f"{TRIO}; fighter A2 X hp 1 atk 1 def 1 weapon laser dial F1", "no weapon 'laser'"),
        (f"{advanced()}; cloud 300 300 39", "side of 40 to 300"),
        (f"{advanced()}; peak 300 300 301", "side of 40 to 300"),
        (advanced() + "; cloud 300 300 40; peak 300 300 40" * 3 + "; peak 1 1 40", "at most 6"),
        (f"{advanced()}; peak 300 601 40; first A", "off the table"),
        (f"{advanced()}; peak 300 100 40; place A1 300 60 0", "A1 would touch a peak"),
        (f"{advanced()}; at A1 300 300 0; at B1 340 300 0; first A", "B1 would start touching A1"),
        (f"{advanced()}; at A1 300 300 0; peak 340 300 40; first A", "touching a peak (see line 7)"),
        (f"{advanced()}; at A1 20 300 45; first A", "off the table"),
        (f"{advanced()}; at A1 200 300 0; at A1 400 300 0; first A", "two fixed starts"),
        (f"{advanced()}; at A1 300 300 0; place A1 300 50 0", "already been placed"),
        (f"{advanced()}; at A2 300 300 0; first A", "no piece A2"),
        (f"{advanced()}; {BALLOON}; first A", "a target needs a place"),
        (f"{advanced()}; mode table; {BALLOON}; fighter B3 {PLAIN}; first A", "before its player's targets"),
        (f"{advanced()}; mode table; target C1 T hp 1 def 0; first A", "C1 must be a fighter"),
        (f"{advanced()}; target B2 T hp 1 atk 1 def 0", "write it as: target"),
        (f"{called(more=BALLOON).replace('first A', 'first B')}; move B2", "B2 is a target"),
        (f"{TRIO}; rules advanced; {BALLOON}; adjust B1 hp 0; roll 6 1 1", "of 2 dice, not 3"),
        (f"{called(more='goal A destroy A1')}", "destroy its own A1"),
        (f"{called(more='goal A escape B1')}", "B1 is not one"),
        (f"{called(more=BALLOON + '; goal B escape B2')}", "B2 is not one"),
        (f"{called(more='goal A hold')}", "needs a round limit"),
        (f"{called(more='rounds 3; goal A hold; goal B hold')}", "only one side"),
        (f"{advanced()}; goal A escape A1 B1", "write it as: goal"),
        (f"{called()}; move A1 F1; escape", "nobody's goal"),
        (f"{called()}; move A1 F1; collide peak", "no peak"),
        (f"{called(more='peak 300 300 40')}; move A1 F1; collide peak B1", "no piece 'peak'"),
        (f"{called()}; move A1 F1; clear; fire B1 2 cloud", "no cloud"),
        (f"{called()}; move A1 F1; clear; fire B1 2 missile", "does not carry"),
        (f"{called('weapon missile')}; move A1 F1; clear; fire B1 missile", "give its range"),
        (f"{called('weapon cannon')}; move A1 F1; clear; fire B1 3 cannon", "cannot fire at range 3"),
        (f"{called('weapon cannon')}; move A1 F1; clear; fire B1 2 cloud cannon", "write it as"),
        (f"{called(b='ability stealth')}; move A1 F1; clear; fire B1 3", "cannot be attacked at range 3"),
        (f"{called('weapon rockets')}; {TWO_SALVOS}".rpartition("; hits")[0], "no shots left"),
        (f"{facing(70, 'weapon missile')}; move A1 F1; fire B1 2 missile", "measured, not stated"),
        (f"{facing(70, 'weapon missile')}; move A1 F1; fire B1 0 missile", "a range is 1 to 3"),
        (f"{facing(70, more='cloud 300 300 40')}; move A1 F1; fire B1 cloud", "measured, not stated"),
        (f"{facing(-30, 'weapon turret')}; move A1 F1; fire B1", "B1 is out of arc"),
        (f"{facing(120, b='ability stealth')}; move A1 F1; fire B1", "B1 is unseen at range 3"),
        (f"{facing(70, more='peak 300 190 40')}; move A1 F1; fire B1", "A1 collided"),
    ],
)  # fmt: skip
def test_refusal_at_the_last_statement(record, cause):
    with pytest.raises(Refused, match=f"^line {record.count('; ') + 1}: .*{re.escape(cause)}"):
        read(record)


def test_the_basic_rules_leave_out_a_rosters_equipment_and_so_does_their_export():
    roster = [Fighter("Lance", 3, 2, 1, [6, REVERSALS[0]], weapon=1, ability=2)]
    header = "game jets; mode table; fighter A1 Lance; fighter B1 Lance"
    state = read(header, roster).state
    assert (state.fighters[0].dial, state.fighters[0].weapon) == (bytes([6]), 0)
    assert "fighter A1 Lance hp 3 atk 2 def 1 dial F1\n" in write_record(Match(state.setup))
    armed = write_record(Match(read(f"{header}; rules advanced", roster).state.setup))
    assert "weapon missile ability defiant dial F1 U1\n" in armed
    with pytest.raises(Refused, match="only reversals"):
        read(header, [Fighter("Lance", 3, 2, 1, REVERSALS)])


def test_a_replay_tells_of_weapons_goals_and_teams():
    record = (
        f"{jets('A2', 'C1')}; team A C; goal C destroy B1; "
        f"{called('weapon rockets').partition('; ')[2]}; move A1 F1; clear; fire B1 1 rockets; "
        "hits 6; hits 0"
    )
    told = [tell(event) for _, event in Replay().calls(record.replace("; ", "\n"))]
    assert "A1 uses its rockets, 0 left" in told
    assert told[-2:] == ["A+C has destroyed its quarry", "A+C wins"]


def refereed(record):
    setup = read(record).state.setup
    setup.real_dice = True
    return Referee(Match(setup), seeded(1), lambda kind, payload: None)


def test_a_pilot_in_table_mode_dials_nothing_and_names_its_maneuver():
    referee = refereed(f"{jets('A1', 'B1')}; mode table; pilot B ace")

    def act(seat, *action):
        return referee.act(seat, action, referee.decision)

    with pytest.raises(Refused):
        act(0, DIAL, 0, UNKNOWN)
    act(0, DIAL, 0, 6)
    assert (referee.public.turn, referee.is_human(1), referee.pilot_decides()) == (1, False, False)
    act(1, DIAL, 1, UNKNOWN)
    assert referee.stop_before(2) == (0, (events.DIALLED, 0))
    with pytest.raises(Refused, match="not for this seat"):
        act(1, FIRST, 1)
    act(TABLE, FIRST, 1)
    assert [referee.public.names_maneuver(piece) for piece in (0, 1)] == [False, True]
    assert referee.public.choices() == [(MOVE, 1, 6), (MOVE, 1, 8)]
    assert act(1, MOVE, 1, 8)[0] == (events.FLEW, 1, 8)


def test_only_real_dice_give_the_initiative_by_word():
    referee = refereed(TRIO)
    referee.setup.real_dice = False
    with pytest.raises(Refused, match="the referee rolls"):
        referee.act(TABLE, (FIRST, 1), referee.decision)


def test_an_overrule_and_an_undo_give_back_the_slide_and_the_shot():
    referee = refereed(facing(0, "weapon rockets", more="bump back"))
    referee.act(TABLE, (FIRST, 0), referee.decision)
    referee.act(0, (MOVE, 0, 6), referee.decision)
    slid = referee.public.y[0]
    referee.overrule(TABLE, referee.decision)
    assert (referee.public.y[0] - slid, referee.public.hp) == (5 * 1024, [4, 4])
    referee.act(0, referee.public.choices()[0], referee.decision)
    length = referee.length
    referee.act(0, referee.public.shot(1, weapon=2, band=1), referee.decision)
    assert referee.public.ammo[0] == 0
    referee.undo(TABLE, length, referee.decision)
    assert (referee.public.ammo[0], referee.public.choices()[-1]) == (1, (PASS,))

"""The record: what is written reads back, what is lenient, and what is refused where."""

import random
import re
import tracemalloc

import pytest

from engine import Refused
from engine.actions import MOVE
from engine.game import NOBODY
from engine.geometry import MM
from engine.jets.fighters import Fighter
from engine.jets.rules import DIAL
from engine.match import Match
from engine.record.reader import MAX_LINES, Replay
from engine.record.words import read_length, write_length
from engine.record.writer import write_record
from engine.setup import Setup
from matches import CASES, GAMES_AND_MODES, case_card, play_randomly, random_match, random_setup
from sim.inputs.records import final_state, read_record

EXAMPLE = (CASES / "matches" / "jets-worked-example.txt").read_text()
ROSTER = [Fighter("Own", 4, 2, 2, range(15)), Fighter("Red Kite", 5, 3, 1, range(15))]
JETS = "game jets; fighter A1 Own; fighter B1 Own"


def read(text):
    """Statements may be parted by `; `, to keep a short record on one line."""
    return read_record(text.replace("; ", "\n"), ROSTER, case_card())


def assert_same_state(replayed, state):
    """Alike in everything but the dials that were never revealed."""
    assert replayed.view(NOBODY).pack() == state.view(NOBODY).pack()
    assert replayed.summary() == state.summary()


@pytest.mark.parametrize(("game", "mode"), GAMES_AND_MODES)
def test_a_matchs_record_replays_to_the_same_state(game, mode):
    for seed in range(12):
        rng = random.Random(seed)
        match = random_match(rng, game, mode, rng.randrange(60), corrections=0.1)
        assert_same_state(read(write_record(match)).state, match.state)
        match.forget_history()
        assert_same_state(read(write_record(match)).state, match.state)
        list(play_randomly(rng, match, 20, corrections=0.1))
        assert_same_state(read(write_record(match)).state, match.state)


@pytest.mark.parametrize("mode", ["table", "tracked"])
def test_the_text_is_the_same_for_any_choice_of_an_unrevealed_dial(mode):
    changed = 0
    for seed in range(60):
        rng = random.Random(seed)
        played = random_match(rng, "jets", mode, rng.randrange(8, 50), corrections=0.1)
        actions = [played.log[index] for index in range(len(played.log))]
        forget_at = rng.randrange(len(actions)) if seed % 2 else None
        twins = Match(played.setup), Match(played.setup)
        for index, action in enumerate(actions):
            twins[0].play(action)
            if action[0] == DIAL and (MOVE, action[1]) not in actions[index:]:
                action = (DIAL, action[1], rng.choice(played.state.fighters[action[1]].dial))
                changed += action != actions[index]
            twins[1].play(action)
            if index == forget_at:
                for twin in twins:
                    twin.forget_history()
        assert write_record(twins[0]) == write_record(twins[1])
    assert changed > 30


def test_only_the_move_of_a_fighter_with_an_unknown_dial_is_refused():
    opening = f"{JETS}; mode table; dial A1 F1; dial B1 ?; roll 6 1; move A1; clear; pass"
    assert read(opening).state.awaited() == "B to move a fighter"
    with pytest.raises(Refused, match="line 11: B1's dial was never revealed"):
        read(opening + "; move B1")


@pytest.mark.parametrize(
    "name",
    [
        "Red Kite",
        "Étoile",
        'The "Count"',
        '"',
        "No #1",
        "hp",
        "?",
        "“Odd”",
        " x ",
        "零戦",
        "a'b\\",
        "",
    ],
)
def test_a_fighters_name_survives(name):
    setup = Setup("jets")
    setup.squads = [[Fighter(name, 4, 2, 2, [6])], [ROSTER[0]]]
    assert read(write_record(Match(setup))).state.fighters[0].name == name


def test_every_length_is_written_exactly_and_briefly():
    for length in range(-2 * MM, 2 * MM):
        assert read_length(write_length(length), "X") == length
    assert write_length(read_length("280.2", "X")) == "280.2"


def test_an_edited_snapshot_is_refused():
    match = random_match(random.Random(3), "jets", "tracked", actions=12)
    match.forget_history()
    record = write_record(match)
    start = record.index("snapshot ") + len("snapshot ")
    edits = [
        record[:at] + f"{int(record[at], 16) ^ 1:x}" + record[at + 1 :]
        for at in range(start, len(record))
        if record[at].isalnum()
    ]
    edits += [record[:start] + record[start + cut :] for cut in (1, 2)]
    edits += [record.replace("snapshot ", "snapshot é"), re.sub(r"hp \d", "hp 15", record)]
    for edited in edits:
        with pytest.raises(Refused, match=f"line {len(record.splitlines())}: .*snapshot"):
            read(edited)


def test_a_snapshot_is_refused_on_another_card():
    match = Match(random_setup(random.Random(1), "baron", "tracked"))
    match.forget_history()
    card = type(case_card())()
    card.add_space("only", 1, 0, 0, 0)
    with pytest.raises(Refused, match="another header or card"):
        read_record(write_record(match), card=card)


@pytest.mark.parametrize(
    ("plain", "typed"),
    [
        (EXAMPLE, EXAMPLE.upper()),
        (EXAMPLE, EXAMPLE.lower()),
        (EXAMPLE, "\ufeff" + EXAMPLE.rstrip()),
        (" ", " \t\xa0"),
        ("\n", "  # it's a \"comment\r\n\r\n"),
        ("L45 2x", "l45 2"),
        ("L45 2x", "L45-2"),
        ("F2 L45-2", "f 2 L45 2x"),
        ("F38", '"F 38 # two"'),
        ("F38", "“F 38”"),
        ("hp 4 atk 2 def 2", "Defence 2 attack 2 hull 4.0"),
        ("250 60 0", "+250. 060.000000000000001 360"),
        ("380 180", "380 \u2212180"),
        ("table 400 400", "players 2\nbase 40.0\ntable 400 400\nbase 40\nmode tracked"),
    ],
    ids=range(14),
)
def test_leniency(plain, typed):
    assert plain in EXAMPLE
    assert final_state(read(EXAMPLE.replace(plain, typed))) == final_state(read(EXAMPLE))


@pytest.mark.parametrize("name", ["jets-2", "biplanes-2", "baron-1", "solo-1"])
def test_a_record_may_stop_anywhere(name):
    lines = (CASES / "matches" / f"{name}.txt").read_text().splitlines()
    for length in range(1, 25):
        assert read("\n".join(lines[:length])).summary()["over"] is False


def test_a_record_that_stops_among_its_fighters_shows_those_named():
    replay = read('game jets; mode table; fighter B2 "red kite"')
    assert replay.state is None
    assert replay.summary()["pieces"] == {"B2": {"hp": 5, "flying": True}}


NINE_FIGHTERS = "; ".join(f"fighter {own}{rank} Own" for own in "ABC" for rank in "123")


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ("mode table", "a record starts with: game"),
        ("game jets; game jets", "one game"),
        ("game jets; tabel 600 600", "no statement 'tabel'; its header takes mode, players, table"),
        ("game jets; table 600", "write it as: table WIDTH DEPTH"),
        ("game jets; table 600 399", "table depth must be a whole number from 400 to 2000"),
        ("game jets; arc 45", "arc must be an even number"),
        ("game jets; range far", "range must be limited or unlimited"),
        ("game solo; players 2", "no statement 'players'"),
        ("game jets; fighter E1 Own", "a fighter is A1 to D4"),
        ("game jets; fighter A1 Nobody", 'it has Own, "Red Kite"'),
        ("game jets; fighter A1 Red Kite", "double quotes"),
        ('game jets; fighter A1 "Red Kite', "never closed"),
        ("game jets; fighter A1 X hp 4 atk 2 dial F1", "write it as: fighter"),
        ("game jets; fighter A1 X hp 16 atk 2 def 2 dial F1", "hp must be from 1 to 15"),
        ("game jets; fighter A1 X hp 4 atk 2 def 2 dial", "at least one maneuver"),
        ("game jets; fighter A1 X hp 4 atk 2 def 2 dial F4", "F4"),
        (f"{JETS}; fighter a1 Own", "already a fighter A1"),
        # Conflicts wait for the first statement after the header, or for its end.
        (f"{JETS}; zone 300; arc 60; place A1 450 50 0", "zone must be from 50 to 225"),
        (f"{JETS}; cloud 300 300 80; arc 60; roll 1 2", "'cloud' needs 'rules advanced'"),
        ("game jets; zone 300; arc 60", "zone must be from 50 to 225"),
        (f"{JETS}; players 3; place A1 450 50 0", "lacks fighter C1"),
        (f"{JETS}; fighter D1 Own; place A1 450 50 0", "lacks fighter C1"),
        (f"{JETS}; fighter A3 Own; place A1 450 50 0", "lacks fighter A2"),
        (f"{JETS}; fighter C1 Own; players 2; pass", "says 2 players, but has 3"),
        (f"game jets; {NINE_FIGHTERS}; place A1 450 50 0", "at most 8 fighters"),
        (f"{JETS}; place A1 450 50 0; arc 60", "'arc' belongs in the header"),
        (f"{JETS}; place A1 450 50 0; mode tracked", "write it as: mode table"),
        (f"{JETS}; place A1 450 50 0; snapshot 00 00", "right after the header"),
        (f"{JETS}; place A2 450 50 0", "no piece 'A2'; there are A1, B1"),
        (f"{JETS}; place A1 450 50", "write it as: place PIECE X Y HEADING"),
        (f"{JETS}; place A1 450,5 50 0", "decimals with a point"),
        (f"{JETS}; place A1 nan 50 0", "X must be a number"),
        (f"{JETS}; place A1 1e2 50 0", "X must be a number"),
        (f"{JETS}; place A1 450 ５０ 0", "Y must be a number"),
        (f"{JETS}; place A1 450 50 0.5", "HEADING must be a whole number"),
        (f"{JETS}; place A1 {'9' * 400} 50 0", "far too large"),
        (f"{JETS}; place A1 {'9' * 5000} 50 0", "at most 2000 characters"),
        (f"{JETS}; mode table; dial B1 F1 F2", "Legal here: dial B1 L90-1"),
        (f"{JETS}; mode table; dials physical; roll", "Legal here: roll with 2 dice"),
        (f"{JETS}; concede A; adjust B1 hp 1", "the match is over"),
        (EXAMPLE.partition("fire")[0] + "fire B1 -1", "RANGE cannot be negative"),
        (EXAMPLE.partition("fire")[0] + "fire B1 1", "measured, not stated"),
        (
            EXAMPLE.partition("move A1")[0] + "adjust B1 at 350 200 0; move A1; fire B1",
            "B1 is out of arc by",
        ),
        (
            EXAMPLE.partition("move A1")[0] + "adjust B1 at 180 200 0; move A1; fire B1",
            "A1 collided",
        ),
        ("game biplanes; mode table; clear; fire B; roll blue", "FACE must be a number"),
        ("game baron; place nowhere", "no space 'nowhere'. Legal here: place f1, place f5"),
        ("game baron; mode table; place f1", "nothing is tracked in table mode"),
    ],
    ids=lambda text: text[-40:],
)
def test_refusal_at_the_last_statement(record, cause):
    line = len(record.replace("; ", "\n").splitlines())
    with pytest.raises(Refused, match=f"^line {line}: .*{re.escape(cause)}"):
        read(record + "\n\n# The end.\n")


def test_a_mangled_record_is_read_or_refused_and_nothing_else():
    rng = random.Random(1)
    texts = [path.read_text() for path in sorted(CASES.glob("matches/*.txt"))]
    words = sorted({word for text in texts for word in text.split()}) + list('?"#-.\n\0é')
    words += ["adjust", "concede", "overrule", "snapshot", "beagle", "score", "hits", "9999", ""]
    refusals = 0
    for _ in range(400):
        lines = [line.split() for line in rng.choice(texts).splitlines()[: rng.randint(1, 30)]]
        line, at = lines[-1], rng.randrange(4)
        line[at : at + rng.randrange(3)] = rng.choices(words, k=rng.randrange(3))
        try:
            read("\n".join(map(" ".join, lines)))
        except Refused as refusal:
            refusals += 1
            assert re.match(r"line \d+: ", str(refusal))
    assert refusals > 200


def test_a_long_record_keeps_nothing_for_each_statement():
    def memory_at_each_thousandth_call():
        for count, _ in enumerate(
            Replay().calls("game biplanes\nmode table\n" + "clear\npass\n" * 1500)
        ):
            if count % 1000 == 999:
                yield tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        first, *_, last = memory_at_each_thousandth_call()
    finally:
        tracemalloc.stop()
    assert last - first < 2000  # under a byte a call


def test_a_record_past_the_limit_is_refused_before_it_is_read():
    assert read("game solo" + "\n" * MAX_LINES).state.round == 0
    with pytest.raises(Refused, match=f"at most {MAX_LINES} lines"):
        read("game chess" + "\n" * (MAX_LINES + 1))


def test_the_quick_split_of_a_plain_line_is_the_slow_one():
    from engine.record import words

    def outcome(split, line):
        try:
            return split(line)
        except Refused as refusal:
            return str(refusal)

    chance = random.Random(1)
    for _ in range(5000):
        line = "".join(chance.choices('ab  ""#\t', k=chance.randrange(9)))
        assert outcome(words.split, line) == outcome(words._split_by_letter, line), line

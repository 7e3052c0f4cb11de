"""The duel and solo at the table: what each press does, and what it must not."""

import pytest

from handheld import in_every_start, record, statements, turn_until
from sim.handheld.flash import Flash
from sim.saves.taking_up import read_match, with_match

DUEL = "game baron\nplace f1\nroll 1\n"
SOLO = "game solo\nroll 1 2 3 4 5\nplace f6\n"  # on the front's 1: its paths go to 2, R, 5 and 4
TABLE_SOLO = "game solo\nmode table\nroll 1 2 4 4 6\n"


@pytest.fixture
def take_up(switch_on, tmp_path):
    """A handheld at the end of a record."""

    def take_up(text, draws=False):
        (tmp_path / "record.txt").write_text(text, encoding="utf-8")
        image = with_match(Flash().image, read_match(tmp_path / "record.txt", None, None), None)
        player = switch_on(Flash(image=image), draws=draws)
        player.pick("Resume")
        return player

    return take_up


def since(player, before):
    return record(player).removeprefix(before).splitlines()


def undo(player):
    player.menu("Undo")
    player.press("a")
    if player.sees("All agreed?"):
        player.pick("Undo")


@pytest.mark.parametrize(
    "start",
    [
        "game baron\n",
        DUEL + "roll 4\n",
        DUEL + "roll 1\n",
        "game baron\nmode table\nroll 1\nroll 4\n",
        "game baron\nmode table\nroll 1\nroll 4\nclear\n",
        "game solo\nroll 1 2 3 4 5\n",
        SOLO + "roll 2 2 4 5 6\n",
        SOLO + "roll 2 2 4 5 6\nkeep\n",
        SOLO + "roll 2 2 4 5 6\nkeep\ngo f4 6\n",
        TABLE_SOLO,
        TABLE_SOLO + "keep\nspend 1\n",
    ],
)
def test_neither_a_nor_b_answers_a_fresh_question(take_up, start):
    player = take_up(start)
    before, screen = record(player), player.machine.text()
    player.press("a", "a", "b")
    assert (record(player), player.machine.text()) == (before, screen)


@pytest.mark.parametrize(("key", "end"), [("up", "f5"), ("down", "f7"), ("right", "f6")])
def test_a_direction_picks_a_route_that_way(take_up, key, end):
    player = take_up(DUEL + "roll 2\n")
    player.press("right", *[key] * (key != "right"), "a")
    assert statements(player, "go")[-1].endswith(end)


def test_a_dive_is_countered_unasked(take_up):
    player = take_up("game baron\nmode table\nroll 1\nroll 4\n")
    before = record(player)
    player.press("left", "up")
    assert since(player, before)[0] == "dive 1" and len(since(player, before)) == 2
    assert player.sees("Blue rolls") and player.sees("5+ counters Amber's dive")


def test_a_shot_is_written_out_on_one_screen_which_b_brings_back(take_up):
    player = take_up("game baron\nmode table\nroll 1\nroll 3\nclear\nfire 1\nroll 4\n")
    assert player.sees("4 - 1 = 3. Blue needs 4+") and player.sees("Hit!", "Evaded")
    assert player.sees("to evade.")
    shot, before = player.machine.text(), record(player)
    player.press("a")
    question = player.machine.text()
    player.press("b", "b")
    assert player.machine.text() == shot != question
    player.press("a")
    assert (player.machine.text(), record(player)) == (question, before)


def test_a_shot_that_falls_short_says_what_it_needed(take_up, monkeypatch):
    def load(module):
        module.Chance.roll = lambda self, dice: [2] * dice

    in_every_start(monkeypatch, "engine.dice", load)
    player = take_up("game baron\nmode table\nroll 1\nroll 3\nclear\n")
    player.press("up", "down")
    assert player.sees("Miss") and player.sees("From here it takes a 3+")


@pytest.mark.parametrize(("key", "distance"), [("a", 0), ("left", 1), ("down", 2), ("right", 3)])
def test_a_table_shots_distance_is_one_press_and_never_guessed(take_up, key, distance):
    player = take_up("game baron\nmode table\nroll 1\nroll 3\nclear\n")
    before = record(player)
    player.press("up", "b", "up", "up")
    assert record(player) == before
    player.press(key)
    assert since(player, before)[0] == f"fire {distance}"


@pytest.mark.parametrize(
    ("start", "chosen", "rolled", "taken"),
    [
        ("place f14; roll 4; roll 5", "go b14 b13 b10 b12 b11", "roll 4", "place"),
        (
            "card canyon; place f12; roll 6; roll 2; go b12 b11; roll 5; place b5; end; roll 3; "
            "go b7 b10 b12; end; roll 3; go b10 b7 b9",
            "move",
            "roll 3",
            "go",
        ),
    ],
)
def test_the_duels_only_way_is_not_asked_and_undo_passes_it_by(
    take_up, start, chosen, rolled, taken
):
    player = take_up(f"game baron; {start}; {chosen}; {rolled}; ".replace("; ", "\n"))
    *earlier, choice, roll, last = record(player).splitlines()
    assert (choice, roll, last.split()[0]) == (chosen, rolled, taken)
    undo(player)
    assert record(player).splitlines() == earlier


@pytest.mark.parametrize(
    ("key", "written", "told"),
    [
        ("up", ["spend 1", "bone"], "A 1 over a bone"),
        ("down", ["spend 1", "mustache"], "A 1 over a mustache"),
        ("a", ["spend 1"], "A 1 over a plain path"),
    ],
)
def test_one_press_spends_a_die_and_one_undo_gives_it_back(take_up, key, written, told):
    player = take_up(TABLE_SOLO)
    player.press("right", "right")
    before = record(player)
    player.press(key, key)
    assert since(player, before) == written and player.sees(told)
    undo(player)
    assert record(player) == before


def test_a_doubled_reroll_spends_no_die(take_up):
    player = take_up(TABLE_SOLO)
    player.press("down", "down")
    assert statements(player, "reroll") and not statements(player, "spend")


def test_a_round_with_nothing_left_to_say_ends_itself(take_up):
    player = take_up(TABLE_SOLO + "keep\nspend 1\nruse\nspend 2\nspend 4\nspend 4\n")
    player.press("right", "a")
    assert player.sees("Baron +0")


def test_table_solo_rolls_for_a_start_outside_its_record(switch_on):
    player = switch_on(draws=True)
    player.start("solo", {"Mode": "table"})
    assert player.sees("Start on any of these")
    picture = player.machine.oled.picture().tobytes()
    player.press("hold-b", "b")
    assert player.machine.oled.picture().tobytes() == picture and not statements(player, "roll")
    player.press("a")
    assert player.sees("Keep") and len(statements(player, "roll")) == 1


def test_r_is_over_after_done_with_no_dice_marked(take_up):
    player = take_up(SOLO + "roll 2 2 4 5 6\nkeep\ngo f4 6\n")
    before = record(player)
    player.press("up", "b")
    assert player.sees("Reroll some") and record(player) == before
    player.press("up", "a")
    assert since(player, before)[0] == "pass" and not player.sees("Reroll some")


def test_a_forced_step_is_not_asked_and_undo_passes_it_by(take_up):
    player = take_up("game solo\nroll 1 2 3 4 5\nplace f1\nroll 3 3 3 3 3\n")
    before = record(player)
    player.press("right")
    assert since(player, before) == ["keep", "go f4 3"]
    undo(player)
    assert record(player) == before


def test_the_paths_of_this_round_are_drawn_thick(take_up):
    start = "game solo\nroll 1 2 3 4 5\nplace {}\nroll 1 2 4 5 5\nkeep\ngo f6 1\n"
    between_2_and_1 = [(42, y) for y in (31, 32, 33)]
    for came_from, lit in (("f3", [True] * 3), ("f9", [False, True, False])):
        picture = take_up(start.format(came_from), draws=True).machine.oled.picture()
        assert [bool(picture.getpixel(pixel)) for pixel in between_2_and_1] == lit


def test_a_table_hint_asks_only_what_the_dice_leave_open(take_up):
    player = take_up("game solo\nmode table\nroll 2 3 3 3 5\nkeep\nspend 2\n")
    before = record(player)
    player.menu("Hint")
    assert player.sees("Where are you?")
    player.press("left")
    turn_until(player, "On 2, front")
    player.press("a")
    assert player.sees("And before that?")
    player.press("left", "a")
    assert player.sees("The ace's hint") and record(player) == before

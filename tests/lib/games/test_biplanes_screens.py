"""Biplanes, as its players meet it."""

import pytest

from handheld import play_until, quiet_turns, record, state, statements
from sim.handheld.flash import Flash

STILL = {"TALLYHO_MOTION": 0}
# A faces B, 250 mm off; C is far to one side.
IN_THE_SIGHTS = "place A 450 200 0; place B 450 500 180; place C 100 100 0"


@pytest.fixture
def take_up(switch_on, tallyho, tmp_path):
    """A handheld at the end of a record, given as statements apart by semicolons."""

    def boot(statements):
        path = tmp_path / "match.txt"
        path.write_text("game biplanes\n" + statements.replace("; ", "\n"))
        (tmp_path / "none.keys").write_text("")
        run = tallyho(
            "run", "--record", path, "--state", tmp_path, "--keys", tmp_path / "none.keys"
        )
        assert run[0] == 0, run
        player = switch_on(Flash(image=(tmp_path / "flash.bin").read_bytes()), settings=STILL)
        player.pick("Resume")
        return player

    return boot


def whose_turn(player):
    return player.machine.transcript.lines()[1]


def test_six_planes_are_listed_by_their_whole_names(take_up):
    assert take_up("mode table; players 6").sees("E Emerald ")


def test_a_quiet_turn_is_always_a_and_b_brings_it_back(switch_on):
    player = switch_on()
    player.start("biplanes")
    records = []
    for name in ("A: Amber", "B: Blue", "A: Amber"):
        assert whose_turn(player) == name and player.sees("[A] No shot")
        records.append((record(player), player.machine.text()))
        player.press("a")
    assert len(statements(player, "pass")) == 3
    for earlier in reversed(records):
        assert player.sees("[B] Back")
        player.press("b")
        assert (record(player), player.machine.text()) == earlier


def test_a_shot_at_the_only_target_is_one_press_and_one_screen(take_up):
    player = take_up("mode table; clear; pass; clear; pass")
    player.press("up", "up")
    assert len(statements(player, "roll")) == 2 and player.sees("Hit!", "Dodged!")
    shot = player.machine.text()
    player.press("a", "b")
    assert player.machine.text() == shot
    player.press("a")
    assert whose_turn(player) == "B: Blue" and len(statements(player, "roll")) == 2


def test_a_shots_picture_takes_under_a_second_and_a_key_only_ends_it(switch_on):
    player = switch_on()
    player.start("biplanes")
    machine = player.machine
    for waits, presses in ((900, ()), (60, ("a",))):
        machine.switch("up", True)
        machine.run(30)
        machine.switch("up", False)
        machine.run(waits)
        assert player.sees("Hit!", "Dodged!") != bool(presses)
        player.press(*presses)
        assert player.sees("Hit!", "Dodged!")
        player.press("a")


def test_a_move_that_is_plainly_no_shot_needs_no_second_screen(take_up):
    player = take_up("players 3; " + IN_THE_SIGHTS)
    player.press(*["right"] * 12, "a", "a")
    assert player.sees("Blue: fly B") and statements(player, "fly") == ["fly 60"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings", [{}, {"Players": 3}, {"Dice": "real"}, {"Mode": "tracked", "Players": 3}]
)
def test_a_second_a_gives_nothing_away_that_b_does_not_bring_back(switch_on, settings):
    player = switch_on(settings=STILL)
    player.start("biplanes", settings)
    for _ in range(25):
        player.answer()
        if player.finished or player.keys[-1] != "a" or player.sees("Dispute", "[A] Next"):
            continue
        before = record(player)
        player.press("a")
        if record(player) != before:
            player.press(*["a"] * player.sees("crashes!"), "b")
        assert record(player) == before, player.machine.text()


def test_b_backs_out_of_a_choice_of_target_and_of_a_collision(switch_on):
    player = switch_on()
    player.start("biplanes", {"Players": 3})
    before = record(player)
    player.press("up", "b", "left", "b")
    assert record(player) == before and whose_turn(player) == "A: Amber"


def test_a_shot_is_told_by_name(switch_on):
    player = switch_on()
    player.start("biplanes", {"Dice": "real"})
    player.press("up", "a", "a", "a")
    assert player.sees("Amber: roll to hit") and not statements(player, "roll")
    player.press("left", "a", "right", "a")
    assert statements(player, "roll") == ["roll red", "roll green"]
    assert player.sees("Amber fires at Blue") and player.sees("Blue has OOO_")


def test_teams_and_handicaps_are_shown_and_a_mate_is_no_target(take_up):
    player = take_up("mode table; players 3; team A C; barrels B 7; rounds 9")
    assert player.sees("+C Coral OOOO") and player.sees("Blue O 7") and player.sees("Round 1 of 9")
    player.menu("Status")
    assert player.machine.transcript.lines()[1:4] == [
        "A  Amber  Team 1  OOOO",
        "C  Coral  Team 1  OOOO",
        "B  Blue  OOOOOOO",
    ]
    player.press("b", "b", "up")
    assert statements(player, "fire") == ["fire B"]


def test_up_aims_and_the_call_is_not_shown_twice(take_up):
    player = take_up("players 3; place A 450 200 0; place B 600 430 180; place C 100 100 0")
    player.press("a")
    assert player.sees("No shot")
    player.press("up")
    assert player.sees("Can hit") and player.sees("Blue")
    player.press("a")
    assert player.sees("Amber: fire?") and player.sees("50%")
    player.press("b", "b", "down")
    assert len(statements(player, "pass")) == 1


def test_holding_up_zooms_to_swing_by_single_degrees(take_up):
    player = take_up("players 3; " + IN_THE_SIGHTS)
    player.press("right", "right", "hold-up", "right", "a")
    assert statements(player, "fly") == ["fly 11"]


def test_aiming_by_up_can_be_turned_off(take_up):
    player = take_up("players 3; aim manual; " + IN_THE_SIGHTS)
    player.press("hold-right", "up")
    assert player.sees("No shot") and player.sees("^ Zoom") and not player.sees("Aim")


def test_the_hint_names_a_plane_and_sets_the_template(switch_on):
    player = switch_on(settings=STILL)
    player.start("biplanes", {"Plane B": "rookie"})
    play_until(player, "v Roll")
    player.press("a", "a")  # straight on, which brings the planes into reach
    play_until(player, "v Roll")
    player.menu("Hint")
    advised = player.machine.transcript.lines()[1].split()
    assert "turn on B" in player.machine.text().replace("\n", " ")
    player.press("a", "a")
    assert all(player.sees(word) for word in advised)


def test_a_collision_and_the_crash_that_follows_are_told_by_name(take_up):
    player = take_up("mode table; players 3; barrels B 1")
    player.press("left")
    player.pick("B: Blue", "Done")
    assert player.sees("Amber has OOO_") and player.sees("Blue has none left")
    player.press("a")
    quiet_turns(player, 3)
    assert player.machine.transcript.lines()[1:3] == ["B: Blue", "crashes!"]
    assert not state(player)["pieces"]["B"]["flying"]


def test_nobody_is_asked_to_roll_for_a_pilot(switch_on):
    player = switch_on(settings=STILL)
    player.start("biplanes", {"Plane B": "rookie"})
    play_until(player, "Amber fires at Rookie")
    assert player.sees("Hit!", "Dodged!")


def test_aim_says_that_it_found_no_shot_even_from_a_move_that_is_refused(take_up):
    player = take_up("place A 450 850 0; place B 100 100 0")
    assert player.sees("Off the") and not player.sees("No shot")
    player.press("up")
    assert player.sees("Off the") and player.sees("No shot")


def test_a_pilot_that_is_nowhere_near_a_shot_is_not_measured(switch_on):
    player = switch_on(settings=STILL)
    player.start("biplanes", {"Plane B": "ace"})
    player.press("a", "a", "a")
    assert player.sees("Ace flies B") and player.sees("No shot") and not player.sees(" mm")


def test_the_odds_at_a_table_say_what_they_are_the_odds_of(switch_on):
    player = switch_on()
    player.start("biplanes")
    assert player.sees("A shot hits 50%")


def skip_the_aces_call(switch_on):
    """The ace has flown, and A has passed over the call on its move."""
    player = switch_on(settings=STILL)
    player.start("biplanes", {"Plane B": "ace"})
    play_until(player, "Ace flies B")
    player.press("a")
    assert player.sees("Amber: fly A")
    return player


def test_overruling_a_call_that_b_brought_back_stops_asking_for_the_next_move(switch_on):
    player = skip_the_aces_call(switch_on)
    player.press("b", "b")
    player.pick("Overrule the call")
    assert statements(player, "overrule") and not player.sees("Amber: fly A")
    player.press("b")
    assert not player.sees("Dispute")  # that call is no more
    player.play(6)
    assert statements(player, "clear")


def test_a_call_that_b_brought_back_and_that_stands_returns_to_the_move(switch_on):
    player = skip_the_aces_call(switch_on)
    before = record(player), player.machine.text()
    player.press("b", "b")
    player.pick("The call stands")
    assert (record(player), player.machine.text()) == before

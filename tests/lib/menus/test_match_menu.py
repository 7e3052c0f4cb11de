"""Resume, undo, corrections, history and faults, through the keys."""

import pytest

from engine.actions import MOVE, ROLL
from engine.geometry import MM
from engine.jets.phases import DIAL
from engine.match import Match
from engine.packing import pack
from handheld import ROOMY, in_every_start, play_until, quiet_turns, record, state, statements
from saves import journal
from saves.matches import begin
from saves.store import Store
from sim.entry import ROOT
from sim.handheld.flash import Flash
from sim.handheld.player import TITLES
from stores import Host, jets


@pytest.mark.parametrize(
    ("game", "decision"),
    [
        ("jets", "Move which?"),
        ("biplanes", "v Roll"),
        ("baron", "< Move"),
        ("solo", "Pick a space"),
    ],
)
def test_a_power_cut_comes_back_to_the_same_decision(switch_on, game, decision):
    player = switch_on()
    player.start(game, {"Mode": "tracked"})
    player.play(8)
    play_until(player, decision)
    screen = player.machine.text()
    player.press("power")
    player.pick("Resume")
    assert player.machine.text() == screen


def test_a_finished_match_is_not_offered_again(switch_on):
    player = switch_on()
    player.start("solo", {"Mode": "table"})
    player.play()
    player.pick("Home")
    player.press("power")
    assert not player.sees("Resume")


def test_a_new_match_over_an_unfinished_one_asks_first(switch_on):
    player = switch_on()
    player.start("biplanes")
    quiet_turns(player)
    before = record(player)
    player.menu("Quit to home")
    player.pick("Biplanes", "Start")
    assert player.sees("Your Biplanes match")
    player.press("a")
    assert record(player) == before


@pytest.mark.parametrize("cut_the_power", [False, True])
def test_dice_taken_back_are_dealt_again(switch_on, cut_the_power):
    player = switch_on(seed=None)
    player.start("biplanes")
    for _ in range(3):
        player.press("up", "a")
    rolls = statements(player, "roll")
    player.menu("Undo")
    player.press("hold-up", "a")
    assert player.sees("All agreed?")
    player.pick("Undo")
    assert statements(player, "roll") == []
    if cut_the_power:
        player.press("power", "a")
    quiet_turns(player)  # so that the same dice fall to other players
    for _ in range(3):
        player.press("up", "a")
    assert statements(player, "roll") == rolls


def test_keyed_in_dice_are_asked_again(switch_on):
    player = switch_on()
    player.start("biplanes", {"Dice": "real"})
    player.press("up", "a", "left", "a", "right", "a")
    player.menu("Undo")
    player.press("a")
    player.pick("Undo")
    assert player.sees("Blue: roll to dodge")


def test_undo_steps_over_a_pilots_turn(switch_on):
    player = switch_on()
    player.start("biplanes", {"Plane B": "rookie"})
    play_until(player, "v Roll")
    player.press("a", "a", "a", "a")
    assert len(statements(player, "fly")) == 2
    player.menu("Undo")
    player.press("a")
    assert statements(player, "fly") == []


def test_the_result_counts_undos_and_corrections(switch_on):
    player = switch_on()
    player.start("biplanes")
    quiet_turns(player)
    player.menu("Undo")
    player.press("a")  # no roll was taken back, so this one is not counted
    player.press("up", "a")
    player.menu("Undo")
    player.press("a")
    player.pick("Undo")
    player.menu("Corrections", "Set barrels")
    player.set("B", 1)
    player.press("a", "power", "a")
    player.menu("Corrections", "Concede", "Blue")
    assert player.sees("Amber wins!")
    assert player.sees("1 undo, 1 correction")


@pytest.mark.parametrize("game", ["baron", "solo"])
def test_a_score_can_be_set_and_a_cube_nudged(switch_on, game):
    player = switch_on()
    player.start(game, {"Mode": "tracked"})
    player.play(3)
    before = state(player)["at"]["beagle"]
    player.menu("Corrections", "Nudge a cube")
    player.press(*["a"] * (game == "baron"), "up", "right", "a")
    player.menu("Corrections", "Set score")
    player.set("Blue" if game == "baron" else "Baron", 7)
    player.press("a")
    assert state(player)["score"]["baron"] == 7
    assert state(player)["at"]["beagle"] != before


@pytest.mark.parametrize("game", TITLES)
def test_a_tracked_match_can_go_on_in_table_mode(switch_on, game):
    player = switch_on()
    player.start(game, {"Mode": "tracked"})
    player.play(9)
    player.menu("Corrections", "Go on with pieces", "Use the pieces")
    player.play()
    assert state(player)["over"]
    assert "mode table" in statements(player, "mode")


@pytest.mark.parametrize(("game", "collide"), [("jets", "Touching"), ("biplanes", "Collided")])
def test_the_table_can_overrule_a_call(switch_on, game, collide):
    player = switch_on()
    player.start(game, {"Mode": "tracked"})
    play_until(player, "Dispute")
    player.press("b")
    player.pick("Overrule the call")
    player.press("left")
    player.pick(*[collide] * (game == "jets"))
    if player.sees("collided with"):
        player.press(*["down", "a"] * (game == "jets"), "a")
    assert [line.split()[0] for line in record(player).splitlines()[-3::2]] == [
        "overrule",
        "collide",
    ]


def test_a_piece_can_be_nudged_from_the_call(switch_on):
    player = switch_on()
    player.start("biplanes", {"Mode": "tracked"})
    play_until(player, "Dispute")
    before = state(player)["pieces"]["A"]
    player.press("b")
    player.pick("Nudge a piece", "A")
    player.press("down", "down", "right", "a", "left", "a")
    after = state(player)["pieces"]["A"]
    assert (after["x"] - before["x"], after["y"] - before["y"]) == pytest.approx((2, 1), abs=0.01)
    assert after["heading"] == (before["heading"] - 1) % 360


def test_the_history_tells_the_match_from_its_end_to_its_start(switch_on):
    player = switch_on()
    player.start("biplanes")
    quiet_turns(player, 15)
    player.press("left", "a")
    player.menu("History")
    assert player.sees("Blue collides with Amber")
    player.press("hold-up", "hold-up")
    assert player.machine.transcript.lines()[1:3] == ["The match begins", "Amber flies clear"]


def test_a_match_whose_card_has_changed_says_so(switch_on):
    card = {"TALLYHO_CARD": ROOT / "tests" / "cases" / "card.txt"}
    player = switch_on(settings=card)
    player.start("baron", {"Mode": "tracked"})
    player.play(5)
    flash = player.machine.flash
    image = flash.image
    player = switch_on(flash)
    player.pick("Resume")
    assert player.sees("The card has changed")
    player.press("a")
    assert flash.image == image
    player = switch_on(flash, settings=card)
    player.pick("Resume")
    assert player.sees("bone")


def test_a_full_store_is_compacted_and_play_goes_on(switch_on):
    player = switch_on()
    player.start("biplanes")
    player.press("up", "a")
    player.press("a", "a")
    hp = state(player)["pieces"]
    flash, store = player.machine.flash, Store(player.machine.flash)
    while store.journal.room > 60:
        store.note("biplanes", 8)  # clear
        store.note("biplanes", 11)  # pass
    player.press("power", "a")
    play_until_full = 0
    while not player.sees("The save was full"):
        quiet_turns(player)
        play_until_full += 1
        assert play_until_full < 10
    assert flash.erases == 1
    player.press("a", "power", "a")
    assert player.sees(": fly", ": shoot?")
    assert state(player)["pieces"] == hp


@pytest.mark.parametrize(
    ("image", "said"), [(b"high scores: 1200", "another program"), (None, "newer Tallyho")]
)
def test_strange_contents_are_overwritten_only_when_asked(switch_on, monkeypatch, image, said):
    if image is None:
        with monkeypatch.context() as patch:
            patch.setattr(journal, "VERSION", journal.VERSION + 1)
            image = journal.block(32, b"\0\0")
    flash = Flash(image=image.ljust(4096, b"\xff"))
    before = flash.image
    player = switch_on(flash)
    assert said in player.machine.text().replace("\n", " ")
    player.press("a")
    player.start("biplanes")
    player.pick("Play without saving")
    quiet_turns(player)
    player.menu("Settings")
    player.press("left", "b")
    player.pick("Quit to home", "Quit anyway")
    assert flash.image == before
    player.start("biplanes")
    player.pick("Erase it")
    player.press("power")
    assert player.sees("Resume")


def test_damage_is_told_once_and_what_is_whole_is_kept(switch_on):
    player = switch_on()
    player.start("biplanes")
    quiet_turns(player, 6)
    image = bytearray(player.machine.flash.image)
    image[len(image.rstrip(b"\xff")) - 7] ^= 4
    player = switch_on(Flash(image=bytes(image)))
    assert player.sees("damaged")
    player.press("a")
    player.pick("Resume")
    quiet_turns(player)
    player.press("power")
    assert player.sees("Resume")
    assert len(statements(player, "pass")) == 5


def in_a_match_whose_screens_fail(switch_on, name, error):
    """The fault lasts until the program starts again."""

    def fail(*_):
        raise error

    player = switch_on()
    player.machine.free_heap = ROOMY
    player.start("biplanes")
    setattr(player.machine.interpreter.load("games.biplanes.screens"), name, fail)
    return player


def test_a_fault_is_reported_and_the_match_resumes(switch_on):
    player = in_a_match_whose_screens_fail(switch_on, "report", TypeError)
    player.machine.press(player.offered()[-1])
    assert "Traceback" in player.machine.serial.getvalue()
    assert player.sees("Something went wrong")
    player.machine.serial.truncate(0)
    assert player.sees("Resume", "Biplanes")
    player.pick("Resume")
    assert player.sees("Blue: fly")


def test_after_running_out_of_memory_the_match_resumes_in_a_fresh_start(switch_on):
    player = in_a_match_whose_screens_fail(switch_on, "report", MemoryError)
    machine, chip = player.machine, player.machine.chip
    machine.press(player.offered()[-1])
    assert (machine.restarts, machine.chip, player.sees("Blue: fly")) == (1, chip, True)
    assert len(statements(player, "clear")) == 1


def run_out(*_):
    raise MemoryError


def fail_reports_in_every_start(monkeypatch):
    in_every_start(
        monkeypatch, "games.biplanes.screens", lambda screens: setattr(screens, "report", run_out)
    )


def test_running_out_of_memory_in_the_fresh_start_too_is_told(switch_on, monkeypatch):
    player = in_a_match_whose_screens_fail(switch_on, "report", MemoryError)
    fail_reports_in_every_start(monkeypatch)
    player.machine.press(player.offered()[-1])
    assert player.sees("Something went wrong") and player.machine.restarts == 1
    assert "MemoryError" in player.machine.serial.getvalue()
    player.machine.serial.truncate(0)


def test_with_no_memory_even_for_the_fault_screen_it_resets_with_the_match_saved(
    switch_on, monkeypatch
):
    player = in_a_match_whose_screens_fail(switch_on, "report", MemoryError)
    fail_reports_in_every_start(monkeypatch)
    machine, chip = player.machine, player.machine.chip
    in_every_start(monkeypatch, "menus.home.trouble", run_out)
    machine.press(player.offered()[-1])
    machine.run(500)
    assert player.sees("TALLYHO") and machine.chip is not chip
    assert len(statements(player, "clear")) == 1


def test_the_last_step_can_be_dropped_after_a_fault(switch_on):
    player = in_a_match_whose_screens_fail(switch_on, "_show_shot", TypeError)
    player.machine.press("up")
    player.machine.serial.truncate(0)
    image = player.machine.flash.image
    player.pick("Drop the last step")
    assert player.sees("Biplanes")
    player.press("a")  # a doubled press keeps it
    assert (player.sees("Something went wrong"), player.machine.flash.image) == (True, image)
    player.pick("Drop the last step", "Drop it")
    assert player.sees("Amber: shoot?")


def test_a_fault_outside_a_match_offers_nothing_of_a_paused_one(switch_on, monkeypatch):
    player = switch_on()
    player.start("biplanes")
    quiet_turns(player)
    player.press("power")
    in_every_start(monkeypatch, "menus.setup.new_match", lambda module: 1 / 0)
    player.machine.press("down", "a")
    player.machine.serial.truncate(0)
    assert player.sees("Something went wrong", "Home")
    assert not player.sees("Drop") and not player.sees("Resume")


def test_an_action_that_always_fails_can_be_dropped(switch_on):
    player = switch_on()
    player.start("biplanes")
    quiet_turns(player)
    Store(player.machine.flash).note("biplanes", 10, pack([9]))  # fire, out of turn and at nobody
    player.press("power")
    player.machine.press("a")
    assert player.sees("Cannot resume")
    player.machine.serial.truncate(0)
    player.pick("Drop it")
    player.press("power", "a")
    assert player.sees("Blue: fly")


def test_a_result_that_nobody_saw_is_shown_after_a_power_cut(switch_on):
    player = switch_on()
    player.start("jets")
    play_until(player, " block")
    screen = player.machine.text()
    player.press("power", "a")
    assert player.machine.text() == screen
    player.press("a")
    screen = player.machine.text()
    player.press("power", "a")
    assert player.machine.text() == screen


def test_a_match_of_a_game_that_this_version_lacks_counts_as_newer(switch_on):
    flash = Flash()
    Store(flash).begin(pack([9, 0, 0]))
    assert switch_on(flash).sees("newer")


def test_a_setting_is_saved_once_for_each_hold_however_often_it_changes(switch_on):
    player = switch_on()
    player.pick("Settings")
    player.press("left", "down", "hold-right", "hold-right", "b")
    assert player.machine.flash.bytes_programmed <= 14 + 4 * 7


def test_quitting_a_finished_match_closes_it(switch_on):
    player = switch_on()
    player.start("solo", {"Mode": "table"})
    player.play()
    player.press("a", "a", "a", "a")
    assert state(player)["over"]
    player.menu("Quit to home")
    assert not player.sees("Resume")


def test_a_nudge_from_a_dispute_gives_back_the_shot(switch_on):
    setup = jets("Dart", "Wasp")
    setup["mode"], setup["rules"] = "tracked", "advanced"
    setup.starts = [(0, 450 * MM, 100 * MM, 0), (1, 450 * MM, 436 * MM, 180)]
    begin(saver := Host(flash := Flash()), setup)
    saver.match = Match(setup)
    for action in ((DIAL, 0, 7), (DIAL, 1, 7), (ROLL, 6, 1), (MOVE, 0)):
        saver.play(action)
    player = switch_on(flash)
    player.press("a", "b")
    assert player.sees("out of range by 6 mm")
    player.pick("Nudge a piece", "A1")
    player.press(*["right"] * 10, "a", "a")
    assert player.sees("At B1")
    player.press("power")
    player.pick("Resume")
    assert player.sees("At B1") and player.sees("[A] Fire")

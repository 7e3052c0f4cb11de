"""The program starts afresh after a match, and the players must not notice."""

import time
from types import SimpleNamespace

import pytest

from calling import jets, serve  # noqa: F401
from handheld import record
from saves.store import COUNTERS, Store
from sim.deploy.handhelds import HANDHELDS
from sim.handheld.flash import Flash
from sim.handheld.hardware.radio import Radio
from sim.handheld.interpreter import Interpreter

# ruff: noqa: F811
NEVER_RESTARTS = "raspberry_pi_pico2"


def visit_a_match(player, game="biplanes", screens=0):
    player.start(game)
    player.play(screens)
    player.menu("Quit to home")


def test_seeded_dice_and_their_tally_go_on_as_if_it_had_not_restarted(switch_on):
    outcomes, restarts = [], []
    for board_id in ("raspberry_pi_pico", NEVER_RESTARTS):
        player = switch_on(board_id=board_id)
        visit_a_match(player, "solo", 12)
        player.start("biplanes", {"Mode": "tracked", "Plane B": "rookie"})
        player.play(8)
        player.menu("Quit to home")
        player.pick("Resume")
        player.play(8)
        player.menu("Table tools", "Dice tray")
        player.press("a")
        rolled = player.machine.text()
        player.press("b")
        player.pick("Are the dice fair?")
        outcomes.append((record(player), rolled, player.machine.text()))
        restarts.append(player.machine.restarts)
    assert restarts == [2, 0]
    assert outcomes[0] == outcomes[1]


def test_a_change_that_was_waiting_to_be_saved_is_saved(switch_on, monkeypatch):
    """A counter's page saves as it closes, so here nothing but the restart gets to save."""
    player = switch_on()
    machine = player.machine
    saver_kind = machine.interpreter.load("saves.saver").Saver

    def put_off(saver, is_key_held):
        saver.keep_soon(COUNTERS, bytes((5,)).ljust(8, b"\0"))

    monkeypatch.setattr(saver_kind, "attend", put_off)
    player.start("biplanes")
    assert COUNTERS not in Store(Flash(image=machine.flash.image)).kept
    player.menu("Quit to home")
    player.pick("Table tools", "Counters")
    assert machine.restarts == 1 and player.sees("Counter A  <5>")


@pytest.mark.parametrize("held", [["a"], ["a", "down"], ["a", "b"]])
def test_a_key_that_is_still_held_does_nothing(switch_on, held):
    player = switch_on()
    machine = player.machine
    visit_a_match(player)
    home = machine.text()
    player.pick("Resume")
    player.press("hold-b")
    player.point_at("Quit to home")
    for closed in (True, False):
        for key in held:
            machine.switch(key, closed)
        machine.run(3000)
        assert (machine.restarts, machine.text()) == (2, home)
    player.press("a")
    assert player.sees("Amber: fly")


def test_no_complaint_is_told_again(switch_on):
    player = switch_on(settings={"TALLYHO_ROTATION": 90})
    player.machine.supply.millivolts = 2950
    player.press("power")
    for complaint in ("Battery low", "Check a setting"):
        assert player.sees(complaint)
        player.press("a")
    visit_a_match(player)
    assert player.machine.restarts == 1 and player.sees("TALLYHO") and player.sees("Resume")


def test_nor_is_damage_to_a_save_that_has_been_played_on(switch_on):
    player = switch_on()
    visit_a_match(player, screens=8)
    image = bytearray(player.machine.flash.image)
    image[len(image.rstrip(b"\xff")) - 12] ^= 4
    player = switch_on(Flash(image=bytes(image)))
    assert player.sees("damaged")
    player.press("a")
    player.pick("Resume")
    player.play(3)
    player.menu("Quit to home")
    assert player.machine.restarts == 1 and player.sees("TALLYHO")


def test_it_does_not_restart_while_playing_without_saving(switch_on):
    player = switch_on(Flash(image=b"x" * 4096))
    player.press("a")
    player.pick("Biplanes", "Start", "Play without saving")
    player.menu("Quit to home", "Quit anyway")
    assert player.machine.restarts == 0 and player.sees("TALLYHO")


@pytest.mark.parametrize(("phones", "restarts"), [(1, 0), (None, 1)])
def test_it_does_not_restart_with_phones_on(serve, monkeypatch, phones, restarts):
    modules, alarm = Radio.modules, SimpleNamespace(sleep_memory=bytearray(256))
    monkeypatch.setattr(Radio, "modules", lambda radio: modules(radio) | {"alarm": alarm})
    served = serve(jets(), settings={"TALLYHO_PHONES": phones})
    served.player.menu("Quit to home")
    assert served.machine.restarts == restarts and served.player.sees("TALLYHO")


@pytest.mark.parametrize("name", HANDHELDS)
def test_every_board_shows_its_home_screen_after_a_match(switch_on, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    handheld = HANDHELDS[name]
    player = switch_on(draws=False)
    visit_a_match(player)
    settings = {"TALLYHO_BOARD": handheld.wiring, "TALLYHO_MOTION": 0}
    board_id = handheld.board_ids[0]
    if board_id.startswith("RASPBERRY_PI_"):
        (tmp_path / "flash.bin").write_bytes(player.machine.flash.image)
    player = switch_on(player.machine.flash, draws=True, board_id=board_id, settings=settings)
    machine, oled = player.machine, player.machine.oled
    home = oled.picture().tobytes(), oled.contrast
    player.pick("Resume")
    player.press("hold-b", "up", "a")
    assert machine.restarts == (machine.chip.modules()["alarm"] is not None)
    assert oled.lit and (oled.picture().tobytes(), oled.contrast) == home
    assert machine.serial.getvalue() == ""


def test_a_program_can_step_the_loop_and_do_all_the_waiting_itself(switch_on, monkeypatch):
    naps = []

    def own_code_py(interpreter):
        board = interpreter.load("boards").find()
        steps = interpreter.load("shell.app").naps(board)
        while True:
            before = board.ticks()
            naps.append(next(steps))
            assert board.ticks() == before  # the simulator's clock moves only in a sleep
            time.sleep(naps[-1] / 1000)

    monkeypatch.setattr(Interpreter, "run_code_py", own_code_py)
    player = switch_on()
    player.start("biplanes", {"Mode": "tracked", "Plane B": "rookie"})
    player.play(8)
    player.machine.shortest_nap_ms = 1000
    player.machine.run(400_000)
    assert player.machine.running and not player.machine.oled.lit
    assert min(naps) == 0 < max(naps) <= 50


@pytest.mark.parametrize("game", ["jets", "solo"])
def test_a_small_heap_restarts_after_a_menu_and_before_each_match_and_plays_the_same(
    switch_on, game
):
    evenings = []
    for free_heap in (30_000, 1 << 20):
        player = switch_on(settings={"TALLYHO_MOTION": 0})
        player.machine.free_heap = free_heap
        player.point_at("Settings", "up")
        player.press("a", "b")
        player.start(game)
        player.play(4)
        player.press("power")
        player.pick("Resume")
        player.play()
        while not player.sees("Rematch"):
            player.press("down")
        player.pick("Rematch")
        player.play(4)
        evenings.append(
            (player.machine.restarts, player.machine.text(), player.machine.flash.image)
        )
    (restarts, *small), (none, *large) = evenings
    assert (restarts, none) == (4, 0) and small == large

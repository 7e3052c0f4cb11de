"""The emulated Pico. It needs CircuitPython's image and the boot ROM: docs/dev/budgets.md."""

import os
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from sim.bench import evening
from sim.bench.board import Board
from sim.compile.firmware import shipped_files
from sim.errors import BadInput
from sim.handheld.hardware.oled import picture_of
from sim.rig.emulator import Rig
from sim.rig.profile import costs

# Draws the pattern; then each A works, saves, and draws again. B thinks on after it has drawn.
PROGRAM = b"""
import board, busio, digitalio, gc, microcontroller, time
bus = busio.I2C(board.GP5, board.GP4, frequency=400_000)
bus.try_lock()
a, b = (digitalio.DigitalInOut(pin) for pin in (board.GP14, board.GP15))
a.pull = b.pull = digitalio.Pull.UP
def draw(data):
    bus.writeto(0x3C, b"\\x40" + data)
def numbers(count):
    for number in range(count):
        yield number * 7919 // 13 ^ number << 20
def work(count):
    return str([number / 3 for number in sorted(numbers(count), reverse=True)][:9])
def think(seconds):
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        work(5)
bus.writeto(0x3C, b"\\0" + %r)
draw(b"\\1\\3\\7")
while True:
    time.sleep(0.01)
    if not a.value:
        print(text := work(300))
        gc.collect()
        microcontroller.nvm[0:2] = b"ok"
        draw(text.encode())
    if not b.value:
        draw(b"b")
        think(0.3)
        print("thought")
"""
UPRIGHT = b"\xa1\xc8"
AT_PAGE_2_COLUMN_18 = b"\xb2\x02\x11"


def program(commands=UPRIGHT):
    return {"code.py": PROGRAM % commands}


@pytest.fixture(scope="module")
def rig():
    images = [os.environ.get(name) for name in ("CIRCUITPYTHON_UF2", "RP2040_BOOTROM")]
    if not all(images):
        pytest.skip("set CIRCUITPYTHON_UF2 and RP2040_BOOTROM to the images' files")
    return Rig(*map(Path, images))


@pytest.fixture(scope="module")
def steps(rig):
    return rig.run(program(), ["a", "b"])


def test_the_quick_paths_agree_with_plain_rp2040js(rig, steps):
    assert [step.fault for step in steps] == [None] * 3
    assert (steps[1].pixel_bytes > 50, steps[1].store[:3]) == (True, b"ok\xff")
    assert rig.run(program(), ["a", "b"], plain=True) == steps


def test_rest_waits_for_work_that_follows_the_last_pixel(steps):
    assert "thought" in steps[2].serial
    assert steps[2].last_ms < 100


def test_a_step_says_how_long_the_processor_was_awake(steps):
    assert 290 < steps[2].awake_ms < steps[2].total_ms - 50


RESTARTS = b"""
    if not a.value:
        bus.deinit()
        import supervisor
        supervisor.reload()
"""


def test_a_restart_by_the_program_is_not_its_end(rig):
    restarting = program()["code.py"].replace(b"\n    if not a.value:", RESTARTS + b"    if 0:")
    _, restarted, after = rig.run({"code.py": restarting}, ["a", "b"])
    assert (restarted.fault, restarted.pixel_bytes, "thought" in after.serial) == (None, 3, True)
    assert len(rig.run({"code.py": b"print('over')"}, ["a"], to_end=True)) == 1


@pytest.mark.slow
def test_a_pico_compiles_and_plays_the_first_mission_from_source(rig, monkeypatch):
    monkeypatch.setattr("sim.bench.board.shipped_files", lambda shrink: shipped_files(None))
    assert Board(rig, 0).replay(evening.first_mission()).fault is None


@pytest.mark.slow
def test_a_pico_ws_image_plays_saves_and_restarts(rig, tallyho, switch_on, tmp_path):
    if not (firmware := os.environ.get("CIRCUITPYTHON_W_UF2")):
        pytest.skip("set CIRCUITPYTHON_W_UF2 to the Pico W's image")
    image, settings = tmp_path / "image.uf2", tmp_path / "settings.toml"
    settings.write_text("TALLYHO_SEED = 1\nTALLYHO_MOTION = 0\n")
    options = "--firmware", firmware, "--settings", settings, "-o", image
    assert tallyho("image", "--board", "pico-w", *options)[0] == 0
    keys = ["down", "down", "a", "a", "hold-b", "up", "a"]  # start a duel, and leave it
    steps = Rig(image, Path(os.environ["RP2040_BOOTROM"])).run({}, keys)
    player = switch_on(seed=1, draws=True)
    player.press(*keys)
    assert [step.fault for step in steps] == [None] * (1 + len(keys))
    assert "soft reboot" in steps[-1].serial
    assert (steps[-1].screen, steps[-1].store) == (
        player.machine.oled.ram,
        player.machine.flash.image,
    )


def test_paced_taps_do_not_wait_and_an_unread_one_is_noticed(rig):
    _, thinking, missed, seen = rig.run(program(), ["b@120", "a", "a"])
    assert "thought" not in thinking.serial
    assert [step.unseen for step in (thinking, missed, seen)] == [False, True, False]


def test_the_profiler_names_functions_and_changes_nothing(rig, steps):
    if rig.firmware != "CircuitPython 10.0.3":
        with pytest.raises(BadInput, match="reads only CircuitPython 10.0.3"):
            rig.run(program(), profile=True)
        return
    profiled = rig.run(program(), ["a", "b"], profile=True)
    assert [replace(step, samples={}) for step in profiled] == steps
    found = {cost.function.rpartition(":")[2]: cost for cost in costs(profiled[1:2])}
    assert {"(gc)", "(i2c)", "(flash)"} <= set(found)
    assert found["work"].inclusive_ms > found["work"].self_ms + found["numbers"].self_ms > 0
    assert sum(profiled[1].samples.values()) == pytest.approx(steps[1].last_ms, abs=0.3)
    assert not [stack for stack in profiled[2].samples if "think" in stack]


@pytest.mark.parametrize(
    ("sh1106", "commands", "column", "turned"),
    [
        (False, UPRIGHT, 18, None),
        (True, b"\xa0\xc8", 16, Image.Transpose.FLIP_LEFT_RIGHT),
        (True, b"\xa0\xc0", 16, Image.Transpose.ROTATE_180),
    ],
)
def test_page_addressing_and_flips(rig, sh1106, commands, column, turned):
    (boot,) = rig.run(program(commands + AT_PAGE_2_COLUMN_18), sh1106=sh1106)
    expected = picture_of((bytes(2 * 128 + column) + b"\1\3\7").ljust(1024, b"\0"))
    assert picture_of(boot.screen) == (expected if turned is None else expected.transpose(turned))


def test_a_soft_reload_comes_back_to_the_home_screen(rig):
    files = Board(rig, 0).files | {
        "data/mine.txt": b"",
        "games/mine.txt": b"",
    }  # these hide nothing
    home, moved, reloaded, again = rig.run(files, ["down", "reload", "down"])
    assert (reloaded.fault, "No display" in reloaded.serial) == (None, False)
    assert "Auto-reload is off" in reloaded.serial
    assert home.screen == reloaded.screen != moved.screen == again.screen


@pytest.mark.slow
@pytest.mark.parametrize("board", ["pico", "waveshare"])
def test_an_image_boots_to_what_the_simulator_shows(rig, tallyho, switch_on, tmp_path, board):
    if rig.firmware == "CircuitPython 9.2.1":
        pytest.skip("`tallyho image` takes 9.2.5 or later")
    firmware, image = os.environ["CIRCUITPYTHON_UF2"], tmp_path / "image.uf2"
    assert tallyho("image", "--board", board, "--firmware", firmware, "-o", image)[0] == 0
    flashed = Rig(image, Path(os.environ["RP2040_BOOTROM"]))
    _, setup = flashed.run({}, ["a"], waveshare=board == "waveshare")
    player = switch_on(seed=None, draws=True)
    player.press("a")
    assert (setup.fault, setup.lit, setup.screen) == (None, True, player.machine.oled.ram)


@pytest.mark.slow
@pytest.mark.parametrize("display", ["waveshare", "sh1106"])
def test_each_display_comes_back_from_the_restart_after_a_match(rig, switch_on, display):
    files = Board(rig, 0).files
    setting = 'BOARD = "waveshare"' if display == "waveshare" else 'DISPLAY = "sh1106"'
    files["settings.toml"] += f"TALLYHO_SEED = 1\nTALLYHO_{setting}\n".encode()
    keys = ["down", "down", "a", "a", "hold-b", "up", "a", "a", "hold-b", "up", "a"]
    steps = rig.run(files, keys, **{display: True})  # a duel is left, resumed and left again
    player = switch_on(seed=1, draws=True)
    player.press(*keys)
    assert [step.fault for step in steps] == [None] * (1 + len(keys))
    assert sum("soft reboot" in step.serial for step in steps) == 2
    assert (steps[-1].lit, steps[-1].screen) == (True, player.machine.oled.ram)


@pytest.mark.slow
def test_a_makers_display_on_spi_comes_back_from_a_restart(rig):
    files = Board(rig, 0).files
    wiring = files["boards/waveshare.py"].replace(b"LcdPanel(display, LEFT, TOP)", b"display")
    assert wiring != files["boards/waveshare.py"]
    files["boards/mine.py"] = wiring
    files["settings.toml"] += b'TALLYHO_BOARD = "mine"\n'
    keys = ["down", "down", "a", "a", "hold-b", "up", "a", "wait:3000"]  # leave a duel
    steps = rig.run(files, keys, waveshare=True)
    assert [step.fault for step in steps] == [None] * (1 + len(keys))
    assert any("soft reboot" in step.serial for step in steps)


@pytest.mark.parametrize(("word", "cause"), [("c", "no key 'c'"), ("a@10", "40 ms apart")])
def test_bad_keys(rig, word, cause):
    with pytest.raises(BadInput, match=cause):
        rig.run(program(), [word])

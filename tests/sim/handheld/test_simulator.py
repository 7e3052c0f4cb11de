"""`tallyho run` and `export`, the window, and where the simulator must side with a board."""

import io
import json
import os
import subprocess
import sys
import threading

import pytest
from PIL import Image

from handheld import in_every_start, record
from sim.assets import font
from sim.entry import ROOT
from sim.handheld.flash import Flash, flash_in
from sim.handheld.hardware.drawing import BitmapTools, line_pixels
from sim.handheld.machine import Machine


@pytest.fixture
def run(tallyho, tmp_path):
    def run_keys(text, *options):
        (tmp_path / "my.keys").write_text(text)
        return tallyho("run", "--keys", tmp_path / "my.keys", "--state", tmp_path / "s", *options)

    return run_keys


def test_keys_print_the_last_screen_and_the_state_is_kept(run, tmp_path):
    status, screen, errors = run(
        "DOWN a  # Biplanes\r\na a a down", "--screenshot", tmp_path / "s.png"
    )
    assert (status, errors) == (0, "")
    assert screen.startswith("Blue: fly")
    picture = Image.open(tmp_path / "s.png")
    assert picture.size == (128, 64)
    assert picture.getpixel((0, 0))  # the title bar
    assert "Resume" in run("")[1]


def test_keys_come_from_standard_input(tallyho, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"a")))
    assert "Start" in tallyho("--keys", "-", "--state", tmp_path)[1]


@pytest.mark.parametrize(
    ("keys", "options", "cause"),
    [
        ("a\nb jump", [], "my.keys: line 2: unknown key 'jump'"),
        ("a", ["--seed", "-1"], "--seed"),
        ("a", ["--seed", "x"], "--seed"),
        ("a", ["--fighters", "nowhere.csv"], "nowhere.csv"),
        ("a", ["--card", ROOT / "LICENSE"], "LICENSE: line 1"),
        ("a", ["--state", ROOT / "LICENSE"], "must be a folder"),
        ("a", ["--screenshot", "no/such/folder.png"], "folder.png"),
    ],
)
def test_bad_input_to_run(run, tmp_path, keys, options, cause):
    status, _, errors = run(keys, *options)
    assert status == 2
    assert cause in errors
    assert not (tmp_path / "s" / "flash.bin").exists()


def test_a_fault_in_the_firmware_exits_1(run, monkeypatch):
    in_every_start(monkeypatch, "saves.store", lambda store: delattr(store.Store, "begin"))
    status, _, errors = run("a a")
    assert status == 1
    assert "Traceback" in errors


def test_a_second_simulator_on_one_state_is_refused(run, tmp_path):
    with flash_in(tmp_path / "s"):
        status, _, errors = run("a a")
    assert status == 2
    assert "another simulator" in errors


def test_with_no_screen_it_names_keys(tmp_path):
    if sys.platform != "linux":
        pytest.skip("only Linux can be without a screen")
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    program = f"import runpy; exit(runpy.run_path({str(ROOT / 'sim/entry.py')!r})['main']())"
    result = subprocess.run(
        [sys.executable, "-c", program, "--state", "s"],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert result.returncode == 2
    assert "--keys" in result.stderr


def test_the_window_takes_keyboard_and_mouse(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    from sim.handheld.window import BUTTONS, Window, pygame

    window, click = Window(), {"button": 1, "pos": BUTTONS["a"].center}
    for kind, details in (
        (pygame.KEYDOWN, {"key": pygame.K_DOWN}),
        (pygame.KEYUP, {"key": pygame.K_DOWN}),
        (pygame.MOUSEBUTTONDOWN, click),
        (pygame.MOUSEBUTTONUP, click),
        (pygame.QUIT, {}),
    ):
        pygame.event.post(pygame.event.Event(kind, details))
    with Machine() as machine:
        window.play(machine)
        assert machine.text().startswith("Biplanes")


def test_an_export_replays(run, tallyho, tmp_path):
    run("down a a a a up", "--seed", 3)
    status, text, _ = tallyho("export", "--state", tmp_path / "s")
    (tmp_path / "match.txt").write_text(text)
    assert status == 0
    assert "fire B" in text
    assert not json.loads(tallyho("replay", tmp_path / "match.txt", "--json")[1])["over"]


def test_export_needs_a_match_its_card_and_a_port(run, tallyho, tmp_path):
    assert "holds no match" in tallyho("export", "--state", tmp_path / "s")[2]
    card = ROOT / "tests" / "cases" / "card.txt"
    run("down down a down right up a left a", "--card", card)
    assert "--card" in tallyho("export", "--state", tmp_path / "s")[2]
    assert "place f1" in tallyho("export", "--state", tmp_path / "s", "--card", card)[1]
    status, _, errors = tallyho("export", "--port", tmp_path / "no-port")
    assert status == 2
    assert "no-port" in errors


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_export_from_a_board_over_serial(switch_on, tallyho, monkeypatch):
    player = switch_on()
    player.start("baron")
    player.play(10)
    player.machine.type("export")
    answer = player.machine.serial.getvalue().replace("\n", "\r\n").encode()
    board, port = os.openpty()

    def answer_when_asked():
        heard = b""
        while b"export\r" not in heard:
            heard += os.read(board, 64)
        os.write(board, b"\x1b]0;status bar\x1b\\" + answer)

    threading.Thread(target=answer_when_asked, daemon=True).start()
    assert tallyho("export", "--port", os.ttyname(port))[:2] == (0, record(player, with_names=True))
    monkeypatch.setattr("sim.saves.port.PATIENCE_SECONDS", 0.1)
    assert "no answer" in tallyho("export", "--port", os.ttyname(port))[2]


def test_the_printed_text_is_what_the_bus_carried(switch_on):
    machine = switch_on(draws=True).machine
    machine.press("a")
    picture, packed = machine.oled.picture(), font.packed_font()
    for run in machine.transcript.runs:
        x, reverse = run.x, run.y < 9
        for code in run.text.encode():
            for row in range(7):
                lit = [
                    bool(picture.getpixel((x + at, run.y + row))) for at in range(packed[code] - 1)
                ]
                drawn = packed[128 + row * 128 + code]
                assert lit == [bool(drawn >> at & 1) != reverse for at in range(len(lit))]
            x += packed[code]


def test_the_packed_font_is_up_to_date():
    assert font.TARGET.read_bytes() == font.packed_font()


def test_drawing_sides_with_the_board():
    import displayio

    assert line_pixels(2, 1, 0, 0) == [(0, 0), (1, 0), (2, 1)]
    with pytest.raises(ValueError, match="0-8"):
        BitmapTools(True).fill_region(displayio.Bitmap(8, 8, 2), 0, 0, 9, 1, 1)


def test_the_flash_erases_only_when_written_over():
    flash = Flash()
    flash[0:2] = b"ab"
    flash[2:3] = b"c"
    assert flash.erases == 0
    flash[1:2] = b"x"
    assert (flash.erases, flash[0:4]) == (1, b"axc\xff")

"""`tallyho image`, with stand-in firmware. test_rig.py boots one that has the real thing."""

import os
import shutil
import struct
import subprocess
import time
from pathlib import PurePath

import pytest

from engine.setup import SEATS
from firmwares import FLASH, GOOD, PICO, PICO_2, PICO_W, RP2040, RP2350, WRONG, firmware
from sim.compile.firmware import shipped_files
from sim.deploy.small_drive import fitted, needed
from sim.inputs.files import BUILT_IN

SAVED = b"a match " * 512


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.fsync", lambda file: None)


def make(tallyho, uf2, *options, board="pico"):
    with open("cp.uf2", "wb") as file:
        file.write(uf2)
    return tallyho("image", "--board", board, "--firmware", "cp.uf2", "-o", "out.uf2", *options)


def load(flash, family):
    """As the RP2040's loader does: it erases once for each 16 block numbers, and clears bits."""
    with open("out.uf2", "rb") as file:
        blocks = list(struct.iter_unpack("<8I476sI", file.read()))
    for index, (_, _, flags, address, size, number, count, chip, data, _) in enumerate(blocks):
        assert (flags, size, number, count, chip) == (0x2000, 256, index, len(blocks), family)
        at = address - FLASH
        assert at % 4096 == number % 16 * 256 and at < len(flash)
        if number % 16 == 0:
            flash[at : at + 4096] = b"\xff" * 4096
        bits = int.from_bytes(flash[at : at + 256]) & int.from_bytes(data[:256])
        flash[at : at + 256] = bits.to_bytes(256)
    assert len(blocks) % 16 == 0


def files_on(volume, folder):
    """As mtools reads them."""
    if not shutil.which("mcopy"):
        pytest.skip("mtools is not installed")
    (folder / "volume").write_bytes(volume)
    (folder / "files").mkdir()
    copy = ["mcopy", "-s", "-i", "volume", "::*", "files"]
    subprocess.run(copy, check=True, env=os.environ | {"MTOOLS_SKIP_CHECK": "1"})
    found = [path for path in (folder / "files").rglob("*") if path.is_file()]
    return {path.relative_to(folder / "files").as_posix(): path.read_bytes() for path in found}


@pytest.mark.parametrize(
    ("board", "build", "drive_at", "drive_kb"),
    [
        ("pico", PICO, 0x100000, 1024),
        ("pico_w", PICO_W, 0x181000, 508),
        ("waveshare", PICO_2, 0x100000, 3072),
        (
            "macropad",
            ("adafruit_macropad_rp2040", "Adafruit Macropad RP2040", RP2040),
            1 << 20,
            7168,
        ),
        ("pico2-w", ("raspberry_pi_pico2_w", "Raspberry Pi Pico 2 W", RP2350), 0x181000, 2556),
        ("qtpy", ("adafruit_qtpy_rp2040", "Adafruit QT Py RP2040", RP2040), 0x100000, 7168),
        ("picosystem", ("pimoroni_picosystem", "Pimoroni PicoSystem", RP2040), 0x100000, 15360),
        ("picopad", ("pajenicko_picopad", "Pajenicko PicoPad", RP2040), 0x181000, 508),
    ],
)
@pytest.mark.slow
def test_it_loads_whole_and_spares_the_saves(tallyho, tmp_path, board, build, drive_at, drive_kb):
    uf2, program = firmware(*build)
    status, out, _ = make(tallyho, uf2, board=board)
    assert (status, "replaces the whole CIRCUITPY drive" in out) == (0, True)
    flash = bytearray(drive_at + drive_kb * 1024)  # as another program left it
    flash[drive_at - 4096 : drive_at] = SAVED
    load(flash, build[2])
    assert flash.startswith(program) and flash[drive_at - 4096 : drive_at] == SAVED
    assert struct.unpack_from("<H", flash, drive_at + 19) == (drive_kb * 2,)  # sectors
    files = files_on(flash[drive_at:], tmp_path)
    ours = fitted(shipped_files(), build[0], is_linked=True)
    assert (ours == shipped_files()) == (drive_kb > 508)
    assert ours.items() <= files.items() and "tallyho-files.txt" in files
    setting = b'TALLYHO_BOARD = "waveshare"\n' * (board == "waveshare")
    assert files["settings.toml"] == b"CIRCUITPY_PYSTACK_SIZE = 4096\n" + setting


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="Windows cannot change its zone")
def test_it_is_the_same_in_any_time_zone(tallyho, tmp_path, monkeypatch):
    monkeypatch.setattr("sim.commands.image.shipped_files", lambda magic: {"code.py": b""})
    images = set()
    for zone in ("UTC0", "NZST-12NZDT,M9.5.0,M4.1.0", "PST8"):
        with monkeypatch.context() as patch:
            patch.setenv("TZ", zone)
            time.tzset()
            status = make(tallyho, GOOD)[0]
        time.tzset()
        images.add((status, (tmp_path / "out.uf2").read_bytes()))
    assert [status for status, _ in images] == [0]


def test_the_owners_files_go_on_it(tallyho, tmp_path):
    mission = b"game jets\ntitle Raid\nfighter A1 Mine\nfighter B1 Mine\n"
    mine = {"my.csv": b"name,hp,atk,def,dial\nMine,3,2,2,F1 F2\n", "my.toml": b"TALLYHO_SEED = 7\n"}
    mine |= {"one.txt": mission, "more/Raid é.txt": mission, "more/._x.txt": b"\0"}
    (tmp_path / "more").mkdir()
    for name, content in mine.items():
        (tmp_path / name).write_bytes(content)
    options = ["--fighters", "my.csv", "--card", BUILT_IN / "card.txt", "--settings", "my.toml"]
    assert make(tallyho, firmware(*PICO)[0], *options, "--mission", "one.txt", "more")[0] == 0
    flash = bytearray(2 << 20)
    load(flash, RP2040)
    files = files_on(flash[1 << 20 :], tmp_path)
    assert files["fighters.csv"] == mine["my.csv"]
    assert files["card.txt"] == (BUILT_IN / "card.txt").read_bytes()
    assert files["settings.toml"].endswith(mine["my.toml"])
    missions = {name: files[name] for name in files if name.startswith("missions/")}
    assert missions == {"missions/one.txt": mission, "missions/raid e.txt": mission}


@pytest.mark.parametrize("cause", WRONG)
def test_wrong_firmware_is_refused(tallyho, tmp_path, cause):
    status, _, errors = make(tallyho, WRONG[cause])
    assert (status, errors.startswith("tallyho: cp.uf2: "), cause in errors) == (2, True, True)
    assert os.listdir(tmp_path) == ["cp.uf2"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--board", "bonnet"], "takes no UF2"),
        (["--board", "uno"], "there is no board 'uno'"),
        (["-o", "cp.uf2"], "overwrite its own input"),
        (["-o", "out.bin"], "must end in .uf2"),
        (["-o", "absent/out.uf2"], "a folder that exists"),
        (["--firmware", "absent.uf2"], "absent.uf2: No such file"),
        (["--fighters", "bad.txt"], "bad.txt"),
        (["--card", "bad.txt"], "line 1"),
        (["--mission", "bad.txt"], "line 1"),
        (["--settings", "bad.txt"], "will ignore TALLYHO_SEED"),
    ],
)
def test_bad_options_are_refused(tallyho, tmp_path, options, cause):
    (tmp_path / "bad.txt").write_text("TALLYHO_SEED = seven\n")
    status, _, errors = make(tallyho, GOOD, *options)
    assert (status, cause in errors) == (2, True), errors
    assert sorted(os.listdir(tmp_path)) == ["bad.txt", "cp.uf2"]
    assert (tmp_path / "cp.uf2").read_bytes() == GOOD


@pytest.mark.slow
def test_files_that_do_not_fit_are_refused(tallyho, tmp_path):
    (tmp_path / "big.toml").write_text("#" * 400_000)
    status, _, errors = make(
        tallyho, firmware(*PICO_W)[0], "--settings", "big.toml", board="pico-w"
    )
    assert (status, "drive of 508 KB" in errors) == (2, True)


@pytest.mark.parametrize(
    ("board_id", "wirings"),
    [("raspberry_pi_pico_w", ["pico", "waveshare"]), ("pajenicko_picopad", ["picopad"])],
)
def test_a_small_drive_lacks_only_what_its_board_never_imports(board_id, wirings):
    files = needed(shipped_files(), board_id, is_linked=True)
    sources = sorted(path for path in files if path.endswith(".py"))
    assert sources == [*(f"boards/{name}.py" for name in ["__init__", *wirings]), "code.py"]
    assert "lib/shell/device.mpy" not in files
    by_string = {"settings", "rules", "screens", "extras", *SEATS}
    gone = [path for path in shipped_files().keys() - files.keys() if "phones/" not in path]
    assert [path for path in gone if PurePath(path).stem in by_string] == []


@pytest.mark.parametrize(
    ("wiring", "board", "status", "words"),
    [
        ("pico2", "pico", 2, "my.toml:1: the board will ignore TALLYHO_BOARD"),
        ("macropad", "pico", 0, "another board's wiring"),
        ("mine", "pico", 0, "needs your own boards/mine.py"),
        ("waveshare", "pico", 0, None),
        ("pico2", "waveshare", 0, None),
    ],
)
def test_a_wrong_wiring_is_named(tallyho, tmp_path, monkeypatch, wiring, board, status, words):
    monkeypatch.setattr("sim.commands.image.shipped_files", lambda magic: {"code.py": b""})
    (tmp_path / "my.toml").write_text(f'TALLYHO_BOARD = "{wiring}"\n')
    result = make(tallyho, GOOD, "--settings", "my.toml", board=board)
    said = result[1] + result[2]
    assert result[0] == status and (words in said if words else "TALLYHO_BOARD" not in said)

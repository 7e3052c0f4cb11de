"""`tallyho deploy`."""

import itertools
import os
import shutil
import sys
from types import SimpleNamespace

import pytest

from sim.compile import compiler
from sim.deploy import drive
from sim.errors import BadInput
from sim.handheld.hardware.pins import KEY_PINS


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda file: None)


def listing(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_it_brings_the_libraries_and_licences_and_nothing_of_the_desktop(tallyho, tmp_path):
    assert tallyho("deploy", tmp_path / "new")[0] == 0
    lib = tmp_path / "new" / "lib"
    assert "SPDX-License" in (lib / "adafruit_displayio_ssd1306.py").read_text()
    assert "MIT" in (lib / "licenses" / "adafruit-circuitpython-display-text.txt").read_text()
    assert (lib / "adafruit_display_text" / "label.py").exists()
    assert not (tmp_path / "new" / "sim").exists()
    for path in (tmp_path / "new").rglob("*.py"):
        compile(path.read_text(), str(path), "exec")
        assert "__future__" not in path.read_text()


def test_code_py_is_written_last(tallyho, tmp_path, monkeypatch):
    written, write = [], drive._write
    monkeypatch.setattr(
        drive, "_write", lambda path, data: (written.append(path), write(path, data))
    )
    tallyho("deploy", tmp_path)
    assert written.index(tmp_path / "code.py") == len(written) - 1


def test_the_users_files_are_kept_and_only_our_old_ones_removed(tallyho, tmp_path):
    theirs = {"fighters.csv": "a", "card.txt": "b", "lib/neopixel.py": "c", "engine/mine.py": "d"}
    for name, text in {**theirs, "code.py": "blink()"}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    drive.install({"code.py": b"old", "lib/gone/old.py": b"old"}, tmp_path)
    with (tmp_path / drive.MANIFEST).open("a") as manifest:
        manifest.write("fighters.csv\nlib/../card.txt\n")
    assert tallyho("deploy", tmp_path)[0] == 0
    assert not (tmp_path / "lib" / "gone").exists()
    assert {name: (tmp_path / name).read_text() for name in theirs} == theirs
    assert (tmp_path / "code.py.bak").read_text() == "blink()"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"TALLYHO_SEED = 7", b"CIRCUITPY_PYSTACK_SIZE = 4096\nTALLYHO_SEED = 7"),
        (
            b"# CIRCUITPY_PYSTACK_SIZE = 1\r\n",
            b"CIRCUITPY_PYSTACK_SIZE = 4096\r\n# CIRCUITPY_PYSTACK_SIZE = 1\r\n",
        ),
        (b"A = 1\nCIRCUITPY_PYSTACK_SIZE=8192\n", b"A = 1\nCIRCUITPY_PYSTACK_SIZE=8192\n"),
    ],
)
def test_settings_are_kept(tallyho, tmp_path, before, after):
    (tmp_path / "settings.toml").write_bytes(before)
    tallyho("deploy", tmp_path)
    first = listing(tmp_path)
    tallyho("deploy", tmp_path)
    assert (tmp_path / "settings.toml").read_bytes() == after
    assert listing(tmp_path) == first


OLD = {"code.py": b"old", "boards/pico.py": b"old", "lib/same.py": b"same", "lib/gone.py": b"old"}
NEW = {"code.py": b"new", "boards/pico.py": b"new", "lib/same.py": b"same", "lib/added.py": b"new"}


def contents(folder):
    """All but the manifest, the settings and the spare file, by name."""
    found = {path.relative_to(folder).as_posix(): data for path, data in listing(folder).items()}
    return {
        name: found[name] for name in found.keys() - {drive.MANIFEST, "settings.toml", "saves.bin"}
    }


@pytest.mark.parametrize("name", OLD)
def test_an_edit_to_one_of_our_files_is_set_aside(tmp_path, name):
    drive.install(OLD, tmp_path)
    (tmp_path / name).write_bytes(b"mine")
    assert drive.install(NEW, tmp_path) == [f"Kept your {name} as {name}.bak."]
    assert contents(tmp_path) == NEW | {f"{name}.bak": b"mine"}
    assert drive.install(NEW, tmp_path) == []


def test_a_second_edit_spares_the_first(tmp_path):
    for edit in (b"first", b"second", NEW["code.py"]):
        drive.install(OLD, tmp_path)
        (tmp_path / "code.py").write_bytes(edit)
    drive.install(NEW, tmp_path)
    assert contents(tmp_path) == NEW | {"code.py.bak": b"first", "code.py.bak2": b"second"}


def test_a_file_listed_with_no_hash_is_not_assumed_ours(tmp_path):
    (tmp_path / drive.MANIFEST).write_text("code.py\n")
    (tmp_path / "code.py").write_bytes(b"mine")
    drive.install(NEW, tmp_path)
    assert contents(tmp_path) == NEW | {"code.py.bak": b"mine"}


@pytest.mark.parametrize("then", [OLD, NEW, dict.fromkeys(NEW, b"newer")])
def test_a_deploy_cut_short_at_any_write_leaves_no_litter(tmp_path, monkeypatch, then):
    write = drive._write

    def write_until_the_cut(path, data):
        if next(writes) == cut:
            raise KeyboardInterrupt
        write(path, data)

    for cut in range(5):  # the manifest, two modules, the manifest again, code.py
        folder, writes = tmp_path / str(cut), itertools.count()
        drive.install(OLD, folder)
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(drive, "_write", write_until_the_cut)
            drive.install(NEW, folder)
        assert drive.install(then, folder) == []
        assert contents(folder) == then


@pytest.mark.parametrize("torn", ["settings.toml", drive.MANIFEST])
def test_a_torn_write_spares_the_settings_and_the_manifest(tmp_path, monkeypatch, torn):
    write = drive._write

    def tear(path, data):
        if path.name.startswith(torn):
            write(path, data[:3])
            raise KeyboardInterrupt
        write(path, data)

    drive.install(OLD, tmp_path)
    (tmp_path / "settings.toml").write_bytes(b"TALLYHO_SEED = 7")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(drive, "_write", tear)
        drive.install(NEW, tmp_path)
    assert (tmp_path / "settings.toml").read_bytes() == b"TALLYHO_SEED = 7"
    drive.install(NEW, tmp_path)
    assert contents(tmp_path) == NEW


@pytest.mark.parametrize(("ours", "twin"), [("lib/a.py", "lib/a.mpy"), ("lib/a.mpy", "lib/a.py")])
def test_a_modules_twin_is_removed_if_ours_and_set_aside_if_not(tmp_path, ours, twin):
    files = {"code.py": b"", ours: b"ours"}
    drive.install({"code.py": b"", twin: b"ours"}, tmp_path)
    assert (drive.install(files, tmp_path), contents(tmp_path)) == ([], files)
    (tmp_path / twin).write_bytes(b"mine")
    assert drive.install(files, tmp_path) == [f"Kept your {twin} as {twin}.bak."]
    assert contents(tmp_path) == files | {f"{twin}.bak": b"mine"}


@pytest.mark.parametrize("name", ["lib/big.py", "lib/renamed.py"])
def test_a_file_set_aside_frees_no_room(tmp_path, monkeypatch, name):
    drive.install({"code.py": b"", "lib/big.py": b"1" * 900_000}, tmp_path)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=500_000))
    drive.install({"code.py": b"", "lib/big.py": b"2" * 900_000}, tmp_path)
    (tmp_path / "lib" / "big.py").write_bytes(b"edit" * 225_000)
    before = listing(tmp_path)
    with pytest.raises(BadInput, match="no room"):
        drive.install({"code.py": b"", name: b"3" * 900_000}, tmp_path)
    assert listing(tmp_path) == before


def test_a_plain_folder_is_made_and_called_one(tallyho, tmp_path):
    folder = tmp_path / "media" / "CIRCUITPI"
    status, out, _ = tallyho("deploy", folder)
    assert status == 0 and "a plain folder, not a CIRCUITPY drive" in out
    (folder / "boot_out.txt").touch()
    assert "plain folder" not in tallyho("deploy", folder)[1]


def test_a_full_drive_is_left_alone(tallyho, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=50_000))
    status, _, errors = tallyho("deploy", tmp_path)
    assert (status, listing(tmp_path)) == (2, {})
    assert "no room" in errors


def test_the_drive_is_found_by_itself(tallyho, tmp_path, monkeypatch):
    monkeypatch.setattr(drive, "_candidates", lambda: iter([tmp_path]))
    assert "found no CIRCUITPY drive" in tallyho("deploy")[2]
    (tmp_path / "boot_out.txt").write_text("Adafruit CircuitPython 10.0.3")
    assert tallyho("deploy")[0] == 0
    assert (tmp_path / "code.py").exists()


def test_a_file_or_a_checkout_is_no_drive(tallyho, tmp_path):
    (tmp_path / "sim").mkdir()
    for name in ("pyproject.toml", "sim/entry.py"):
        (tmp_path / name).touch()
    assert "not a folder" in tallyho("deploy", tmp_path / "pyproject.toml")[2]
    assert "source" in tallyho("deploy", tmp_path)[2]


@pytest.mark.skipif(os.name != "posix", reason="the stand-in compiler is a shell script")
@pytest.mark.parametrize(("magic", "status"), [("C\\006", 0), ("M\\006", 2), ("C\\005", 2)])
def test_only_circuitpythons_own_compiler_is_used(tallyho, tmp_path, magic, status):
    compiler = tmp_path / "mpy-cross"
    compiler.write_text(f'#!/bin/sh\nprintf "{magic}" > "$4"\n')
    compiler.chmod(0o755)
    assert tallyho("deploy", tmp_path / "d", "--mpy-cross", compiler)[0] == status
    assert (tmp_path / "d" / "engine" / "dice.mpy").exists() == (status == 0)


@pytest.fixture
def circuitpy(tmp_path):
    (tmp_path / "boot_out.txt").write_text("Adafruit CircuitPython 10.0.3 on 2025-10-17; Pico")
    return tmp_path


def with_suffix(folder, suffix):
    return {path.relative_to(folder).as_posix() for path in folder.rglob(f"*{suffix}")}


def test_a_board_gets_compiled_files_and_readable_wiring(tallyho, circuitpy):
    assert tallyho("deploy", circuitpy)[0] == 0
    wiring = {f"boards/{name}.py" for name in ("__init__", *KEY_PINS)}
    assert with_suffix(circuitpy, ".py") == {"code.py", *wiring}
    assert {path.read_bytes()[:2] for path in circuitpy.rglob("*.mpy")} == {b"C\x06"}
    assert "# up, down, left" in (circuitpy / "boards" / "pico.py").read_text()


def test_no_source_is_left_to_hide_a_compiled_file(tallyho, circuitpy):
    tallyho("deploy", circuitpy, "--source")
    assert with_suffix(circuitpy, ".mpy") == set()
    (circuitpy / "engine" / "dice.py").write_text("edited")
    (circuitpy / "boards" / "mine.py").write_text("my wiring")
    assert "Kept your engine/dice.py as engine/dice.py.bak" in tallyho("deploy", circuitpy)[1]
    assert not [path for path in circuitpy.rglob("*.mpy") if path.with_suffix(".py").exists()]
    assert with_suffix(circuitpy, ".bak") == {"engine/dice.py.bak"}
    assert (circuitpy / "boards" / "mine.py").read_text() == "my wiring"


@pytest.mark.slow
def test_names_and_paths_are_kept_on_request(tallyho, circuitpy):
    tallyho("deploy", circuitpy, "--keep-names")
    compiled = (circuitpy / "engine" / "dice.mpy").read_bytes()
    assert b"engine/dice.py" in compiled and b"DICE_STREAM" in compiled


def booted(drive, version="10.0.3", board_id="raspberry_pi_pico"):
    banner = f"Adafruit CircuitPython {version} on 2025-10-17; A Board with rp2040"
    (drive / "boot_out.txt").write_bytes(f"{banner}\r\nBoard ID:{board_id}\r\nUID:E6\r\n".encode())
    return drive


def test_a_circuitpython_that_may_not_load_our_files_gets_source(tallyho, tmp_path):
    status, out, _ = tallyho("deploy", booted(tmp_path, "11.0.0-alpha.1"))
    assert (status, with_suffix(tmp_path, ".mpy")) == (0, set())
    assert "has CircuitPython 11," in out


@pytest.mark.parametrize(
    ("version", "board_id", "options", "cause"),
    [
        ("8.2.10", "raspberry_pi_pico", [], "has CircuitPython 8.2.10, and Tallyho needs 9.2.5"),
        ("9.1.4", "raspberry_pi_pico", [], "circuitpython.org/board/raspberry_pi_pico"),
        ("10.0.3", "feather_m4_express", [], "no wiring for this board, feather_m4_express"),
        ("10.0.3", "adafruit_qtpy_rp2040", ["--board", "waveshare"], "--board says waveshare"),
    ],
)
def test_a_board_that_cannot_run_it_is_refused(
    tallyho, tmp_path, version, board_id, options, cause
):
    before = listing(booted(tmp_path, version, board_id))
    status, _, errors = tallyho("deploy", tmp_path, *options)
    assert (status, cause in errors, listing(tmp_path)) == (2, True, before)


def test_a_makers_own_board_is_taken_by_force_and_then_by_its_setting(tallyho, tmp_path):
    assert tallyho("deploy", booted(tmp_path, board_id="my_board"), "--force")[0] == 0
    (tmp_path / "settings.toml").write_text('TALLYHO_BOARD = "mine"\n')
    assert tallyho("deploy", tmp_path)[0] == 2
    shutil.copy(tmp_path / "boards" / "pico.py", tmp_path / "boards" / "mine.py")
    assert tallyho("deploy", tmp_path)[0] == 0


def test_a_clone_that_is_told_to_be_a_pico_is_taken(tallyho, tmp_path):
    (tmp_path / "settings.toml").write_text('TALLYHO_BOARD = "pico"\n')
    assert tallyho("deploy", booted(tmp_path, board_id="vcc_gnd_yd_rp2040"))[0] == 0


def test_it_shows_progress_warns_of_an_old_version_and_says_to_replug(tallyho, tmp_path):
    status, out, _ = tallyho("deploy", booted(tmp_path, "9.2.1"))
    assert status == 0
    assert all(words in out for words in ("Writing ", "needs 9.2.5", "unplug the board"))


@pytest.mark.parametrize(
    ("before", "wiring", "after"),
    [
        (b"A = 1\r\n", "waveshare", b'TALLYHO_BOARD = "waveshare"\r\nA = 1\r\n'),
        (b"TALLYHO_BOARD = pico\nA = 1", "waveshare", b'TALLYHO_BOARD = "waveshare"\nA = 1'),
        (b'A = 1\nTALLYHO_BOARD = "waveshare"\n', "", b"A = 1\n"),
        (b'TALLYHO_BOARD = "waveshare"\n', None, b'TALLYHO_BOARD = "waveshare"\n'),
    ],
)
def test_the_board_is_written_into_the_settings(tmp_path, before, wiring, after):
    (tmp_path / "settings.toml").write_bytes(before)
    drive.install(NEW, tmp_path, wiring)
    assert (tmp_path / "settings.toml").read_bytes().partition(b"\n")[2] == after


def test_settings_that_cannot_take_the_board_stop_the_deploy(tallyho, tmp_path):
    (tmp_path / "settings.toml").write_text("A = 1", encoding="utf-16")
    before = listing(booted(tmp_path))
    status, _, errors = tallyho("deploy", tmp_path, "--board", "waveshare")
    assert (status, "cannot set TALLYHO_BOARD" in errors, listing(tmp_path)) == (2, True, before)


def test_the_doubles_that_macos_makes_of_our_files_go_at_once(tmp_path, monkeypatch):
    drive.install(OLD, tmp_path)
    for name in ("lib/._same.py", "lib/._gone.py", "._lib", "._fighters.csv", "lib/._mine.py"):
        (tmp_path / name).write_bytes(b"old")
    at_once = []

    def as_macos_does(file):
        at_once.append(sum(data == b"double" for data in listing(tmp_path).values()))
        for name in NEW:
            if (tmp_path / name).exists() and os.path.samestat(
                os.fstat(file), (tmp_path / name).stat()
            ):
                drive._apple_double(tmp_path / name).write_bytes(b"double")

    monkeypatch.setattr("os.fsync", as_macos_does)
    drive.install(NEW, tmp_path)
    assert contents(tmp_path) == NEW | {"._fighters.csv": b"old", "lib/._mine.py": b"old"}
    assert set(at_once) == {0}


def test_a_locked_drive_is_passed_over(circuitpy, monkeypatch):
    class Locked(type(circuitpy)):
        def is_file(self):
            raise OSError(22, "This drive is locked by BitLocker Drive Encryption")

    monkeypatch.setattr(drive, "_candidates", lambda: iter([Locked("D:/"), circuitpy]))
    assert drive.find_drive() == circuitpy


def test_a_computer_without_the_compiler_ships_source(tallyho, circuitpy, monkeypatch):
    compiler.pinned_compiler.cache_clear()
    monkeypatch.setitem(sys.modules, "mpy_cross", None)
    status, out, _ = tallyho("deploy", circuitpy)
    assert (status, with_suffix(circuitpy, ".mpy")) == (0, set())
    assert "mpy-cross does not run on this computer" in out


def test_a_missing_compiler_is_named_and_nothing_is_written(tallyho, tmp_path):
    status, _, errors = tallyho("deploy", tmp_path, "--mpy-cross", tmp_path / "absent")
    assert (status, listing(tmp_path)) == (2, {})
    assert "absent: cannot be run" in errors


def test_it_says_that_it_is_building_before_it_starts(tallyho, tmp_path, monkeypatch, capsys):
    def build(*arguments):
        assert "Building" in capsys.readouterr().out
        return NEW

    monkeypatch.setattr("sim.commands.deploy.shipped_files", build)
    assert tallyho("deploy", tmp_path)[0] == 0


@pytest.fixture
def unbuilt(monkeypatch):
    monkeypatch.setattr("sim.commands.deploy.shipped_files", lambda *arguments: NEW)
    monkeypatch.setattr("sim.commands.deploy.fitted", lambda files, *arguments: files)


@pytest.mark.parametrize(
    ("board_id", "wiring", "status", "words"),
    [
        ("feather_m4_express", "pico2", 2, 'no wiring file boards/pico2.py; is it "pico"?'),
        ("feather_m4_express", "oled", 2, "no wiring file boards/oled.py"),
        ("feather_m4_express", "bonnet", 0, "another board's wiring"),
        ("raspberry_pi_pico", "macropad", 0, "another board's wiring"),
        ("pajenicko_picopad", "waveshare", 0, 'remove that line, and it takes "picopad"'),
        ("raspberry_pi_pico", "wavshare", 0, 'no wiring file boards/wavshare.py; is it "waves'),
        ("raspberry_pi_pico", "mine", 0, "will ignore TALLYHO_BOARD"),
    ],
)
def test_a_wrong_wiring_is_named(tallyho, tmp_path, unbuilt, board_id, wiring, status, words):
    (tmp_path / "settings.toml").write_text(f'TALLYHO_BOARD = "{wiring}"\n')
    result = tallyho("deploy", booted(tmp_path, board_id=board_id))
    assert (result[0], words in result[1] + result[2]) == (status, True)


@pytest.mark.parametrize("wiring", ["pico", "Waveshare", "pico3", ""])
def test_a_right_wiring_gets_no_word(tallyho, tmp_path, unbuilt, wiring):
    (tmp_path / "boards").mkdir()
    (tmp_path / "boards" / "pico3.py").write_text("def make(): ...")
    (tmp_path / "settings.toml").write_text(f'TALLYHO_BOARD = "{wiring}"\n')
    status, out, _ = tallyho("deploy", booted(tmp_path))
    assert (status, "TALLYHO_BOARD" in out) == (0, False)
    status, out, _ = tallyho("check", tmp_path / "settings.toml")
    assert (status, "Warning" in out) == (0, False)


@pytest.mark.parametrize(
    ("wiring", "board_id", "status", "words"),
    [
        ("wavshare", None, 2, "settings.toml:1: the board will ignore TALLYHO_BOARD"),
        ("pico2-w", None, 2, 'is it "pico"?'),
        ("qtpy.py", None, 2, 'is it "qtpy"?'),
        ("mypico", None, 0, "needs your own boards/mypico.py"),
        ("mypico", "raspberry_pi_pico", 2, "no wiring file boards/mypico.py"),
        ("qtpy", "raspberry_pi_pico", 0, "another board's wiring"),
    ],
)
def test_check_names_a_wrong_wiring(tallyho, tmp_path, wiring, board_id, status, words):
    if board_id:
        booted(tmp_path, board_id=board_id)
    (tmp_path / "settings.toml").write_text(f'TALLYHO_BOARD = "{wiring}"\n')
    result = tallyho("check", tmp_path / "settings.toml")
    assert (result[0], words in result[1] + result[2]) == (status, True)


@pytest.mark.parametrize(
    ("name", "kind"), [("lib", "file"), ("settings.toml", "folder"), (drive.MANIFEST, "folder")]
)
def test_a_file_for_a_folder_or_the_reverse_is_named(tallyho, tmp_path, unbuilt, name, kind):
    (tmp_path / name).touch() if kind == "file" else (tmp_path / name).mkdir()
    status, _, errors = tallyho("deploy", tmp_path)
    assert (status, os.listdir(tmp_path)) == (2, [name])
    assert f"{tmp_path / name}: this is a {kind}, and Tallyho needs" in errors


@pytest.mark.parametrize("name", [drive.MANIFEST, "settings.toml", "added.py", "code.py"])
def test_a_failed_write_names_the_file_and_no_draft(tallyho, tmp_path, unbuilt, monkeypatch, name):
    write = drive._write

    def fail(path, data):
        write(path, data)
        if path.name.startswith(name):
            raise OSError(5, "Input/output error", str(path))

    monkeypatch.setattr(drive, "_write", fail)
    status, _, errors = tallyho("deploy", tmp_path)
    assert (status, f"{name}: cannot be written: Input/output error" in errors) == (2, True)
    assert not list(tmp_path.glob("*.tallyho-new"))


def test_a_compilers_complaint_names_the_module():
    with pytest.raises(BadInput, match='File "engine/dice.py", line 1'):
        compiler.compile_module("engine/dice.py", b"def (", compiler.CIRCUITPYTHON, True)

"""`tallyho deploy`, and what it does to the sources."""

import ast
import functools
import os
import shutil
import sys
from types import SimpleNamespace

import pytest

from sim import drive, firmware
from sim.inline import inline_constants
from sim.shorten import shorten_locals

_own_files = functools.cache(firmware.own_files)


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr("sim.commands.deploy.own_files", _own_files)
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
@pytest.mark.parametrize(("magic", "status"), [("C", 0), ("M", 2)])
def test_only_circuitpythons_own_compiler_is_used(tallyho, tmp_path, magic, status):
    compiler = tmp_path / "mpy-cross"
    compiler.write_text(f'#!/bin/sh\nprintf {magic} > "$4"\n')
    compiler.chmod(0o755)
    assert tallyho("deploy", tmp_path / "d", "--mpy-cross", compiler)[0] == status
    assert (tmp_path / "d" / "engine" / "dice.mpy").exists() == (status == 0)


def test_shrinking_keeps_a_programs_meaning(monkeypatch):
    sources = {
        "limits": "LOW, HIGH = range(-2, 0)\nICON = '\\x07'\nTABLE = (LOW, 3)\n",
        "user": """
from limits import HIGH, ICON, LOW, TABLE
a = 100
def work(number, *, scale=1):
    total = a
    def add(more):
        nonlocal total
        total += more * scale
    for each in [LOW ** 2, HIGH, number, TABLE[1]]:
        add(each)
    return f"{{{ICON}{total:>5}{ICON!r}"
result = work(5, scale=2)
""",
    }
    trees = {name: ast.parse(source) for name, source in sources.items()}
    inline_constants(trees)
    shorten_locals(trees.values())
    limits, user = {}, {}
    exec(ast.unparse(trees["limits"]), limits)
    monkeypatch.setitem(sys.modules, "limits", SimpleNamespace(**limits))
    exec(ast.unparse(trees["user"]), user)
    assert user["result"] == "{\x07  122'\\x07'"
    assert "LOW" not in limits
    assert "total" not in ast.unparse(trees["user"])

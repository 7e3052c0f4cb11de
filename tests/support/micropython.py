"""Runs a script on MicroPython, which lacks what a board lacks."""

import os
import shutil
import subprocess

import pytest

from paths import TESTS


def find_micropython():
    """The program's path. Without it a test is skipped, except in CI, where it fails."""
    program = shutil.which("micropython")
    if program is None:
        reason = "micropython is not on PATH (conda-forge has it)"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    return program


def copy_standins(folder):
    """Put stand-ins for CircuitPython's modules there. Two of them are the browser's."""
    shutil.copytree(TESTS / "support" / "standins", folder, dirs_exist_ok=True)
    for name in ("displayio.py", "fontio.py"):
        shutil.copy(TESTS.parent / "sim" / "web" / "board" / name, folder)


def run_micropython(folder, script, *arguments, heap=None, settings=None):
    """What the script prints, run in a folder that `sim.compile.firmware.copy_sources` has filled.

    `heap` is a size such as "128K". `settings` stand for settings.toml.
    """
    options = ["-X", f"heapsize={heap}"] if heap else []
    result = subprocess.run(
        [find_micropython(), *options, "-c", script, *map(str, arguments)],
        cwd=folder,
        env={**os.environ, **(settings or {}), "MICROPYPATH": os.pathsep.join([".", "lib"])},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout

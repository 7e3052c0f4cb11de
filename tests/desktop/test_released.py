"""What release 2d00f7d offered keeps working. Never update the files in tests/released."""

import importlib
import inspect
import re
import shutil
import subprocess
import sys

import pytest

from sim.aliases import MOVED
from sim.entry import ROOT
from sim.handheld.machine import Machine

RELEASED = ROOT / "tests" / "released"
LINES = [line for line in (RELEASED / "2d00f7d.txt").read_text().splitlines() if line[:1].isalpha()]
COMMANDS = [line for line in LINES if line.startswith("tallyho")]
NAMES = [line for line in LINES if line not in COMMANDS]


@pytest.mark.parametrize("line", COMMANDS)
def test_a_command_keeps_its_flags(tallyho, line):
    words = line.split()[1:]
    flags = [word for word in words if word.startswith("-")]
    status, usage, _ = tallyho(*words[: len(words) - len(flags)], "--help")
    assert status == 0
    assert set(flags) <= set(re.findall(r"--?[\w-]+", usage))


def breach(line):
    """How today's code falls short of a line of the list, or None."""
    module, path, listed = re.fullmatch(r"([\w.]+):([\w.]+)(?:\((.*)\))?", line).groups()
    found = importlib.import_module(module)
    for name in path.split("."):
        if not hasattr(found, name):
            return "is gone"
        found = getattr(found, name)
    if listed is None:
        return None
    today = list(inspect.signature(found).parameters.values())["." in path :]  # less `self`
    wanted = listed.split(", ") if listed else []
    for index, old in enumerate(wanted):
        name, new = old.strip("*="), today[index] if index < len(today) else None
        if new is None or new.name != name or (new.kind is new.VAR_POSITIONAL) != (old[0] == "*"):
            return f"has lost its argument {name}"
        if old.endswith("=") and new.default is new.empty:
            return f"has no default for {name}"
    needed = [new.name for new in today[len(wanted) :] if new.default is new.empty]
    return f"now needs {needed}" if needed else None


def test_every_name_keeps_its_arguments():
    with Machine(draws=False) as machine, machine._as_the_chip():  # boards/ needs its hardware
        assert {line: breach(line) for line in NAMES if breach(line)} == {}


@pytest.mark.parametrize(
    "line",
    ["engine:gone()", "engine:load(module)", "engine:load()", "engine:load(name=)"],
)
def test_a_breach_is_noticed(line):
    assert breach(line)


def test_a_released_game_plays_on_a_released_board_file(tmp_path):
    checkout = tmp_path / "checkout"
    for folder in ("boards", "engine", "lib", "sim"):
        shutil.copytree(ROOT / folder, checkout / folder)
    shutil.copy(ROOT / "code.py", checkout)
    shutil.copy(RELEASED / "pico.py", checkout / "boards")
    shutil.copytree(RELEASED / "toy", checkout, dirs_exist_ok=True)
    games = checkout / "engine" / "__init__.py"
    games.write_text(games.read_text().replace('"solo")', '"solo", "nim")'))
    played = subprocess.run(
        [sys.executable, "-I", RELEASED / "play_toy.py", checkout, tmp_path / "state"],
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert played.returncode == 0, played.stderr
    record = played.stdout.splitlines()
    assert record[:3] == ["game nim", "mode tracked", "sticks 9"]
    assert sum(int(line[5:]) for line in record if line.startswith("take ")) == 9


@pytest.mark.parametrize("name", MOVED)
def test_a_moved_module_keeps_its_old_path(name):
    moved = importlib.import_module(f"sim.{MOVED[name]}.{name}")
    assert importlib.import_module(f"sim.{name}") is moved

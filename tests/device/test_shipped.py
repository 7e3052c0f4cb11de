"""Whole matches under MicroPython, on the compiled files that ship."""

import shutil
from functools import cache
from pathlib import Path

import pytest

from engine import GAMES
from micropython import find_micropython, run_micropython
from sim.bench import scripts
from sim.build.compiler import MICROPYTHON
from sim.build.firmware import shipped_files
from sim.handheld.player import Stuck

# A 64-bit MicroPython needs more than a board does for the same objects.
MICROPYTHON_HEAP = {"jets": "240K", "biplanes": "208K", "baron": "208K", "solo": "192K"}

each_game = pytest.mark.parametrize("game", GAMES)


@cache
def whole_match(game):
    for seed in range(1, 6):
        try:
            return scripts.whole_match(game, seed, pixels=False)
        except Stuck:  # it was over before its hint or its undo
            continue
    return scripts.whole_match(game, 6, pixels=False)


@pytest.fixture(scope="module")
def drive(tmp_path_factory):
    find_micropython()
    folder = tmp_path_factory.mktemp("drive")
    for name, content in shipped_files(MICROPYTHON).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    shutil.copytree(Path(__file__).parent.parent / "standins", folder, dirs_exist_ok=True)
    return folder


def play_on_micropython(drive, recording, heap):
    """The store after the recording's keys."""
    (drive / "store.bin").write_bytes(recording.store_before)
    for keys in " ".join(recording.keys).split("power"):
        (drive / "keys.txt").write_text("\n".join(keys.split()))
        run_micropython(drive, f"import scripted; scripted.play({recording.seed})", heap=heap)
    return (drive / "store.bin").read_bytes()


@each_game
def test_a_whole_match_on_micropython_in_a_fixed_heap(drive, game):
    recording = whole_match(game)
    assert play_on_micropython(drive, recording, MICROPYTHON_HEAP[game]) == recording.store_after


def test_too_small_a_heap_is_noticed(drive):
    with pytest.raises(AssertionError, match="MemoryError"):
        play_on_micropython(drive, whole_match("jets"), "120K")

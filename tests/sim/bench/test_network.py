"""The Pico W's network stack, with modelled phones. It needs that board's image."""

import json
import os
from pathlib import Path

import pytest

from sim.bench import network
from sim.bench.figures import BUDGETS
from sim.compile.stripping import strip
from sim.entry import ROOT
from sim.rig.emulator import Rig

# Fills the heap as far as the memory policy would, and says how much is left in one piece.
FILLER = b"""
import gc, sys
class Pico2W: board_id = "raspberry_pi_pico2_w"
sys.modules["board"] = Pico2W
import heap
heap.prepare()
held = None
while heap.free() > 16_000: held = (held, bytearray(2000))
gc.collect()
print("@@", gc.mem_free() - heap.free(), gc.mem_alloc(), "@@")
"""


@pytest.fixture(scope="module")
def pico_w():
    images = [os.environ.get(name) for name in ("CIRCUITPYTHON_W_UF2", "RP2040_BOOTROM")]
    if not all(images):
        pytest.skip("set CIRCUITPYTHON_W_UF2 and RP2040_BOOTROM to the images' files")
    return Rig(*map(Path, images))


def missed(pico_w):
    figures = network.measure(pico_w, seconds=2)
    assert {figure.name for figure in figures} == set(network.ROWS)
    return [figure.name for figure in figures if figure.verdict == "missed"]


def test_without_its_image_it_is_left_out_with_a_note(tallyho, monkeypatch):
    monkeypatch.delenv("CIRCUITPYTHON_W_UF2", raising=False)
    status, out, _ = tallyho("bench", "--only", "network", "--json")
    found = json.loads(out)
    assert status == 0 and "--w-uf2" in found["about"]
    assert {BUDGETS[row].title for row in network.ROWS} <= set(found["left_out"])


@pytest.mark.slow
def test_four_phones_are_served_with_no_failure_and_no_leak(pico_w):
    assert missed(pico_w) == []


@pytest.mark.slow
def test_a_server_that_hangs_up_first_is_seen_to_leak(pico_w, monkeypatch):
    monkeypatch.setattr(
        network, "strip", lambda source: strip(source.replace("client.linger()", "()"))
    )
    assert "network_pool" in missed(pico_w)


@pytest.mark.slow
def test_a_heap_as_full_as_it_may_be_leaves_the_network_64_kb(pico_w):
    heap = strip((ROOT / "boards" / "heap.py").read_text("utf-8")).encode()
    (step,) = pico_w.run({"code.py": FILLER, "heap.py": heap}, to_end=True)
    left, used = map(int, step.serial.split("@@")[-2].split())
    assert left >= 64 * 1024 and used > 70 * 1024

"""The bench command without an emulator: its counts, its arithmetic and its bad input."""

import json
import struct
from dataclasses import replace

import pytest
from PIL import Image

from sim.bench import heap, matches, report, scripts, timing
from sim.bench.board import Replay
from sim.bench.figures import BUDGETS, Figure
from sim.bench.plan import Findings
from sim.bench.recording import Press, Recording, recorder
from sim.rig.emulator import Step

BLANK = bytes(1024)
PICO = b"Adafruit CircuitPython 10.0.3 on a Pico\0raspberry_pi_pico\0"
BOOTROM = (bytes(16) + b"Mu\x01").ljust(16384, b"\0")


@pytest.fixture(autouse=True)
def no_images(monkeypatch):
    monkeypatch.delenv("CIRCUITPYTHON_UF2", raising=False)
    monkeypatch.delenv("RP2040_BOOTROM", raising=False)


def uf2(payload=PICO, family=0xE48BFF56):
    head = struct.pack("<8I", 0x0A324655, 0x9E5D5157, 0x2000, 0x10000000, 256, 0, 1, family)
    return (head + payload).ljust(512, b"\0")


def press(key, before="Menu", after="Menu", chosen=""):
    return Press(key, chosen, before, after, BLANK, 0, frozenset())


def step(key, first=1.0, last=2.0, wire=400, serial="", screen=BLANK):
    return Step(key, first, last, wire and 1, wire, 0, True, serial, screen)


def replay(presses, steps):
    return Replay(Recording("jets", 1, presses, b"", b"", has_pixels=True), steps)


def test_without_an_image_it_counts_and_says_what_it_left_out(tallyho):
    status, out, _ = tallyho("bench", "--game", "solo", "--jobs", 1, "--json")
    found = json.loads(out)
    counts = found["counts"]["solo"]
    assert (status, list(found["counts"]), found["budgets"]) == (0, ["solo"], {})
    assert 0 < counts["cursor_median"] < 1024 <= counts["screen_most"]
    assert 0 < counts["source_at_home"] < counts["source_in_play"]
    assert 2 <= counts["saved_mean"] <= counts["saved_most"]
    assert {budget.title for budget in BUDGETS.values()} <= set(found["left_out"])
    assert "--uf2" in found["about"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--heap", -1), "--heap must be"),
        (("--heap", 4096), "--heap must be"),
        (("--jobs", 0), "--jobs must be at least 1"),
        (("--keys", 0), "--keys must be at least 1"),
        (("--slowest", -1), "--slowest must be at least 0"),
        (("--game", "chess"), "chess"),
        (("--only", "everything"), "everything"),
        (("--only", "heap"), "--uf2"),
        (("--json", "--markdown"), "not allowed"),
        (("--uf2", "nowhere.uf2"), "nowhere.uf2: no such file"),
    ],
)
def test_bad_options(tallyho, arguments, cause):
    status, out, error = tallyho("bench", *arguments)
    assert (status, out) == (2, "")
    assert cause in error


@pytest.mark.parametrize(
    ("image", "bootrom", "cause"),
    [
        (uf2(), None, "give --bootrom"),
        (b"", BOOTROM, "not a whole UF2"),
        (b"<html>".ljust(512), BOOTROM, "not a whole UF2"),
        (uf2() + uf2()[:100], BOOTROM, "not a whole UF2"),
        (uf2(family=0xE48BFF59), BOOTROM, "not for the RP2040"),
        (uf2(b"MicroPython"), BOOTROM, "not CircuitPython for the Raspberry Pi Pico"),
        (uf2(), BOOTROM[:100], "not the RP2040's boot ROM"),
        (uf2(), bytes(16384), "not the RP2040's boot ROM"),
    ],
    ids=range(8),
)
def test_bad_images(tallyho, tmp_path, monkeypatch, image, bootrom, cause):
    (tmp_path / "pico.uf2").write_bytes(image)
    if bootrom is not None:
        (tmp_path / "rom.bin").write_bytes(bootrom)
        monkeypatch.setenv("RP2040_BOOTROM", str(tmp_path / "rom.bin"))
    status, _, error = tallyho("bench", "--uf2", tmp_path / "pico.uf2")
    assert status == 2
    assert cause in error


@pytest.mark.parametrize(
    ("missing", "named"),
    [("node", "Node.js"), ("mcopy", "mtools"), ("mkfs.vfat", "dosfstools"), ("npm", "npm")],
)
def test_a_missing_program_is_named(tallyho, tmp_path, monkeypatch, missing, named):
    (tmp_path / "pico.uf2").write_bytes(uf2())
    (tmp_path / "rom.bin").write_bytes(BOOTROM)
    monkeypatch.setattr("platformdirs.user_cache_dir", lambda *_, **__: str(tmp_path))
    monkeypatch.setattr("shutil.which", lambda name, path=None: None if name == missing else name)
    status, _, error = tallyho(
        "bench", "--uf2", tmp_path / "pico.uf2", "--bootrom", tmp_path / "rom.bin"
    )
    assert status == 2
    assert named in error


def test_bisection_finds_the_least_size_that_fits():
    for needed in range(heap.LEAST_KB + 1, heap.MOST_KB - 1):
        assert heap.bisect(needed.__le__) == needed + needed % 2
    assert heap.bisect(lambda size: False) is None


def test_a_figure_is_judged_against_its_must_and_its_aim():
    verdicts = [Figure("cursor", time).verdict for time in (15, 15.1, 45, 45.1)]
    assert verdicts == ["met, aim too", "met", "met", "missed"]
    assert [Figure("growth", size).verdict for size in (0, 16)] == ["met", "missed"]


def test_keys_are_timed_by_kind_and_set_beside_both_references():
    played = replay(
        [
            press("power"),
            press("down"),
            press("right", "Swing 5", "Swing -10"),
            press("up"),
            press("right", "Hand over", "Dials"),
            press("hold-b"),
            press("hold-left"),
        ],
        [
            step("power", 900, 1000),
            step("down", 5, 10),
            step("right", 6, 26),
            step("up", None, None, wire=0),
            step("right", 30, 80, wire=800),
            step("hold-b", 640, 700, wire=800),
            step("hold-left", 7, 1200),
        ],
    )
    menu = [step("power", 400, 500), step("down", 20, 72), step("a", 80, 180)]
    figures = {figure.name: figure for figure in timing.responses([played], menu)}
    assert {name: figure.value for name, figure in figures.items()} == {
        "cursor": 18,
        "screen": 90,
        "first_pixel": 40,
        "boot": 1000,
    }
    assert figures["cursor"].ratios == {"Label menu": 0.25, "wire": 2}
    assert figures["screen"].ratios == {"Label menu": 0.5, "wire": 5}
    findings = Findings(figures=list(figures.values()), matches=[played])
    assert [row["run"] for row in report.slowest_keys(findings, 2)] == ["jets 5", "jets 4"]
    table = report.as_text(findings, "", 0, markdown=True)
    assert "| Cursor move, press to last pixel, median | 18 ms | 45 ms | 15 ms | met |" in table


def test_a_fault_names_its_key_and_cause():
    serial = 'Traceback (most recent call last):\r\n  File "a.py", line 3\r\nMemoryError: 9\r\n'
    presses = [press("power"), press("a"), press("a")]
    failed = replay(presses, [step("power"), step("a", serial=serial)])
    assert failed.fault == "jets, key 1 (a at 'Menu'): File \"a.py\", line 3 MemoryError: 9"
    assert len(failed.pairs) == 1
    assert "ended" in replay(presses, [step("power")]).fault
    assert "never came to rest" in replay(presses, [replace(step("power"), ready=False)]).fault


def test_one_pixel_of_difference_is_found_and_drawn(tmp_path):
    presses = [press("power"), press("a")]
    assert replay(presses, [step("power"), step("a")]).first_difference is None
    differing = replay(presses, [step("power"), step("a", screen=b"\1" + BLANK[1:])])
    assert differing.first_difference == 1
    picture = Image.open(report.draw_difference(differing, 1, tmp_path))
    panel = picture.width // 3 + 4
    assert [picture.getpixel((place * panel, 0)) for place in range(3)] == [0, 255, 255]


def test_the_long_match_has_shots_and_resumes_after_its_thirtieth_round():
    match = matches.long_match()
    assert matches.shots(match) >= 30
    with recorder(1, pixels=False, store=matches.saved(match, len(match.log))) as player:
        player.pick("Resume")
        assert player.sees("Round 31")


def test_every_lap_reads_the_heap_at_the_same_screen():
    presses = scripts.laps("jets", keys=1).presses
    titles = [press.title for press in presses if press.key == scripts.READ_HEAP]
    assert titles == ["Match menu"] * (scripts.WARM_UP_LAPS + 1)

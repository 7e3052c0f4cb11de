"""The bench command without an emulator: its counts, its arithmetic and its bad input."""

import json
import shutil
import struct
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image

from sim.bench import evening, heap, largest, matches, pacing, plan, report, scripts, timing
from sim.bench.board import Replay
from sim.bench.figures import BUDGETS, Figure
from sim.bench.plan import Findings
from sim.bench.recording import Press, Recording, recorder
from sim.entry import ROOT
from sim.inputs.files import load_card
from sim.rig.emulator import Step

BLANK = bytes(1024)
PICO = b"Adafruit CircuitPython 10.0.3 on 2025-10-17; Raspberry Pi Pico with \0raspberry_pi_pico\0"
BOOTROM = (bytes(16) + b"Mu\x01").ljust(16384, b"\0")


@pytest.fixture(autouse=True)
def no_images(monkeypatch):
    monkeypatch.delenv("CIRCUITPYTHON_UF2", raising=False)
    monkeypatch.delenv("CIRCUITPYTHON_W_UF2", raising=False)
    monkeypatch.delenv("RP2040_BOOTROM", raising=False)


def uf2(payload=PICO, family=0xE48BFF56):
    head = struct.pack("<8I", 0x0A324655, 0x9E5D5157, 0x2000, 0x10000000, 256, 0, 1, family)
    return (head + payload).ljust(512, b"\0")


def press(key, before="Menu", after="Menu", chosen=""):
    return Press(key, chosen, before, after, BLANK, 0)


def step(key, first=1.0, last=2.0, wire=400, serial="", screen=BLANK):
    return Step(key, first, last, wire and 1, wire, 0, True, serial, screen)


def replay(presses, steps):
    return Replay(Recording("jets", 1, presses, b"", b"", has_pixels=True), steps)


@pytest.mark.slow
def test_without_an_image_it_counts_and_says_what_it_left_out(tallyho):
    status, out, _ = tallyho("bench", "--game", "solo", "--jobs", 1, "--json")
    found = json.loads(out)
    counts = found["counts"]["solo"]
    assert (status, list(found["counts"]), found["budgets"]) == (0, ["solo"], {})
    assert 0 < counts["cursor_median"] < 1024 <= counts["screen_most"]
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
        (("--profile", 0), "--profile must be at least 1"),
        (("--profile",), "--profile needs keys pressed on the emulator"),
        (("--profile-of", "boot"), "needs --profile"),
        (("--strict",), "--strict has no budget to judge"),
        (("--game", "chess"), "chess"),
        (("--only", "everything"), "everything"),
        (("--only", "evening"), "--uf2"),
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
    [("node", "Node.js"), ("npm", "npm")],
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


def test_a_figure_is_judged_against_its_must_and_its_aim():
    verdicts = [Figure("cursor", time).verdict for time in (7, 7.1, 14, 14.1)]
    assert verdicts == ["met, aim too", "met", "met", "missed"]
    assert [Figure("growth", size).verdict for size in (0, 16)] == ["met", "missed"]
    verdicts = [Figure("heap", size).verdict for size in (112, 113, 140, 141, None)]
    assert verdicts == ["met, aim too", "met", "met", "missed", "missed"]
    assert Figure("cursor", 1, faults=("jets",)).verdict == "missed"
    assert Figure("decision", 9000).verdict == "not judged"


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
    findings = Findings(figures=list(figures.values()), runs={"matches": [played]})
    assert [row["run"] for row in report.slowest_keys(findings, 2)] == ["jets 5", "jets 4"]
    table = report.as_text(findings, "", 0, markdown=True)
    row = "median | 18 ms | 14 ms | 7 ms | missed | worst 26; 2 keys; jets 18; 0.25 x the Label"
    assert row in table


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


@pytest.mark.parametrize("game", scripts.SETUPS)
@pytest.mark.slow
def test_every_lap_reads_the_heap_at_the_same_screen(game):
    presses = scripts.laps(game, keys=1).presses
    titles = [press.title for press in presses if press.key == scripts.READ_HEAP]
    assert titles == ["Match menu"] * (scripts.WARM_UP_LAPS + 1)


class PerfectBoard:
    """Shows the simulator's screens, but runs out of memory below `needed` KB."""

    rig, heap_kb = SimpleNamespace(firmware="CircuitPython"), 0

    def __init__(self, needed=0):
        self.needed, self.heaps = needed, {}

    def replay(self, recording, heap_kb):
        self.heaps[recording.name] = heap_kb
        serial = "Traceback\nMemoryError" * (0 < heap_kb < self.needed)
        return Replay(recording, [step("power", serial=serial)])


def booting(name):
    return Recording(name, 1, [press("power")], b"", b"", has_pixels=True)


@pytest.fixture
def short_evenings(monkeypatch):
    monkeypatch.setattr(evening, "record", lambda seed, games: booting(f"evening {seed}"))
    monkeypatch.setattr(evening, "first_mission", lambda: booting("First Flight"))
    monkeypatch.setattr(largest, "recorders", lambda games: [])


@pytest.mark.parametrize(
    ("asked", "needed", "heaps", "value", "verdict"),
    [
        (0, 132, [140, 140, 140, 132], 140, "met"),
        (0, 133, [140, 140, 140, 132], None, "missed"),
        (112, 100, [112] * 4, 112, "met, aim too"),
        (150, 100, [150, 150, 150, 132], 150, "missed"),
    ],
)
def test_the_heap_is_one_that_every_run_survived(
    short_evenings, asked, needed, heaps, value, verdict
):
    board = PerfectBoard(needed)
    board.heap_kb = asked
    (figure,) = plan.measure(board, ["evening"], ["jets"], keys=1, jobs=1).figures
    assert (list(board.heaps.values()), figure.value, figure.verdict) == (heaps, value, verdict)


@pytest.mark.parametrize("jobs", [1, 2])
def test_figures_are_kept_when_a_part_fails(tallyho, monkeypatch, short_evenings, jobs):
    monkeypatch.setattr("sim.commands.bench._find_board", lambda _: PerfectBoard())
    monkeypatch.setattr(plan, "ProcessPoolExecutor", ThreadPoolExecutor)
    monkeypatch.setattr(heap, "growth", lambda *_: open("nowhere"))  # noqa: SIM115
    status, out, _ = tallyho("bench", "--only", "growth", "evening", "--jobs", jobs, "--json")
    found = json.loads(out)
    verdicts = {name: row["verdict"] for name, row in found["budgets"].items()}
    assert (status, verdicts) == (1, {"heap": "met", "growth": "missed"})
    assert found["failures"][0].startswith("growth: FileNotFoundError")


@pytest.mark.slow
@pytest.mark.parametrize("seed", evening.SEEDS)
def test_an_evening_goes_everywhere_with_no_power_cut(seed):
    recording = evening.record(seed, list(scripts.SETUPS), pixels=False)
    picked = [press.chosen for press in recording.presses if press.key == "a"]
    assert "power" not in recording.keys
    assert ("wait:500" in recording.keys) == (seed == evening.ANIMATED_SEED)
    assert picked.count("Start") == 10
    assert {"Hint", "Undo", "My dials", "Luck", "Odds", "Logbook", "First Flight"} <= set(picked)
    assert recording.presses[-1].title.startswith("TALLYHO")


def test_the_largest_matches_need_only_what_a_wheel_holds(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    shipped = project["tool"]["setuptools"]["package-data"] | {"tallyho.boards": ["**/*.py"]}
    for package, patterns in shipped.items():
        for pattern in patterns:
            for path in filter(Path.is_file, (ROOT / package.partition(".")[2]).glob(pattern)):
                copy = tmp_path / path.relative_to(ROOT)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)
    program = (
        "from sim.entry import mount; mount(); from sim.bench import largest, plan;"
        "largest.tables(); largest.stored('full-format-1'); print(plan.__file__)"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert done.stdout.decode().startswith(str(tmp_path)), done.stderr.decode()


def test_the_way_home_is_timed_from_a_result_and_from_the_menu():
    presses = [press("a", chosen=label) for label in ("Home", "Start", "Quit to home")]
    steps = [step("a", last=time) for time in (500, 900, 701)]
    (figure,) = timing.going_home([replay(presses, steps)])
    assert (figure.value, figure.verdict) == (701, "missed")


@pytest.mark.parametrize(("time", "strict", "status"), [(14, 1, 0), (15, 0, 0), (15, 1, 1)])
def test_strict_fails_at_a_missed_must(tallyho, monkeypatch, time, strict, status):
    board = SimpleNamespace(rig=SimpleNamespace(firmware="CircuitPython"))
    found = Findings(figures=[Figure("cursor", time), Figure("decision", 9000)])
    monkeypatch.setattr("sim.commands.bench._find_board", lambda _: board)
    monkeypatch.setattr("sim.commands.bench.measure", lambda *_: found)
    assert tallyho("bench", *["--strict"] * strict)[0] == status


def test_quick_taps_wait_only_for_hand_overs_and_the_end():
    tapped = pacing.two_humans()
    waits = [not press.pace_ms for press in tapped.presses[1:-1]]
    assert waits == [press.hands_over for press in tapped.presses[1:-1]]
    assert 0 < sum(waits) < len(waits) / 2
    assert (tapped.words[0], "@" in tapped.words[-1]) == ("a@120", False)


@pytest.mark.parametrize(
    ("middle", "last", "lost"),
    [
        ({"screen": b"still being drawn"}, {}, 0),
        ({}, {"screen": b"another"}, 50),
        ({}, {"store": b"another"}, 50),
        ({"unseen": True}, {"unseen": True, "store": b"another"}, 100),
    ],
)
def test_lost_presses_are_counted(middle, last, lost):
    recording = pacing.tapped(replay([press("power"), press("a"), press("a")], []).recording)
    steps = [step("power"), replace(step("a@120"), **middle), replace(step("a"), **last)]
    (figure,) = pacing.presses_lost([Replay(recording, steps)])
    assert (figure.value, figure.verdict) == (lost, "missed" if lost else "met")


@pytest.mark.parametrize("seat", "AD")
@pytest.mark.slow
def test_the_wait_for_aces_is_timed_from_the_last_dial(seat):
    recording = pacing.dialling(seat)
    times = [
        500 if "Set the dial" in press.title_before and "Set the dial" not in press.title else 900
        for press in recording.presses
    ]
    steps = [
        step(press.key, last=time, screen=press.screen)
        for press, time in zip(recording.presses, times, strict=True)
    ]
    (figure,) = pacing.aces_wait([Replay(recording, steps)])
    assert (figure.value, figure.verdict) == (500, "met")
    steps[-1] = step("a", last=500)
    assert pacing.aces_wait([Replay(recording, steps)])[0].verdict == "missed"


def test_the_large_card_has_64_spaces(tmp_path):
    (tmp_path / "card.txt").write_bytes(largest.large_card())
    assert len(load_card(tmp_path / "card.txt").names) == 64


@pytest.mark.slow
def test_the_largest_match_is_played_through_an_erase():
    recording = largest.through_erase(largest.tables()[0])
    before, after = (
        len(s.rstrip(b"\xff")) for s in (recording.store_before, recording.store_after)
    )
    assert before > 3900 > after

"""What docs/reference/api.md promises to programs and to makers' board files."""

import re
import shutil
import subprocess
import sys

import pytest

from micropython import copy_standins, find_micropython, run_micropython
from paths import TESTS
from sim.compile.compiler import MICROPYTHON
from sim.compile.firmware import shipped_files
from sim.deploy.small_drive import fitted
from sim.entry import ROOT
from sim.handheld import interpreter
from sim.handheld.hardware.oled import Oled

API = (ROOT / "docs" / "reference" / "api.md").read_text(encoding="utf-8")
RELEASED_PICO = TESTS / "cases" / "released_pico.py"

# Run by both Pythons, so that they are asked the same thing.
FIND_MISSING = """
missing = []
for module, name in listed:
    found = __import__(module, None, None, ["__name__"])
    for part in name.split("."):
        found = getattr(found, part, None)
    if found is None:
        missing.append((module, name))
"""


def listed_under(heading):
    rows = API.split(f"### {heading}\n")[1].split("\n#")[0].strip().splitlines()[2:]
    cells = [[re.findall(r"`(.*?)`", cell) for cell in row.split("|")[1:3]] for row in rows]
    listed = [(module, name) for modules, names in cells for module in modules for name in names]
    assert listed
    return listed


@pytest.fixture
def drive(tmp_path, request):
    find_micropython()
    board_id = getattr(request, "param", "raspberry_pi_pico")
    for name, content in fitted(shipped_files(MICROPYTHON), board_id, is_linked=True).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    copy_standins(tmp_path)
    (tmp_path / "store.bin").write_bytes(b"\xff" * 4096)
    (tmp_path / "saves.bin").write_bytes(b"\xff" * 16384)
    return tmp_path


def test_every_listed_name_exists(switch_on):
    switch_on()
    scope = {"listed": listed_under("Everywhere") + listed_under("On the desktop only")}
    exec(FIND_MISSING, scope)
    assert scope["missing"] == []


@pytest.mark.slow
def test_the_names_promised_everywhere_are_on_a_deployed_drive(drive):
    script = f"listed = {listed_under('Everywhere')}{FIND_MISSING}print(missing)"
    assert run_micropython(drive, script).strip() == "[]"


@pytest.mark.slow
@pytest.mark.parametrize("drive", ["raspberry_pi_pico_w"], indirect=True)
def test_a_small_drive_has_them_too_but_for_records(drive):
    listed = [row for row in listed_under("Everywhere") if not row[0].startswith("engine.record")]
    assert run_micropython(drive, f"listed = {listed}{FIND_MISSING}print(missing)").strip() == "[]"


@pytest.mark.parametrize(
    ("program", "last_line"),
    list(
        zip(re.findall(r"(?s)```python\n(.*?)```", API), ["Winner: [AB]", "Round 1"], strict=True)
    ),
    ids=["pilot", "referee"],
)
def test_the_programs_run(tmp_path, program, last_line):
    (tmp_path / "tallyho").mkdir()  # the checkout, as the installed package
    (tmp_path / "tallyho" / "__init__.py").write_text(f"__path__ = [{str(ROOT)!r}]")
    (tmp_path / "program.py").write_text(program, encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-E", tmp_path / "program.py"], capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 0, done.stderr
    assert re.fullmatch(last_line, done.stdout.splitlines()[-1])


def test_a_released_board_file_boots_in_the_simulator(switch_on, monkeypatch):
    source_of, asked = interpreter._source_of, []

    def with_released_pico(name):
        asked.append(name)
        return RELEASED_PICO if name == "boards.pico" else source_of(name)

    monkeypatch.setattr(interpreter, "_source_of", with_released_pico)
    player = switch_on()
    player.pick("Biplanes")
    assert "boards.pico" in asked
    assert player.sees("Start")


@pytest.mark.slow
def test_a_released_board_file_boots_on_the_compiled_build(drive):
    def screens():
        (drive / "keys.txt").write_text("down\na")
        (drive / "store.bin").write_bytes(b"\xff" * 4096)
        run_micropython(drive, "import chip; chip.power_on()", settings={"TALLYHO_SEED": "7"})
        oled, shown = Oled(), []
        for message in (drive / "bus.txt").read_text().splitlines():
            if message:
                oled.receive(bytes.fromhex(message))
            else:
                shown.append(bytes(oled.ram))
        return shown

    with_ours = screens()
    shutil.copy(RELEASED_PICO, drive / "boards" / "pico.py")
    assert screens() == with_ours
    assert len(set(with_ours)) == 3

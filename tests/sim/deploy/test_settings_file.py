"""What `check` and `deploy` say of settings.toml. Values are as CircuitPython reads them."""

import re
import tomllib

import pytest

from sim.deploy import drive
from sim.deploy.settings_file import SETTINGS, STACK, prepare, read, wiring_on
from sim.entry import ROOT

FAULTS = ROOT / "tests" / "cases" / "faults"
STACK_LINE = b"CIRCUITPY_PYSTACK_SIZE = 4096\n"


def deploy(folder, content):
    """The notes, and the file afterwards."""
    (folder / "settings.toml").write_bytes(content)
    notes = drive.install({"code.py": b""}, folder)
    return "\n".join(notes), (folder / "settings.toml").read_bytes()


@pytest.mark.parametrize(
    ("case", "name", "cause", "added"),
    [
        ("bom", "TALLYHO_SEED", "byte-order mark", b""),
        ("utf16", "TALLYHO_ROTATION", "UTF-16", b""),
        ("setting-under-table", "TALLYHO_ROTATION", "[ on line 2", b""),
        ("stack-under-table", STACK, "[ on line", STACK_LINE),
    ],
)
def test_both_commands_name_what_the_board_will_ignore(tallyho, tmp_path, case, name, cause, added):
    content = (FAULTS / f"{case}.toml").read_bytes()
    status, _, errors = tallyho("check", FAULTS / f"{case}.toml")
    notes, after = deploy(tmp_path, content)
    assert (status, after) == (2, added + content)
    for said in (errors, notes):
        assert "will ignore" in said and name in said and cause in said


@pytest.mark.parametrize(
    ("written", "value"),
    [
        (b"0x3D", 61),
        (b"1_000", 1000),
        (b"+5 # why\r", 5),
        (b'"a#b" # why', "a#b"),
        (b'"ab\\u00e9\\"" # caf\xe9', 'abé"'),
    ],
)
def test_a_value_is_read_as_on_a_board(written, value):
    reading = read(b"OTHER = fill me in\n\tTALLYHO_CARD=" + written + b"\n[table]\nname = 1")
    assert (reading.values, reading.ignored) == ({"TALLYHO_CARD": value}, [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        *[
            (b"TALLYHO_CARD = " + value, "double quotes")
            for value in (b"a", b"'a'", "“a”".encode(), b'"a', b'"a" b', b"1.5", b"true", b"")
        ],
        (b'TALLYHO_CARD = "C:\\users"', "write a path with /"),
        (b'TALLYHO_CARD = "my\\cards"', "write a path with /"),
        (b'TALLYHO_CARD = "caf\xe9"', "not UTF-8"),
        (b"TALLYHO_SEED = 010", "no 0 before"),
        (b"TALLYHO_SEED = -1", "from 0 to"),
        (b"TALLYHO_ROTATION = 90", "0 or 180"),
        (b"TALLYHO_ROTATOIN = 180", "is it TALLYHO_ROTATION?"),
        (b"tallyho_seed = 1", "in capitals"),
        (b'"TALLYHO_SEED" = 1', "no quotes"),
        (b"TALLYHO_SEED: 1", "must start `TALLYHO_SEED =`"),
        (b"export TALLYHO_SEED=1", "must start"),
        ("\xa0TALLYHO_SEED = 1".encode(), "plain spaces"),
        (b"# old Mac\rTALLYHO_SEED = 1", "CR alone"),
        (b"TALLYHO_SEED = x\nTALLYHO_SEED = 1", "already set on line 1"),
        (b"LIST = [\n [1],\n]\nTALLYHO_SEED = 1", "[ on line 2"),
        (b'CIRCUITPY_PYSTACK_SIZE = "4096"', "no quotes"),
    ],
)
def test_a_line_that_will_not_work_is_explained(line, cause):
    reading = read(line)
    assert reading.values == {}
    assert cause in reading.ignored[-1][1]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_file_of_wide_characters_is_left_alone(tmp_path, encoding):
    content = "TALLYHO_SEED = 1\n".encode(encoding)
    notes, after = deploy(tmp_path, content)
    assert after == content
    assert encoding[:6].upper() in notes and f"needs {STACK} = 4096" in notes


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffTALLYHO_SEED = 1\n",
        "\ufeffCIRCUITPY_PYSTACK_SIZE = 8192\n",
        "\ufeff[mine]\nTALLYHO_SEED = 1\n",
        '"CIRCUITPY_PYSTACK_SIZE" = 8192\n',
        "CIRCUITPY_PYSTACK_SIZE = 0x400\n",
        "[mine]\nCIRCUITPY_PYSTACK_SIZE = 1\n",
    ],
)
def test_deploy_gets_its_stack_or_says_so_and_no_reader_loses_a_setting(tmp_path, text):
    notes, after = deploy(tmp_path, text.encode())
    assert read(after).values.get(STACK, 0) >= 4096 or STACK in notes
    assert read(text.encode()).values.items() <= read(after).values.items()
    assert set(text.lstrip("\ufeff").splitlines()) <= set(after.decode("utf-8-sig").splitlines())
    tomllib.loads(after.decode("utf-8-sig"))
    assert deploy(tmp_path, after)[1] == after


def test_check_shows_our_settings_and_nobody_elses(tallyho, tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text('CIRCUITPY_WIFI_PASSWORD = "secret"\nMY_TALLYHO_NOTE = x\nTALLYHO_SEED = 5\n')
    status, out, _ = tallyho("check", path)
    assert status == 0 and "TALLYHO_SEED = 5" in out and "secret" not in out
    assert tallyho("check", tmp_path / "absent.toml")[0] == 2


def test_every_setting_that_the_firmware_reads_is_known():
    sources = "".join(
        path.read_text() for top in ("boards", "lib") for path in (ROOT / top).rglob("*.py")
    )
    names = set(re.findall(r'(?:settings|self)\.(?:number|text|word)\(\s*"(\w+)"', sources))
    assert {f"TALLYHO_{name}" for name in names} == {it for it in SETTINGS if "_PIN_" not in it}


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ((FAULTS / "foreign-bad-line.toml").read_bytes(), None),
        ((FAULTS / "utf16.toml").read_bytes(), None),
        (b"# caf\xe9\nA = 1\nA = 2\nTALLYHO_ROTATION = 180\nTALLYHO_ROTATION = 0", None),
        (b"\xef\xbb\xbfTALLYHO_ROTATION = 180\nTALLYHO_SEED = five", "TALLYHO_SEED must be"),
        (b"TALLYHO_ROTATION = 180\n[wifi]\nTALLYHO_SEED = 1", "TALLYHO_SEED must come before"),
    ],
)
def test_on_the_bonnet_a_bad_line_spoils_only_itself(
    switch_on, tmp_path, monkeypatch, content, complaint
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "settings.toml").write_bytes(content)
    machine = switch_on(board_id="RASPBERRY_PI_4B").machine
    said = machine.serial.getvalue()
    assert machine.oled._flipped
    assert complaint in said if complaint else said == ""


@pytest.mark.parametrize(("version", "wiring"), [("10.1.4", ""), ("10.2.0", "waveshare")])
def test_bare_words_are_text_from_circuitpython_10_2(tmp_path, version, wiring):
    (tmp_path / "boot_out.txt").write_text(f"Adafruit CircuitPython {version} on 2026-04-01")
    (tmp_path / "settings.toml").write_text("TALLYHO_BOARD = waveshare # mine\n")
    assert wiring_on(tmp_path) == wiring
    assert (b"waveshare" in prepare(tmp_path, "")[0]) == (not wiring)

"""What the commands say to a slip of the hand, and that it harms no file."""

import os
import shutil
from pathlib import Path

import pytest

from sim.inputs.files import BUILT_IN

COMMANDS = [("print",), ("arena", "--matches", 1, "--rounds", 1)]
FILES = {"--fighters": BUILT_IN / "fighters.csv", "--card": BUILT_IN / "card.txt"}


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_print_writes_only_to_a_pdf(tallyho):
    shutil.copy(FILES["--fighters"], "one.csv")
    status, _, errors = tallyho("print", "biplanes", "-o", "one.csv")
    assert status == 2 and "must end in .pdf" in errors
    assert Path("one.csv").read_bytes() == FILES["--fighters"].read_bytes()
    assert tallyho("print", "biplanes", "-o", "KIT.PDF")[0] == 0


def test_a_screenshot_is_only_a_png(tallyho):
    Path("keys").touch()
    run = ("run", "--keys", "keys", "--state", "state", "--screenshot")
    status, _, errors = tallyho(*run, "x.jpg")
    assert status == 2 and "must end in .png" in errors
    assert os.listdir() == ["keys"]
    assert tallyho(*run, "X.PNG")[0] == 0
    assert Path("X.PNG").read_bytes().startswith(b"\x89PNG")


def test_export_tells_a_missing_folder_from_an_empty_one(tallyho):
    status, _, errors = tallyho("export", "--state", "nope")
    assert status == 2 and "nope: no such folder" in errors
    assert os.listdir() == []
    assert "the store holds no match" in tallyho("export", "--state", ".")[2]
    Path("file").touch()
    assert "file: not a folder" in tallyho("export", "--state", "file")[2]


@pytest.mark.skipif(os.name != "posix", reason="a port is a path only there")
@pytest.mark.parametrize(
    ("port", "cause"), [("nope", "No such file or directory"), ("file", "not a serial port")]
)
def test_export_names_a_bad_port_once(tallyho, port, cause):
    Path("file").touch()
    assert tallyho("export", "--port", port) == (2, "", f"tallyho: {port}: {cause}\n")


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("game", "unused"), [("jets", ["--card"]), ("baron", ["--fighters"]), ("biplanes", [*FILES])]
)
def test_an_unused_file_is_checked_and_mentioned(tallyho, command, game, unused):
    status, _, errors = tallyho(*command, game, *(f"{flag}={path}" for flag, path in FILES.items()))
    assert status == 0
    assert [flag for flag in FILES if f"{flag} is unused" in errors] == unused
    Path("bad.txt").write_text("nonsense")
    status, _, errors = tallyho(*command, game, unused[0], "bad.txt")
    assert status == 2 and "bad.txt" in errors


def test_check_shows_a_name_as_the_screen_will(tallyho):
    roster = "name,hp,atk,def,dial\nÉclair,3,3,1,F1\nЯк 9,4,3,1,F1\nPlain,5,3,1,F1\n"
    Path("mine.csv").write_text(roster, encoding="utf-8")
    _, accented, foreign, plain = tallyho("check", "mine.csv")[1].splitlines()
    assert accented.startswith("Éclair") and accented.endswith('(on screen: "Eclair")')
    assert foreign.endswith('(on screen: "?? 9")')
    assert plain.endswith("dial F1")


def test_the_version_is_told_and_is_past_the_release_that_the_manual_calls_1_0(tallyho):
    status, out, _ = tallyho("--version")
    name, number = out.split()
    assert (status, name) == (0, "tallyho") and tuple(map(int, number.split("."))) >= (1, 1)

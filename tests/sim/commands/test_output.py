"""A command's output is written whole or not at all, and never over one of its inputs."""

import os
import shutil
import subprocess
import sys

import pytest

from paths import CASES
from sim.entry import ROOT

RECORD = CASES / "matches" / "jets-worked-example.txt"
ROSTER = CASES / "rosters" / "clean.csv"


@pytest.mark.parametrize(
    ("name", "command"),
    [("old.pdf", ("print", "biplanes", "-o")), ("old.png", ("replay", RECORD, "--picture"))],
)
def test_a_failed_write_keeps_the_old_file_and_names_it(tallyho, tmp_path, name, command):
    resource = pytest.importorskip("resource")
    (old := tmp_path / name).write_bytes(b"as it was")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (8192, limits[1]))
    try:
        status, _, err = tallyho(*command, old)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (status, err) == (2, f"tallyho: {old}: cannot be written: File too large\n")
    assert old.read_bytes() == b"as it was"
    assert list(tmp_path.iterdir()) == [old]


@pytest.mark.parametrize("link", [os.link, os.symlink])
@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("out.pdf", ("print", "jets", "-o")),
        ("out.png", ("replay", RECORD, "--picture")),
        ("out.png", ("run", "--keys", os.devnull, "--state", "state", "--screenshot")),
        ("out.uf2", ("image", "--board", "pico", "--firmware", "none.uf2", "-o")),
    ],
)
def test_no_output_replaces_an_input(tallyho, tmp_path, monkeypatch, link, name, command):
    monkeypatch.chdir(tmp_path)
    link(shutil.copy(ROSTER, "mine.csv"), name)
    status, _, err = tallyho(*command, name, "--fighters", tmp_path / "mine.csv")
    assert status == 2
    assert f"{name}: it would overwrite its own input" in err
    assert (tmp_path / name).read_bytes() == ROSTER.read_bytes()


def test_a_link_and_the_old_files_permissions_stay(tallyho, tmp_path):
    (real := tmp_path / "real.pdf").touch(0o640)
    (link := tmp_path / "link.pdf").symlink_to(real)
    assert tallyho("print", "biplanes", "-o", link)[0] == 0
    assert link.is_symlink()
    assert (real.read_bytes()[:4], real.stat().st_mode & 0o777) == (b"%PDF", 0o640)


def run_into(output, *arguments, **settings):
    """Give the exit status and standard error of the command, run as a program."""
    program = "import runpy, sys; sys.exit(runpy.run_path('sim/entry.py')['main']())"
    environment = os.environ | {"PYTHONUNBUFFERED": ""} | settings
    command = [sys.executable, "-P", "-c", program, *arguments]
    done = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, cwd=ROOT, env=environment)
    return done.returncode, done.stderr.decode()


def test_redirected_output_is_utf_8_in_any_locale(tmp_path):
    (roster := tmp_path / "club.csv").write_text("name,hp,atk,def,dial\nСокол,3,2,1,F1\n", "utf-8")
    with (tmp_path / "out").open("wb") as output:
        assert run_into(output, "check", roster, PYTHONIOENCODING="cp1252") == (0, "")
    assert "Сокол" in (tmp_path / "out").read_text("utf-8")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="no device is always full here")
def test_a_full_standard_output_is_named_and_a_closed_pipe_is_no_fault():
    with open("/dev/full", "wb") as full:
        said = {run_into(full, "check", ROSTER), run_into(full, "--version")}
    assert said == {(2, "tallyho: standard output: No space left on device\n")}
    source, sink = os.pipe()
    os.close(source)
    assert run_into(sink, "check", ROSTER) == (0, "")
    os.close(sink)

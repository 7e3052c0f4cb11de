"""A disk that refuses the store's files."""

import errno
import os

import pytest

from handheld import quiet_turns, record, record_of
from saves.store import NAMES, Store
from sim.handheld.flash import Flash
from sim.saves.spare import kept_stores
from sim.saves.stores import open_saver


@pytest.fixture
def fill_disk(monkeypatch):
    def refuse(file):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    return lambda is_full=True: monkeypatch.setattr("os.fsync", refuse if is_full else int)


def test_play_goes_on_unsaved_and_saving_resumes(switch_on, fill_disk, tmp_path):
    path = tmp_path / "flash.bin"
    player = switch_on(Flash(path))
    player.start("biplanes")
    saved = path.read_bytes()
    fill_disk()
    quiet_turns(player)
    text = " ".join(player.machine.transcript.lines())
    assert "No space left on device. This match is not being saved" in text
    player.press("a")
    quiet_turns(player, 3)
    assert (player.sees("Amber: fly"), path.read_bytes()) == (True, saved)
    fill_disk(False)
    quiet_turns(player)
    assert player.sees("Saving again")
    assert record_of(Flash(path)) == record(player)
    assert record(player).count("pass") == 5


def test_an_erase_on_a_full_disk_loses_no_past_store(fill_disk, tmp_path):
    flash = Flash(tmp_path / "flash.bin")
    saver = open_saver(flash)
    saver.keep(NAMES, b"first")
    saver.keep(NAMES, b"second")
    before = flash.image
    fill_disk()
    saver.make_room()
    fill_disk(False)
    saver.keep(NAMES, b"third")
    assert (saver.notice, kept_stores(tmp_path)) == (0, [before])
    assert Store(Flash(tmp_path / "flash.bin")).kept[NAMES] == b"third"


def test_a_command_that_could_not_save_says_so(tallyho, fill_disk, tmp_path):
    (tmp_path / "keys").write_text("down a a")
    assert tallyho("run", "--state", tmp_path, "--keys", tmp_path / "keys")[0] == 0
    fill_disk()
    for command in (["run", "--keys", tmp_path / "keys"], ["restore", tmp_path / "flash.bin"]):
        status, _, error = tallyho(*command, "--state", tmp_path / "other")
        assert (status, "flash.bin: No space left on device" in error) == (2, True)

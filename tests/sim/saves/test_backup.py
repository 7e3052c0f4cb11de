"""`tallyho backup` and `restore`, of a state folder and over a pseudo-terminal."""

import os
import select
from binascii import crc32
from pathlib import Path

import pytest
import serial

from handheld import dial, record
from saves import transfer
from saves.journal import MAGIC, block
from saves.matches import read_match
from saves.store import COUNTERS, PREFERENCES, Store
from sim.handheld.flash import Flash
from sim.saves.backups import backup_text, read_backup


def dim_store():
    flash = Flash()
    store = Store(flash)
    store.keep(PREFERENCES, b"\1\0")
    store.keep(COUNTERS, bytes(range(1, 9)))
    for kind in range(50, 56):  # so that it takes several lines
        store.keep(kind, bytes(9))
    return flash.image


def newer_store():
    body = MAGIC + b"\x09" + block(35, b"")[3:7]
    return (body + crc32(body).to_bytes(4, "big") + b"\0").ljust(4096, b"\xff")


IMAGE = dim_store()
TEXT = backup_text(IMAGE).encode()


@pytest.fixture
def file(tmp_path):
    (tmp_path / "kept.txt").write_bytes(TEXT)
    return tmp_path / "kept.txt"


class Cable:
    """A pseudo-terminal to a simulated board, which runs whenever the command reads."""

    def __init__(self, player, monkeypatch):
        self.player, self.sent = player, 0
        self.to_board = self.to_computer = lambda data: data
        self.when_asked = lambda: None
        self.ends = os.openpty()
        self.port, read = os.ttyname(self.ends[1]), serial.Serial.read
        monkeypatch.setattr(
            serial.Serial, "read", lambda line, size: self.carry() or read(line, size)
        )

    def carry(self):
        machine, board = self.player.machine, self.ends[0]
        said = machine.serial.getvalue()
        if self.sent == len(said):
            if (
                said.endswith(transfer.ASKING + "\n")
                and not select.select(self.ends[1:], [], [], 0)[0]
            ):
                self.when_asked()
            while select.select([board], [], [], 0.002)[0]:
                machine.chip.typed.extend(self.to_board(os.read(board, 4096).decode()))
            machine.run(20)
        part = machine.serial.getvalue()[self.sent :][:1000]
        self.sent += len(part)
        os.write(board, self.to_computer(part).replace("\n", "\r\n").encode())


@pytest.fixture
def cable(switch_on, monkeypatch):
    """To a board in the middle of a secret dial."""
    player = switch_on()
    player.start("jets")
    dial(player)
    player.press("a")
    cable = Cable(player, monkeypatch)
    yield cable
    assert not player.machine.faulted
    for end in cable.ends:
        os.close(end)


def test_a_state_goes_to_a_file_and_back(tallyho, tmp_path):
    (tmp_path / "flash.bin").write_bytes(IMAGE)
    assert tallyho("backup", tmp_path / "b", "--state", tmp_path)[0] == 0
    for name in ("b", "flash.bin"):
        assert tallyho("restore", tmp_path / name, "--state", tmp_path / f"{name}2")[0] == 0
        assert (tmp_path / f"{name}2" / "flash.bin").read_bytes() == IMAGE


def test_nothing_is_replaced_unasked(tallyho, tmp_path, file):
    flash, other = tmp_path / "flash.bin", block(PREFERENCES, b"\2\1").ljust(4096, b"\xff")
    flash.write_bytes(other)
    for command in ("backup", "restore"):
        status, _, error = tallyho(command, file, "--state", tmp_path)
        assert (status, "--force" in error) == (2, True)
    assert tallyho("backup", flash, "--state", tmp_path, "--force")[0] == 2
    assert (file.read_bytes(), flash.read_bytes()) == (TEXT, other)
    assert tallyho("restore", file, "--state", tmp_path, "--force")[0] == 0
    assert flash.read_bytes() == IMAGE


BAD_FILES = {
    "empty": b"",
    "not a Tallyho backup": b"game jets\n",
    "nor its flash.bin": b"x" * 4096,
    "cut short: 100 of 4096": IMAGE[:100],
    "line 64: it is cut short": TEXT[:4096],
    "line 130: it is damaged": TEXT.replace(b"ff\n", b"fe\n", 1),
    "line 2: it is damaged": TEXT.replace(b"a5", b"zz", 1),
    "line 1: it is from a newer": TEXT.replace(b"backup 1", b"backup 2"),
    "from a newer Tallyho": backup_text(newer_store()).encode(),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_backup_is_refused(tallyho, tmp_path, file, cause):
    file.write_bytes(BAD_FILES[cause])
    status, _, error = tallyho("restore", file, "--state", tmp_path / "state")
    assert (status, file.name in error, cause in error) == (2, True, True)
    assert not (tmp_path / "state").exists()


def test_a_backup_saved_again_by_an_editor_is_read(file):
    file.write_bytes(TEXT.decode().replace("\n", "\r\n").encode("utf-16"))
    assert read_backup(file) == IMAGE


@pytest.mark.skipif(not os.path.isdir("/dev/fd"), reason="a pipe has no name here")
def test_a_backup_is_read_from_a_pipe_and_after_blank_lines():
    source, sink = os.pipe()
    os.write(sink, b"\r\n \n" + TEXT)
    os.close(sink)
    assert read_backup(Path(f"/dev/fd/{source}")) == IMAGE
    os.close(source)


def looks(player):
    store = Store(player.machine.flash)
    return read_match(store, store.slot("jets"))[2].looks


@pytest.mark.parametrize("answer", ["a", "b", "silence"])
def test_a_face_down_dial_does_not_leave_unless_the_players_agree(tallyho, cable, tmp_path, answer):
    player, machine = cable.player, cable.player.machine
    cable.when_asked = lambda: (
        machine.run(transfer.ANSWER_MS) if answer == "silence" else player.press(answer)
    )
    for command in (["export"], ["backup", tmp_path / "b"]):
        status, output, error = tallyho(*command, "--port", cable.port)
        assert (status, output, "nothing was copied" in error) == (1, "", True)
    assert "a554" not in machine.serial.getvalue()
    assert (looks(player), (tmp_path / "b").exists()) == (0, False)


def test_a_paused_match_counts_the_look_and_stays_paused(tallyho, cable):
    player = cable.player
    player.press("power")
    player.start("biplanes")
    cable.when_asked = lambda: player.pick("Send, as a look")
    status, output, error = tallyho("export", "--port", cable.port)
    assert (status, output.split()[1], "face down" in error) == (0, "biplanes", True)
    player.machine.settle()
    assert (looks(player), player.sees("Amber: fly")) == (1, True)


def test_with_no_dial_set_nobody_is_asked(switch_on):
    player = switch_on()
    player.start("jets")
    player.machine.type("export")
    said = player.machine.serial.getvalue()
    assert ("a554" in said, transfer.ASKING in said, looks(player)) == (True, False, 0)


def test_a_board_is_backed_up_and_a_changed_digit_is_noticed(tallyho, cable, tmp_path):
    cable.when_asked = lambda: cable.player.pick("Send, as a look")
    assert tallyho("backup", tmp_path / "b", "--port", cable.port)[0] == 0
    assert read_backup(tmp_path / "b") == cable.player.machine.flash.image
    noise = ["fe"]
    cable.to_computer = lambda text: (
        text.replace("ff", noise.pop(), 1) if noise and "ff" * 8 in text else text
    )
    assert tallyho("backup", tmp_path / "c", "--port", cable.port)[0] == 2
    assert not (tmp_path / "c").exists()


def test_yes_restores_and_starts_again_with_its_settings(tallyho, cable, file):
    player, machine = cable.player, cable.player.machine
    cable.when_asked = lambda: player.pick("Replace it all")
    status, output, _ = tallyho("restore", file, "--port", cable.port)
    assert (status, "Look at the handheld" in output, "yes" in output) == (0, True, True)
    assert machine.flash.image == IMAGE
    assert (player.sees("TALLYHO"), player.sees("Resume")) == (True, False)
    assert machine.oled.contrast == 255 // 25
    player.pick("Table tools", "Counters")
    player.press("right", "power")
    assert Store(machine.flash).kept[COUNTERS] == bytes([2, *range(2, 9)])


@pytest.mark.parametrize("case", ["a", "b", "silence", "changed", "lost"])
def test_anything_else_leaves_the_store_and_the_match(tallyho, cable, file, case):
    player, machine = cable.player, cable.player.machine
    image, before, wanted = machine.flash.image, record(player), (2, "garbled")
    if case == "silence":
        cable.when_asked, wanted = lambda: machine.run(transfer.ANSWER_MS), (1, "no answer")
    elif case in ("a", "b"):
        cable.when_asked, wanted = lambda: player.press(case), (1, "was no")
    else:
        cable.to_board = lambda text: text.replace("a554", "a555" if case == "changed" else "")
    status, _, error = tallyho("restore", file, "--port", cable.port)
    assert (status, wanted[1] in error) == (wanted[0], True)
    machine.settle()
    assert (machine.flash.image, record(player)) == (image, before)
    assert player.sees("Press >")  # the hand-over, and not the dial that was open
    player.press("right")
    assert player.sees("A2 ")  # the first dial is still set
    player.play(8)
    assert Store(machine.flash).trouble is None


def test_keys_pressed_before_the_question_do_not_answer_it(switch_on):
    machine = switch_on().machine
    machine.type("restore")
    machine.press("down", "a")
    machine.type("=" + backup_text(Flash().image).split()[-1])
    assert machine.transcript.selected() == "Keep what is here"


def test_a_sleeping_board_wakes_and_a_pulled_cable_frees_it(switch_on):
    machine = switch_on().machine
    machine.chip.now += 300_000
    machine.run(300_100)
    assert not machine.oled.lit
    machine.type("restore")
    assert machine.oled.lit
    machine.run(4000)
    assert (machine.oled.lit, "TALLYHO" in machine.text()) == (True, True)


def test_a_match_that_is_not_saved_is_not_left(switch_on):
    player = switch_on(Flash(image=b"x" * 4096))
    player.press("a")
    player.pick("Biplanes", "Start", "Play without saving")
    screen = player.machine.text()
    player.machine.type("restore")
    assert (player.machine.serial.getvalue(), player.machine.text()) == (
        transfer.BUSY + "\n",
        screen,
    )

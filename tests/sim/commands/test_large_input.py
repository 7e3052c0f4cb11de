"""Huge, endless and binary input is refused, or read, in little memory."""

import io
import sys
import tracemalloc

import pytest

from sim.errors import BadInput
from sim.handheld import keyfile
from sim.inputs import decoding, files

MB = 1 << 20


class Endless(io.RawIOBase):
    def __init__(self, pattern):
        self.pattern = pattern

    def read(self, count):
        return self.pattern * (count // len(self.pattern))


@pytest.fixture
def lightly(tallyho):
    def run(*arguments):
        tallyho(*arguments)  # its imports are not what is weighed
        tracemalloc.start()
        try:
            outcome = tallyho(*arguments)
            assert tracemalloc.get_traced_memory()[1] < 4 * MB
        finally:
            tracemalloc.stop()
        return outcome

    return run


@pytest.mark.parametrize(
    ("command", "name", "byte", "cause"),
    [
        (["check"], "big.txt", b"\n", "too big: the limit is 16 KB"),
        (["check"], "big.csv", b"\n", "too big: the limit is 16 KB"),
        (["replay", "none", "--fighters"], "big.csv", b"x", "too big"),
        (["replay", "none", "--card"], "big.txt", b"#", "too big"),
        (["replay"], "big.txt", b"\n", "line 250001: a record may have at most"),
        (["replay"], "big.txt", b"x", "line 1: a statement may have at most"),
        (["replay"], "big.txt", b"\0", "not a text file"),
        (["run", "--keys"], "big.keys", b"x", "line 1: unknown key"),
    ],
)
@pytest.mark.slow
def test_a_huge_file_is_refused(lightly, tmp_path, command, name, byte, cause):
    (tmp_path / name).write_bytes(byte * 8 * MB)
    status, _, error = lightly(*command, tmp_path / name)
    assert status == 2 and name in error and cause in error


def test_a_record_may_hold_huge_comments(lightly, tmp_path):
    comment = "# \N{SMALL AIRPLANE}" + "x" * 4 * MB + "\r\n"
    (tmp_path / "r").write_text(f"game solo {comment}{comment}roll 9", "utf-8")
    assert "line 3: " in lightly("replay", tmp_path / "r")[2]


@pytest.mark.parametrize("pattern", [b"a\n", b"\n", b"#", b"\0", b"\xff"])
def test_endless_keys_are_refused(monkeypatch, pattern):
    monkeypatch.setattr(files, "MAX_TEXT_BYTES", MB)
    monkeypatch.setattr(keyfile, "MAX_KEYS", 1000)
    monkeypatch.setattr(sys, "stdin", type("Input", (), {"buffer": Endless(pattern)}))
    with pytest.raises(BadInput, match="standard input: "):
        keyfile.read_keys("-")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-8"])
def test_no_word_or_line_end_is_cut_between_blocks(monkeypatch, tmp_path, encoding):
    text = "Hold-A down# up é up\r\n\r\n  power #\rleft right b"
    path = tmp_path / "k"
    for size in range(4, 30):
        monkeypatch.setattr(decoding, "_BLOCK", size)
        path.write_bytes(text.encode(encoding))
        assert keyfile.read_keys(path) == ["hold-a", "down", "power", "left", "right", "b"]
        assert list(files.read_lines(path)) == text.splitlines()
        path.write_bytes((text + "\nupp").encode(encoding))
        with pytest.raises(BadInput, match="line 5: unknown key 'upp'"):
            keyfile.read_keys(path)

"""Builds are kept on disk, and a cache that fails costs only time."""

import pytest

from sim.compile import cache


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_path", lambda name: tmp_path / name)
    return tmp_path / "tallyho"


def test_the_same_inputs_are_built_once(folder):
    assert cache.cached("one", lambda: {"lib/a.py": b"1"}) == {"lib/a.py": b"1"}
    assert cache.cached("one", lambda: {"lib/a.py": b"again"}) == {"lib/a.py": b"1"}
    assert cache.cached("two", lambda: {"lib/a.py": b"2"}) == {"lib/a.py": b"2"}


def test_a_damaged_build_is_made_again(folder):
    cache.cached("one", lambda: {"a.py": b"first words"})
    (archive,) = folder.rglob("*.zip")
    archive.write_bytes(archive.read_bytes().replace(b"first", b"wrong"))
    assert cache.cached("one", lambda: {"a.py": b"anew"}) == {"a.py": b"anew"}


def test_a_cache_that_cannot_be_written_is_done_without(folder):
    folder.write_text("a file where the folder would be")
    assert cache.cached("one", lambda: {"a.py": b"1"}) == {"a.py": b"1"}


def test_only_the_last_few_are_kept(folder):
    for number in range(30):
        cache.cached(number, dict)
    assert len(list(folder.rglob("*.zip"))) == 24

"""`tallyho deploy` on the drive of a Pico W or a PicoPad, as CircuitPython formats it."""

import os
import shutil
from types import SimpleNamespace

import folder2uf2
import pytest

from sim.compile.firmware import shipped_files
from sim.compile.pack import PACK
from sim.deploy import drive, manifest
from sim.deploy.handhelds import BUILDS
from sim.deploy.small_drive import SMALL_DRIVE, fitted
from sim.errors import BadInput

SMALL = [board_id for board_id, build in BUILDS.items() if build.drive_bytes <= SMALL_DRIVE]
GEOMETRY = folder2uf2.Geometry(BUILDS[SMALL[0]].drive_bytes // 512)
CLUSTER, TOTAL = GEOMETRY.cluster_bytes, GEOMETRY.cluster_bytes * GEOMETRY.cluster_count
FRESH = {"code.py": b'print("Hello World!")\n', "sd/placeholder.txt": b"SD cards mount here\n"}
FRESH |= dict.fromkeys([".fseventsd/no_log", ".metadata_never_index", "settings.toml"], b"")
OWNERS = {"fighters.csv": bytes(2048)} | {f"missions/raid-{n}.txt": bytes(1024) for n in range(8)}
ROOM_TO_GROW = 20 << 10


def used(folder):
    """As FAT would have it, with a long name for everything."""
    found = list(os.scandir(folder))
    names = 64 + sum(32 * (1 + -(-len(one.name) // 13)) for one in found)
    sizes = [names, *(one.stat().st_size for one in found if one.is_file())]
    own = sum(-(-size // CLUSTER) * CLUSTER for size in sizes)
    return own + sum(used(one) for one in found if one.is_dir())


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)


@pytest.fixture
def small(tmp_path, monkeypatch):
    def disk_usage(path):
        return SimpleNamespace(total=TOTAL, free=TOTAL - used(tmp_path))

    def never_overfull(file):
        assert used(tmp_path) <= TOTAL

    put(tmp_path, FRESH)
    monkeypatch.setattr(shutil, "disk_usage", disk_usage)
    monkeypatch.setattr(os, "statvfs", lambda _: SimpleNamespace(f_frsize=CLUSTER), raising=False)
    monkeypatch.setattr(os, "fsync", never_overfull)
    return tmp_path


def boot(folder, board_id):
    banner = f"Adafruit CircuitPython 10.0.3 on 2025-10-17; A Board\r\nBoard ID:{board_id}\r\n"
    (folder / "boot_out.txt").write_text(banner)


@pytest.mark.slow
@pytest.mark.parametrize("board_id", SMALL)
@pytest.mark.parametrize("is_windows", [False, True])
def test_it_fits_and_can_be_updated_whole_beside_the_owners_files(
    tallyho, small, monkeypatch, board_id, is_windows
):
    if is_windows:
        monkeypatch.delattr(os, "statvfs")
    boot(small, board_id)
    assert (TOTAL, CLUSTER) == (490 * 1024, 512)
    assert tallyho("deploy", small)[::2] == (0, "")
    assert (small / "saves.bin").stat().st_size == 16 << 10
    put(small, OWNERS | {"growth.bin": bytes(ROOM_TO_GROW)})
    files = fitted(shipped_files(), board_id, is_linked=True)
    drive.install({name: data[::-1] for name, data in files.items()}, small, is_small=True)
    assert tallyho("deploy", small)[::2] == (0, "")
    assert all((small / name).read_bytes() == data for name, data in (files | OWNERS).items())
    assert [path.name for path in small.rglob("*.bak*")] == ["code.py.bak"]


def test_no_update_that_is_let_begin_runs_out_of_room(small):
    old = {"code.py": b"1", "lib/a.py": b"1", "lib/z.py": b"1" * 200_000}
    new = {"code.py": b"2", "lib/a.py": b"2" * 210_000, "lib/z.py": b"2"}
    drive.install(old, small, is_small=True)
    (small / "mine").write_bytes(bytes(TOTAL - used(small) - 9000))
    with pytest.raises(BadInput, match="no room"):
        drive.install(new, small, is_small=True)
    os.truncate(small / "mine", (small / "mine").stat().st_size - 7000)
    drive.install(new, small, is_small=True)


def test_a_half_written_pack_is_replaced_and_not_kept(small):
    files = {"code.py": b"1", PACK: b"1" * 350_000}
    drive.install(files, small, is_small=True)
    os.truncate(small / PACK, 300_000)
    assert drive.install(files, small, is_small=True) == []
    assert (small / PACK).read_bytes() == files[PACK]


def test_an_update_that_moves_every_file_fits_a_full_drive(small):
    def version(folder):
        return {"code.py": b"1"} | {f"lib/{folder}/{n}.py": bytes(2000) for n in range(60)}

    drive.install(version("old"), small, is_small=True)
    (small / "mine").write_bytes(bytes(TOTAL - used(small) - 1024))
    smaller = dict(list(version("new").items())[:50])
    assert drive.install(smaller, small, is_small=True) == []
    assert os.listdir(small / "lib") == ["new"]


def test_the_licences_keep_every_notice_and_their_terms():
    files = shipped_files()
    joined = fitted(files, SMALL[0], is_linked=True)["lib/licenses/all.txt"]
    for name in (name for name in files if name.startswith("lib/licenses/")):
        for paragraph in files[name].split(b"\n\n"):
            assert b" ".join(paragraph.split()) in b" ".join(joined.split())


@pytest.mark.parametrize("forms", [(False, True), (True, False), (True, True)])
def test_either_form_of_manifest_tells_our_files_from_the_owners(small, forms):
    old = dict.fromkeys(["code.py", "lib/gone.py", "lib/edited.py", "lib/a.py"], b"old")
    new = dict.fromkeys(["code.py", "lib/edited.py", "lib/a.mpy"], b"new")
    drive.install(old, small, is_small=forms[0])
    put(small, {"lib/edited.py": b"mine", "lib/copy.py": b"old"})
    assert len(drive.install(new, small, is_small=forms[1])) == 1
    assert sorted(os.listdir(small / "lib")) == ["a.mpy", "copy.py", "edited.py", "edited.py.bak"]
    assert manifest.read(small).keys() == new.keys()


@pytest.mark.parametrize("cut", range(5))
def test_a_deploy_cut_short_is_taken_up_from_the_short_manifest(small, monkeypatch, cut):
    def version(text):
        return dict.fromkeys(["code.py", "lib/a.py", f"lib/{text}.py"], text.encode())

    def fsync(file):
        if next(writes) == cut:
            raise KeyboardInterrupt

    drive.install(version("old"), small, is_small=True)
    writes = iter(range(5))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "fsync", fsync)
        drive.install(version("new"), small, is_small=True)
    assert drive.install(version("newer"), small, is_small=True) == []
    assert sorted(os.listdir(small / "lib")) == ["a.py", "newer.py"]
    assert not list(small.glob("*.tallyho-new"))


@pytest.mark.parametrize(("free_kb", "spare_kb"), [(480, 144), (50, 16), (24, 0)])
def test_the_spare_file_is_sized_to_the_drive_and_never_replaced(small, free_kb, spare_kb):
    boot(small, SMALL[0])
    (small / "mine").write_bytes(bytes(TOTAL - used(small) - (free_kb << 10)))
    notes = drive.install({"code.py": b"1"}, small)
    if not spare_kb:
        assert "no room for saves.bin" in notes[-1] and not (small / "saves.bin").exists()
        return
    assert (small / "saves.bin").read_bytes() == b"\xff" * (spare_kb << 10)
    (small / "saves.bin").write_bytes(past := b"past" * 4096)
    assert drive.install({"code.py": b"2"}, small) == []
    assert (small / "saves.bin").read_bytes() == past

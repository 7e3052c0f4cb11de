"""The spare copy: an erase loses nothing, wherever the power is cut."""

import pytest

import stores
from boards.flash_file import SECTOR
from matches import CASES
from saves.journal import FOREIGN
from saves.store import COUNTERS, Store
from sim.handheld.flash import Flash, PowerCut
from sim.saves.cuts import after, cuts, sector
from sim.saves.spare import kept_stores
from sim.saves.stores import open_saver, replace_store

BLANK = b"\xff" * SECTOR
FOUR = stores.saved_image("v2-four")
EVERYTHING = stores.saved_image("v2-everything")
FULL = (CASES / "faults" / "full-store.bin").read_bytes()
OTHERS = bytes(range(256)) * 15 + b"another program's data".ljust(256, b".")  # to the last byte


def earlier(image):
    """The same store, a while before."""
    return image[: Store(Flash(image=image)).slots[1].spans[0]].ljust(SECTOR, b"\xff")


ERASES = {
    "a compaction": (EVERYTHING, None),
    "a compaction of a full store": (FULL, None),
    "a restore": (FOUR, EVERYTHING),
    "a restore of an earlier backup": (FOUR, earlier(FOUR)),
    "a restore of a later backup": (earlier(FOUR), FOUR),
    "a restore into a blank store": (BLANK, FOUR),
    "erasing another program's data": (OTHERS, None),
}


def flash_of(whole):
    """The store, and then the spare file. It notes its operations."""
    flash = Flash(image=whole[:SECTOR])
    for at in range(SECTOR, len(whole), SECTOR):
        flash.spare.write(at - SECTOR, [whole[at : at + SECTOR]])
    flash.operations = []
    return flash


def joined(whole, changes):
    end = max([len(whole), *(at + SECTOR for at in changes)])
    return b"".join(sector(whole, changes, at) for at in range(0, end, SECTOR))


def kept(flash, folder):
    (folder / "saves.bin").write_bytes(flash.spare.content)
    return kept_stores(folder, flash.image)


def with_slots(flash, count):
    """Make its file one of a fixed size, as a board's is."""
    flash.spare.sectors = lambda: list(range(0, count * SECTOR, SECTOR))
    return flash


@pytest.mark.parametrize("name", ERASES)
def test_a_cut_in_any_step_or_in_the_recovery_leaves_the_old_store_or_the_new(name, tmp_path):
    old, backup = ERASES[name]
    done = flash_of(old)
    replace_store(done, backup) if backup else open_saver(done).make_room()
    assert sector(old, after(old, {}, done.operations), 0) == done.image != old

    def boot(whole):
        saver = open_saver(flash := flash_of(whole))
        assert flash.image in (old, done.image) and not saver.notice
        recovery, flash.operations = flash.operations, []
        open_saver(flash)
        assert flash.operations == []
        # The old store is there once: as the current one, or else as a past one.
        is_past = flash.image != old and not flash.image.startswith(old.rstrip(b"\xff"))
        assert kept(flash, tmp_path) == [old] * is_past
        return flash.image, recovery

    found, recoveries = set(), []
    for _, changes in cuts(old, {}, done.operations):
        image, recovery = boot(whole := joined(old, changes))
        found.add(image)
        recoveries += [(whole, recovery)] * any(step.address < SECTOR for step in recovery)
    assert found == {old, done.image}
    whole, recovery = recoveries[1]
    assert old in {boot(joined(whole, cut))[0] for _, cut in cuts(whole, {}, recovery)}


def test_a_state_folder_keeps_every_store_and_a_board_the_newest(tmp_path):
    state = tmp_path / "state"
    state.mkdir()
    board, desktop, replaced = with_slots(Flash(), 4), Flash(state / "flash.bin"), []
    for count in range(1, 9):
        for flash in (board, desktop):
            saver = open_saver(flash)
            saver.keep(COUNTERS, bytes((count, count)))
            saver.keep(COUNTERS, b"\0\0\0")
            image = flash.image
            saver.make_room()
        replaced.append(image)
    assert kept_stores(state) == replaced
    assert kept(board, tmp_path) == replaced[-3:]


def test_only_blank_slots_and_ours_are_written(tmp_path):
    flash = with_slots(flash_of(FOUR + OTHERS + BLANK[1:] + b"x" + BLANK * 2), 4)
    for image in (EVERYTHING, FOUR, EVERYTHING):
        replace_store(flash, image)
    assert flash.spare.content[: 2 * SECTOR] == OTHERS + BLANK[1:] + b"x"
    assert kept(flash, tmp_path) == [FOUR]


def test_another_programs_data_stays_beside_old_copies():
    open_saver(flash := Flash(image=FOUR)).make_room()
    flash[:] = OTHERS
    assert (open_saver(flash).store.trouble, flash.image) == (FOREIGN, OTHERS)


def refuse(*_):
    raise OSError


def test_a_missing_file_is_told_once(switch_on):
    flash = Flash(image=FOUR)
    flash.spare.open = flash.spare.sectors = refuse
    player = switch_on(flash)
    assert player.sees("No spare copy") and player.sees("deploy")
    player.press("a", "power")
    assert player.sees("TALLYHO")
    open_saver(flash).make_room()
    player.press("power")
    assert player.sees("Resume") and flash.erases == 1


def test_a_file_that_cannot_be_written_is_told_of_after_the_first_erase(switch_on):
    flash = Flash(image=FOUR)
    flash.spare.sectors = refuse
    open_saver(flash).make_room()
    player = switch_on(flash)
    assert player.sees("No spare copy") and flash.spare.content == b""
    player.press("a")
    open_saver(flash).make_room()
    player.press("power")
    assert player.sees("Resume")


@pytest.mark.parametrize("lasts", [40, 700])
def test_with_no_spare_a_store_cut_short_does_not_pass_for_whole(lasts):
    flash = Flash(image=FOUR)
    flash.spare.sectors, flash.power_fails_after = refuse, lasts
    with pytest.raises(PowerCut):
        open_saver(flash).make_room()
    assert Store(flash).trouble


def test_a_cut_erase_whose_copy_is_unreadable_is_told(switch_on):
    flash = Flash(image=FOUR)
    flash.power_fails_after = 2 * SECTOR
    with pytest.raises(PowerCut):
        open_saver(flash).make_room()
    flash.spare.write(0, [OTHERS])
    assert "have been lost" in switch_on(flash).machine.text().replace("\n", " ")


@pytest.mark.parametrize("answer", ["Start afresh", "Use the copy"])
def test_a_blank_store_beside_old_copies_is_asked_about_once(switch_on, answer):
    open_saver(flash := Flash(image=FOUR)).make_room()
    flash[:] = BLANK
    player = switch_on(flash)
    assert player.sees("The save is empty")
    player.pick(answer)
    assert player.sees("TALLYHO") and (flash.image == FOUR) == (answer == "Use the copy")
    player.press("power")
    assert player.sees("TALLYHO")

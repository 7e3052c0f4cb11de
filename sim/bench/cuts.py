"""Cuts the power in every flash operation of an erase on the emulated Pico, and boots again.

Each erase is run once, and its operations are noted. What a cut would leave of them is then
worked out, and only booted.
"""

from collections import Counter
from collections.abc import Sequence

from boards.flash_file import SECTOR, SPARE_FILE
from saves import transfer
from saves.dump import checksum
from sim.bench import largest, scripts
from sim.bench.board import Board, Failed, say
from sim.bench.figures import Figure
from sim.bench.recording import Recording, recorder, settings
from sim.handheld.flash import Operation
from sim.saves.cuts import Changes, after, cuts, sector

_HOSTS = {"none": "no computer", "disk": "the drive mounted"}


def sweep(board: Board, every: int = 1) -> list[Figure]:
    """Return how many cuts lost anything. With `every`, the two hosts take turns at the cuts."""
    recording, tally = _new_match_in_a_full_store(), Counter[str]()
    files = dict(board.files)
    for setting, value in settings(recording.seed, recording.is_animated).items():
        files["settings.toml"] += f"{setting} = {value}\n".encode()
    faults = []
    for host in _HOSTS:
        pico = _Pico(board, files, recording.store_before, host, every, tally)
        compaction = pico.erase_by(recording.words, host)
        faults += pico.sweep("a compaction", *compaction)
        # A backup comes from a computer, which may be gone when the power comes back.
        restore = pico.erase_by(_restoring(largest.stored("four-matches")), "disk")
        faults += pico.sweep("a restore", *restore, cuts_recovery=True)
    detail = ", ".join(f"{count} {outcome}" for outcome, count in sorted(tally.items()))
    return [Figure("cuts", len(faults), f"of {tally.total()}: {detail}", faults=tuple(faults[:9]))]


def _new_match_in_a_full_store() -> Recording:
    """Fill a store with rematches, and record the start of the one that has it erased."""
    with recorder(1, False) as player:
        while not player.machine.flash.erases:
            store = player.machine.flash.image
            player.start("biplanes")
            player.play()
            scripts.go_home(player)
    with recorder(1, False, store) as player:
        player.start("biplanes")
        return player.recording("cuts")


def _restoring(image: bytes) -> list[str]:
    size, used = transfer.LINE_BYTES, len(image.rstrip(b"\xff"))
    rows = [image[at : at + size].hex() for at in range(0, used, size)]
    lines = [transfer.REQUEST, *rows, transfer.LAST_LINE + checksum(bytearray(image))]
    return [f"type:{line}" for line in lines] + ["down", "a"]


class _Pico:
    """A board's flash, as one erase after another changes it."""

    def __init__(
        self,
        board: Board,
        files: dict[str, bytes],
        store: bytes,
        host: str,
        every: int,
        tally: Counter[str],
    ) -> None:
        self._rig, self._host, self._every, self._tally = board.rig, host, every, tally
        self._flash = self._rig.flash_with(files, store)
        marked = self._rig.flash_with(files | {SPARE_FILE: bytes(len(files[SPARE_FILE]))}, store)
        self._may_change = {self._rig.store_at} | {
            at
            for at in range(0, len(marked), SECTOR)
            if not any(marked[at : at + SECTOR]) and any(self._flash[at : at + SECTOR])
        }
        self._changes: Changes = {}

    def erase_by(self, keys: Sequence[str], host: str) -> tuple[Changes, list[Operation]]:
        """Press keys. Return the flash's changes up to their erase, and the erase's operations."""
        boot, *steps = self._rig.run_flash(self._flash, self._changes, keys, host)
        done = [operation for step in steps for operation in step.operations]
        erases = [index for index, (_, data) in enumerate(done) if data is None]
        if steps[-1].fault or len(erases) < 4:
            raise Failed(steps[-1].fault or "the store was not erased with a spare copy")
        end = erases[-1] + 1
        while end < len(done) and done[end].address // SECTOR == done[erases[-1]].address // SECTOR:
            end += 1
        before = after(self._flash, self._changes, [*boot.operations, *done[: erases[0]]])
        self._changes = after(self._flash, before, done[erases[0] :])
        return before, done[erases[0] : end]

    def sweep(
        self, name: str, before: Changes, operations: list[Operation], cuts_recovery: bool = False
    ) -> list[str]:
        """Boot each cut of these operations, and of the recovery from one. Return the faults."""
        finished = after(self._flash, before, operations)
        stores = {self._store(before): "old", self._store(finished): "new"}
        named = dict(cuts(self._flash, before, operations))
        if cuts_recovery:
            worst = next(
                cut for how, cut in named.items() if f"{self._rig.store_at:#x}, garb" in how
            )
            ((_, recovery),) = self._rig.start_each(self._flash, [worst], self._host)
            named |= {f"recovery {how}": cut for how, cut in cuts(self._flash, worst, recovery)}
        first = list(_HOSTS).index(self._host) % self._every
        named, faults = dict(list(named.items())[first :: self._every]), []
        say(f"cuts: {len(named)} in {name}, with {_HOSTS[self._host]}")
        boots = self._rig.start_each(self._flash, list(named.values()), self._host)
        for (how, cut), (has_started, at_boot) in zip(named.items(), boots, strict=True):
            left = after(self._flash, cut, at_boot)
            outcome = stores.get(self._store(left), "neither") if has_started else "dark"
            if any(left[at] != before.get(at) for at in left.keys() - self._may_change):
                outcome = "harmed another file"
            self._tally[outcome] += 1
            if outcome not in ("old", "new"):
                faults.append(f"{name} with {_HOSTS[self._host]}, {how}: {outcome}")
        say(f"cuts: so far {dict(self._tally)}")
        return faults

    def _store(self, changes: Changes) -> bytes:
        return sector(self._flash, changes, self._rig.store_at)

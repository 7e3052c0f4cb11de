"""The largest matches, and the stores that they fill. Keys fill them, so any format will do."""

from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from sim.bench import scripts
from sim.bench.matches import LONG_ROUNDS
from sim.bench.recording import Recorder, Recording, recorder
from sim.entry import ROOT
from sim.handheld.player import Stuck

_CASES = ROOT / "tests" / "cases" / "faults"
_STURDY = b"name,hp,atk,def,dial\nSturdy,15,1,6,F1 F2 L45-1 R45-1 L90-1 R90-1 L90-2 R90-2\n"
_COLUMNS, _ROWS = 8, 4  # on each side of the large card
_SEEDS = range(1, 21)
_MOST_SAVES = 5000  # more than a store has bytes
_SAVES_TO_GO = 3  # a run that is to see the store compacted resumes this long before
_SAVES_FOR_UNDOS = 12  # and one that is not, this long


@dataclass(frozen=True)
class Table:
    name: str
    game: str
    settings: Mapping[str, str | int]
    files: Mapping[str, bytes] = field(default_factory=dict)  # the players' own, on the drive
    store: bytes = b""  # before the match starts


def large_card() -> bytes:
    """The most spaces, most with the most paths, and no coordinates."""
    lines = []
    for side in ("front", "back"):
        at = side[0]
        lines.append(f"side {side}")
        lines += [f"space {at}{space} {space % 6 + 1}" for space in range(_COLUMNS * _ROWS)]
        for space in range(_COLUMNS * _ROWS):
            row, column = divmod(space, _COLUMNS)
            for down, across in ((0, 1), (1, 0), (1, 1)):
                if row + down < _ROWS and column + across < _COLUMNS:
                    mark = ("bone", "", "mustache", "", "")[len(lines) % 5]
                    lines.append(f"path {at}{space} {at}{space + down * _COLUMNS + across} {mark}")
        lines.append(f"start {at}0 {at}31")
    return "\n".join([*lines, "path f0 b31", "path f31 b0", ""]).encode()


def tables() -> list[Table]:
    roster = {"fighters.csv": (_CASES / "longest-names.csv").read_bytes()}
    planes = {f"Plane {seat}": "ace" for seat in "BCDEF"}
    aces = scripts.four_players("A", "ace")
    return [
        Table("eight jets", "jets", aces, roster),
        Table("six biplanes", "biplanes", {"Players": 6, **planes}),
        _card_table(),
        Table("eight advanced jets", "jets", {"Rules": "advanced"} | aces),
    ]


def fullest_table() -> Table:
    """The largest match, beside three others that are unfinished, eight names and a logbook."""
    store = bytes.fromhex((ROOT / "tests" / "saved" / "v2-everything.hex").read_text())
    return replace(
        tables()[0], name="four matches", store=store.ljust(len(released_store()), b"\xff")
    )


def _card_table() -> Table:
    return Table("64 spaces", "baron", scripts.SETUPS["baron"], {"card.txt": large_card()})


def released_store() -> bytes:
    """Version 1, with no room for another action of its eight jets."""
    return (_CASES / "full-store.bin").read_bytes()


def nearly_full(table: Table, saves_to_go: int) -> bytes:
    """The store a little before a match at this table would have it erased."""
    with recorder(1, False, table.store, table.files) as player:
        player.start(table.game, table.settings)
        return _play_until_erased(player)[-saves_to_go:][0]


def through_compaction(table: Table) -> Recording:
    """Resume, play through the erase, and start the same match again."""
    with recorder(1, True, nearly_full(table, _SAVES_TO_GO), table.files) as player:
        player.pick("Resume")
        _play_until_erased(player)
        player.play(4)
        scripts.go_home(player)
        player.start(table.game)  # its setup is remembered
        player.play(6)
        return player.recording(table.name)


def released_through_compaction() -> Recording:
    with recorder(1, True, released_store()) as player:
        player.pick("Resume")
        if not player.machine.flash.erases:
            _play_until_erased(player)
        player.play(4)
        return player.recording("version 1 store")


def filled_today(undos: int) -> Recording:
    """Short names and fighters that last make the longest log that a store can hold."""
    files = {"fighters.csv": _STURDY}
    table = Table("full store", "jets", scripts.four_players("A", "rookie"), files)
    return scripts.resume(table.name, nearly_full(table, _SAVES_FOR_UNDOS), undos, files)


def late_rounds() -> Recording:
    """The last two of thirty rounds against the ace, and an undo: few matches last so long."""
    files = {"fighters.csv": _STURDY}
    for seed in _SEEDS:
        with suppress(Stuck):  # the fighters flew off the table too soon
            with recorder(seed, pixels=False, files=files) as player:
                player.start("jets", scripts.SETUPS["jets"])
                _play_until_round(player, LONG_ROUNDS - 1)
                store = player.machine.flash.image
            with recorder(seed, True, store, files) as player:
                player.pick("Resume")
                _play_until_round(player, LONG_ROUNDS + 1)
                scripts.undo(player)
                return player.recording(f"jets in round {LONG_ROUNDS}")
    raise Stuck(f"no match lasts {LONG_ROUNDS} rounds")


def _play_until_round(player: Recorder, number: int) -> None:
    while not player.sees(f"Round {number}"):
        if player.finished:
            raise Stuck(f"the match was over before round {number}")
        player.answer()


def card_opened_again() -> Recording:
    """Start on the large card; then, after a power cut each time, resume and start anew."""
    table = _card_table()
    with recorder(1, pixels=True, files=table.files) as player:
        player.start(table.game, table.settings)
        player.play(2)
        player.press("power")
        player.pick("Resume")
        player.press("power")
        player.start(table.game)
        return player.recording("large card")


def _play_until_erased(player: Recorder) -> list[bytes]:
    """Returns the last few stores before it. A match that ends too soon has its end undone."""
    flash = player.machine.flash
    erases, stores = flash.erases, deque([flash.image], _SAVES_FOR_UNDOS)
    for _ in range(_MOST_SAVES):
        if player.finished:
            scripts.undo(player)
        else:
            player.answer()
        if flash.erases > erases:
            return list(stores)
        if flash.image != stores[-1]:
            stores.append(flash.image)
    raise Stuck("the store never filled")

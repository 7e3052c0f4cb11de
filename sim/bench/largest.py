"""Records the largest matches, and fills stores with them by pressing keys."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from sim.bench import pacing, scripts
from sim.bench.matches import LONG_ROUNDS
from sim.bench.recording import Recorder, Recording, recorder
from sim.handheld.player import Stuck

_STORES = Path(__file__).parent / "stores"  # in hexadecimal
_STORE_BYTES = 4096
_LONGEST_NAME = "Messerschmitt Überjäger Mark the Great of the Northern Squadr"
_WIDEST_DIAL = "F1 F2 F3 L45-1 L45-2 L45-3 R45-1 R45-2 R45-3 L90-1 L90-2 L90-3 R90-1 R90-2 R90-3"
_MOST_FIGHTERS = 32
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
    """Return a card with the most spaces, most with the most paths, and no coordinates."""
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
    rows = [f"{row:02} {_LONGEST_NAME},15,6,6,{_WIDEST_DIAL}" for row in range(_MOST_FIGHTERS)]
    roster = {"fighters.csv": "\n".join(["name,hp,atk,def,dial", *rows, ""]).encode()}
    planes = {f"Plane {seat}": "ace" for seat in "BCDEF"}
    aces = scripts.four_players("A", "ace")
    return [
        Table("eight jets", "jets", aces, roster),
        Table("six biplanes", "biplanes", {"Players": 6, **planes}),
        _card_table(),
        Table("eight advanced jets", "jets", {"Rules": "advanced"} | aces),
        # Beside three other unfinished matches, eight names and a logbook.
        Table("four matches", "jets", aces, roster, stored("four-matches")),
    ]


def recorders(games: Sequence[str]) -> list[Callable[[], Recording]]:
    """Return a function to record each of the matches that need the most heap."""
    found: list[Callable[[], Recording]] = [
        partial(through_erase, table) for table in tables() if table.game in games
    ]
    if "jets" in games:
        mission = partial(scripts.shortest_match, scripts.LARGEST_MISSION)
        # Screens and thoughts at once. A small heap restarts after Start, so that key waits.
        beside_aces = partial(pacing.dialling, "A", lead_in=1)
        found += [mission, beside_aces, late_rounds, format_1_through_erase]
    return found


def _card_table() -> Table:
    return Table("64 spaces", "baron", scripts.SETUPS["baron"], {"card.txt": large_card()})


def stored(name: str) -> bytes:
    image = bytes.fromhex((_STORES / f"{name}.txt").read_text(encoding="ascii"))
    return image.ljust(_STORE_BYTES, b"\xff")


def nearly_full(table: Table, saves_to_go: int) -> bytes:
    """Return the store a little before a match at this table would have it erased."""
    with recorder(1, False, table.store, table.files) as player:
        player.start(table.game, table.settings)
        return _play_until_erased(player)[-saves_to_go:][0]


def through_erase(table: Table) -> Recording:
    """Resume, play through the erase, and start the same match again."""
    with recorder(1, True, nearly_full(table, _SAVES_TO_GO), table.files) as player:
        player.pick("Resume")
        _play_until_erased(player)
        player.play(4)
        scripts.go_home(player)
        player.start(table.game)  # its setup is remembered
        player.play(6)
        return player.recording(table.name)


def format_1_through_erase() -> Recording:
    """Resume a format 1 store that has no room for another action of its eight jets."""
    with recorder(1, True, stored("full-format-1")) as player:
        player.pick("Resume")
        if not player.machine.flash.erases:
            _play_until_erased(player)
        player.play(4)
        return player.recording("version 1 store")


def longest_log(undos: int) -> Recording:
    """Resume and undo a full store. Short names and sturdy fighters make its log longest."""
    files = {"fighters.csv": _STURDY}
    table = Table("full store", "jets", scripts.four_players("A", "rookie"), files)
    return scripts.resume(table.name, nearly_full(table, _SAVES_FOR_UNDOS), undos, files)


def late_rounds() -> Recording:
    """Record the last two of thirty rounds against the ace, and an undo."""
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
    """Return the last few stores before the erase. A match that ends too soon is undone."""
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

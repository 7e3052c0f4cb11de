"""From the home screen to a new match. Its files, its form and its save each have the heap."""

from __future__ import annotations

from binascii import crc32

from games import catalogue
from menus import common
from saves.store import ROSTER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.jets.fighters import Fighter
    from engine.setup import Setup
    from shell.device import Device
    from ui.keys import Flow


def set_up(device: Device, game: str) -> Flow[Setup | None]:
    """Return the setup of a match that is now saved and ready to play, or None."""
    reads, board = catalogue.about(game).READS, device.board
    roster: list[Fighter] = []
    if reads:
        path = board.roster_file if reads == "roster" else board.card_file
        yield from common.near_misses(device, path)
    if reads == "roster" and not (roster := (yield from _open_roster(device)) or []):
        return None
    from saves.matches import begin
    from saves.setups import usual_setup

    setup, stamp = usual_setup(device.store.kept, game), _stamp(roster)
    if setup.squads and device.store.kept.get(ROSTER) != stamp:
        yield from _carry_over(device, setup, roster)
    if reads == "card":
        from menus.setup.card_file import has_own_card

        if has_own_card(board.card_file):
            setup["card"] = "own"
    while (yield from _edit(device, setup, roster, stamp)):
        if (yield from _may_start(device, setup, roster)):
            begin(device.saver, setup)
            if roster:
                device.saver.keep(ROSTER, stamp)
            return setup
    return None


def _edit(device: Device, setup: Setup, roster: list[Fighter], stamp: bytes) -> Flow[bool]:
    with device.memory.borrow():
        from menus.setup.match_form import edit

        return (yield from edit(device, setup, roster, stamp))


def _may_start(device: Device, setup: Setup, roster: list[Fighter]) -> Flow[bool]:
    device.canvas.busy()
    with device.memory.borrow():
        from menus.setup.starting import may_start

        return (yield from may_start(device, setup, catalogue.about(setup.game), roster))


def _stamp(roster: list[Fighter]) -> bytes:
    crc = 0
    for one in roster:
        arms = bytes((one.weapon, one.ability)) if one.weapon or one.ability else b""
        stats = bytes((one.hp, one.attack, one.defence)) + one.dial + arms
        crc = crc32(one.name.encode() + stats, crc)
    return crc.to_bytes(4, "big")


def _carry_over(device: Device, setup: Setup, roster: list[Fighter]) -> Flow:
    with device.memory.borrow():
        from menus.setup.new_roster import carry_over

        setup.squads = yield from carry_over(device, setup.squads, roster, _stamp)


def _open_roster(device: Device) -> Flow[list[Fighter] | None]:
    with device.memory.borrow():
        from menus.setup.files import open_file
        from readers.roster import read_roster

        path = device.board.roster_file
        return (yield from open_file(device.canvas, read_roster, path, "fighters.csv", "roster"))

"""The screen before a match. It opens on the last setup, with the pointer on Start."""

from __future__ import annotations

from games import catalogue
from menus.setup.form import Field, Form
from menus.setup.rows import (
    UP_FRONT,
    dice_field,
    first_fields,
    open_page,
    page_fields,
    seat_fields,
    setting_field,
    take_value,
)
from saves.matches import remember
from saves.store import ROSTER
from ui.keys import BACK, STEP, A
from ui.widgets import message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.jets.fighters import Fighter
    from engine.setup import Setup
    from games.protocols import About
    from shell.device import Device
    from ui.keys import Flow

_TERRAIN = ("none", "clouds", "peaks", "both")  # a place here has a bit for each kind
_MORE = "More settings, names"


def edit(device: Device, setup: Setup, roster: list[Fighter], stamp: bytes) -> Flow[bool]:
    """Let the players change a setup. Return whether they chose Start.

    The `stamp` is saved with any squads, to tell which roster they came from.
    """
    about, cursor = catalogue.about(setup.game), 0
    while True:
        if roster:
            _deal_squads(setup, roster)
        device.canvas.page(about.TITLE, about.ICON)
        form = Form(device, _fields(device, setup, about), cursor)
        key, field = yield from form.edit()
        while key in STEP and not take_value(setup, about, field):
            key, field = yield from form.edit()
        cursor = form.menu.cursor
        if key in BACK:
            return False
        if field.label == "Terrain" and key in STEP:
            _deal_terrain(device, setup, field.value)
        if key != A:  # other rows have changed with this one
            continue
        if field.label == "Start":
            if setup.terrain:  # afresh, and for the table as it now is
                _deal_terrain(device, setup, _terrain_of(setup))
            return True
        if field.label == "Squads":
            yield from _edit_squads(device, setup, roster, stamp)
        else:
            yield from open_page(device, setup, field)


def _edit_squads(device: Device, setup: Setup, roster: list[Fighter], stamp: bytes) -> Flow:
    def save() -> bool:
        if is_saved := remember(device.saver, setup):
            device.saver.keep(ROSTER, stamp)
        return is_saved

    device.canvas.busy()
    with device.memory.borrow():
        from menus.setup.squads import squads

        yield from squads(device, setup, roster, save)
    if not save():
        text = "There is no room to keep these squads until their match starts."
        yield from message(device.canvas, "Not saved yet", text)


def _fields(device: Device, setup: Setup, about: About) -> list[Field]:
    names, seats = [setting.name for setting in setup.settings], seat_fields(setup)
    fields = first_fields(setup)
    if "players" in names:
        fields.append(setting_field(setup, "players"))
    if "level" in names:
        from engine.solo.settings import LEVELS

        fields.append(setting_field(setup, "level", LEVELS))
    fields += seats
    if len(seats) > 2:
        sides = len(set(setup.teams[: len(seats)]))
        note = f"{sides} sides" if sides < len(seats) else "none"
        fields.append(Field("Teams", note, verb="Open"))
    if "card" in names and (setup["mode"] == "tracked" or not seats):
        fields.append(_card_field(device, setup))
    if "rules" in names:
        fields.append(setting_field(setup, "rules"))
    if setup.is_advanced():
        fields.append(Field("Terrain", _terrain_of(setup), _TERRAIN, verb="Explain"))
    if setup.squads:
        sizes = " v ".join([str(len(squad)) for squad in setup.squads])
        fields.append(Field("Squads", sizes, verb="Open"))
    more = _MORE if any(name not in UP_FRONT for name in names) else "Names"
    return fields + [dice_field(setup)] + page_fields(device, more)


def _card_field(device: Device, setup: Setup) -> Field:
    """Return the card's field.

    Where the players have no card of their own, "own" is the first built-in one.
    """
    from menus.setup.card_file import has_own_card  # no other game needs it

    field = setting_field(setup, "card")
    if not has_own_card(device.board.card_file):
        own, first = field.values[:2]
        field.values = [card for card in field.values if card != first]
        field.value = own if field.value == first else field.value
        field.show = lambda card: first if card == own else card
    return field


def _terrain_of(setup: Setup) -> str:
    return _TERRAIN[sum({1 << square[0] for square in setup.terrain})]


def _deal_terrain(device: Device, setup: Setup, word: str) -> None:
    kinds = [kind for kind in range(2) if _TERRAIN.index(word) >> kind & 1]
    with device.memory.borrow():
        from engine.jets.dealt.terrain import deal_terrain

        setup.terrain = deal_terrain(setup, kinds, device.cursors) if kinds else ()


def _deal_squads(setup: Setup, roster: list[Fighter]) -> None:
    """Give each player who has none the roster's first two fighters, so that sides are even."""
    players = setup["players"]
    setup.squads = (setup.squads + [(roster * 2)[:2] for _ in range(players)])[:players]

"""The screen before a match. It opens on the last setup, with the pointer on Start."""

from __future__ import annotations

from binascii import crc32

from engine import Refused
from engine.setup import Setup, seat_kinds
from games import catalogue
from menus.form import Field, Form
from saves.matches import begin, fits, in_the_way, remember
from saves.setups import last_setup
from saves.store import ROSTER
from shell import doors
from ui.keys import BACK, A
from ui.widgets import choose, hints, message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.card import Card
    from engine.jets.fighters import Fighter
    from engine.setup import Setting
    from games.protocols import About
    from saves.store import Slot
    from shell.device import Device
    from ui.keys import Flow

_UP_FRONT = ("mode", "players", "level")  # the other settings wait behind a row
_MORE = "More settings, names"


def set_up(device: Device, game: str) -> Flow[Setup | None]:
    """The setup of a match that is now saved and ready to play, or None."""
    about, setup = catalogue.about(game), last_setup(device.store.kept, game)
    if setup is None:
        setup = Setup(game)
        setup["mode"] = "table"
    roster = None
    if about.READS == "roster":
        roster = yield from _open_roster(device)
        if not roster:
            return None
        stamp = _stamp(roster)
        if device.store.kept.get(ROSTER) != stamp:  # the last squads came from another roster
            setup.squads = []
    cursor = 0
    while True:
        if roster:
            _deal_squads(setup, roster)
        device.canvas.page(about.TITLE, about.ICON)
        hints(device.canvas, "Choose")
        form = Form(device, _fields(setup, about), cursor)
        chosen = yield from _edit(form, setup, about)
        cursor = form.menu.cursor
        if chosen is None:
            return None
        if chosen == "Start" and (yield from _start(device, setup, about)):
            if roster:
                device.saver.keep(ROSTER, stamp)
            return setup
        if chosen == "Squads" and roster:
            yield from _edit_squads(device, setup, roster)
            if remember(device.saver, setup):
                device.saver.keep(ROSTER, stamp)
            else:
                text = "There is no room to keep these squads until their match starts."
                yield from message(device.canvas, "Not saved yet", text)
        elif chosen in (_MORE, "Names"):
            yield from _more_settings(device, setup, about)
        elif chosen == "How to play":
            yield from doors.rules(device, game)


def _stamp(roster: list[Fighter]) -> bytes:
    crc = 0
    for one in roster:
        crc = crc32(one.name.encode() + bytes((one.hp, one.attack, one.defence)) + one.dial, crc)
    return crc.to_bytes(4, "big")


def _open_roster(device: Device) -> Flow[list[Fighter] | None]:
    with device.heap.borrow():
        from menus.files import open_file
        from readers.roster import read_roster

        path = device.board.roster_file
        return (yield from open_file(device.canvas, read_roster, path, "fighters.csv", "roster"))


def _open_card(device: Device, name: str) -> Flow[Card | None]:
    with device.heap.borrow():
        from menus.card_file import open_card

        return (yield from open_card(device, name))


def _edit_squads(device: Device, setup: Setup, roster: list[Fighter]) -> Flow:
    with device.heap.borrow():
        from menus.squads import squads

        yield from squads(device, setup, roster)


def _field(setup: Setup, setting: Setting) -> Field:
    name = setting.name
    return Field(name[0].upper() + name[1:], setup[name], setting.values)


def _seats(setup: Setup, about: About) -> tuple[str, ...]:
    """The players that a pilot could stand in for."""
    if any(setting.name == "players" for setting in setup.settings):
        return about.SEATS[: setup["players"]]
    return about.SEATS if len(about.SEATS) > 1 else ()


def _fields(setup: Setup, about: About) -> list[Field]:
    fields = [Field("Start")]
    fields += [_field(setup, setting) for setting in setup.settings if setting.name in _UP_FRONT]
    fields += [
        Field(name, setup.seats[at], seat_kinds(setup.game))
        for at, name in enumerate(_seats(setup, about))
    ]
    if setup.squads:
        fields.append(Field("Squads", " v ".join([str(len(squad)) for squad in setup.squads])))
    fields.append(Field("Dice", "real" if setup.real_dice else "device", ("device", "real")))
    has_more = any(setting.name not in _UP_FRONT for setting in setup.settings)
    return fields + [Field(_MORE if has_more else "Names"), Field("How to play")]


def _edit(form: Form, setup: Setup, about: About) -> Flow[str | None]:
    """The label of the button pressed; "" when other rows have changed; None for back."""
    while True:
        key, field = yield from form.edit()
        if key in BACK:
            return None
        if key == A:
            if not field.values:
                return field.label
            field.step(1)
        mode = setup["mode"]
        if field.label == "Dice":
            setup.real_dice = field.value == "real"
        elif field.label in about.SEATS:
            setup.seats[about.SEATS.index(field.label)] = field.value
            if field.value != "human":  # a pilot must see the table
                setup["mode"] = "tracked"
        else:
            setup[field.label.lower()] = field.value
            seated = len(_seats(setup, about)) if setup["mode"] == "tracked" else 0
            setup.seats[seated:] = ["human"] * (len(setup.seats) - seated)
        if key == A or field.label == "Players" or mode != setup["mode"]:
            return ""


def _deal_squads(setup: Setup, roster: list[Fighter]) -> None:
    """Give each player who has none the roster's first two fighters, so that sides are even."""
    players = setup["players"]
    setup.squads = (setup.squads + [(roster * 2)[:2] for _ in range(players)])[:players]


def _more_settings(device: Device, setup: Setup, about: About) -> Flow:
    settings = [setting for setting in setup.settings if setting.name not in _UP_FRONT]
    fields = [_field(setup, setting) for setting in settings]
    with device.heap.borrow():
        from menus.more_settings import more_settings

        yield from more_settings(device, setup, fields, _seats(setup, about) or about.SEATS)
    for setting, field in zip(settings, fields):
        setup[setting.name] = field.value


def _may_replace(device: Device, slot: Slot, about: About) -> Flow[bool]:
    device.canvas.wait()
    with device.heap.borrow():
        from menus.last_match import may_replace

        return (yield from may_replace(device, slot, about))


def _start(device: Device, setup: Setup, about: About) -> Flow[bool]:
    canvas, store = device.canvas, device.store
    try:
        setup.check()
        if not fits(setup):
            raise Refused("these fighters' names are too long to save; shorten some")
    except Refused as refusal:
        text = str(refusal)
        yield from message(canvas, "Not yet", text[0].upper() + text[1:] + ".")
        return False
    slot = store.slot(setup.game)
    if (
        slot
        and slot.is_open
        and not (slot.result or (yield from _may_replace(device, slot, about)))
    ):
        return False
    while other := in_the_way(store, setup.game, device.board.card_file, setup):
        from menus.trouble import offer_to_drop

        if not (yield from offer_to_drop(device, other)):
            return False
    may_erase = None
    if store.locked:
        ask = f"The store holds {store.trouble} data, which saving would erase."
        may_erase = yield from choose(
            canvas, "New match", ("Play without saving", "Erase it"), 0, ask
        )
        if may_erase is None:
            return False
    canvas.wait()
    setup.card = None
    if about.READS == "card" and setup["mode"] == "tracked":
        setup.card = yield from _open_card(device, setup["card"])
        if not setup.card:
            return False
    if may_erase:
        device.saver.make_room()
    begin(device.saver, setup)
    return True

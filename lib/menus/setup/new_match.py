"""The screen before a match. It opens on the last setup, with the pointer on Start."""

from __future__ import annotations

from binascii import crc32

from engine import Refused
from engine.setup import Setup, seat_kinds
from games import catalogue
from menus import common
from menus.setup.form import Field, Form, explain
from saves.matches import begin, fits, in_the_way, remember
from saves.setups import usual_setup
from saves.store import ROSTER
from ui.font import plain
from ui.keys import BACK, STEP, A
from ui.widgets import choose, message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.card import Card
    from engine.jets.fighters import Fighter
    from games.protocols import About
    from saves.store import Slot
    from shell.device import Device
    from ui.keys import Flow

_UP_FRONT = ("mode", "players", "level", "card", "rules")  # the other settings wait behind a row
_TERRAIN = ("none", "clouds", "peaks", "both")  # a place here has a bit for each kind
_MORE = "More settings, names"
_MODES = {"table": "with pieces", "tracked": "on screen"}  # in a player's words


def set_up(device: Device, game: str) -> Flow[Setup | None]:
    """Return the setup of a match that is now saved and ready to play, or None."""
    about, setup = catalogue.about(game), usual_setup(device.store.kept, game)
    roster: list[Fighter] = []
    if about.READS:
        path = device.board.roster_file if about.READS == "roster" else device.board.card_file
        yield from common.near_misses(device, path)
    if about.READS == "roster":
        roster = (yield from _open_roster(device)) or []
        if not roster:
            return None
        stamp = _stamp(roster)
        if setup.squads and device.store.kept.get(ROSTER) != stamp:
            yield from _carry_over(device, setup, roster)
    elif about.READS == "card" and _has_own_card(device):
        setup["card"] = "own"
    cursor = 0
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
            return None
        if field.label == "Terrain" and key in STEP:
            _deal_terrain(device, setup, field.value)
        if key != A:  # other rows have changed with this one
            continue
        if field.label == "Start":
            if setup.terrain:  # afresh, and for the table as it now is
                _deal_terrain(device, setup, _terrain_of(setup))
            if (yield from start(device, setup, about, roster)):
                if roster:
                    device.saver.keep(ROSTER, stamp)
                return setup
            continue
        yield from open_page(device, setup, field, roster)
        if field.label == "Squads":
            if remember(device.saver, setup):
                device.saver.keep(ROSTER, stamp)
            else:
                text = "There is no room to keep these squads until their match starts."
                yield from message(device.canvas, "Not saved yet", text)


def open_page(device: Device, setup: Setup, field: Field, roster: list[Fighter]) -> Flow:
    """Open the page behind any row but Start."""
    device.canvas.busy()
    with device.memory.borrow():
        if field.values:
            is_seat = field.label in catalogue.about(setup.game).SEATS
            yield from explain(device, "Who flies" if is_seat else field.label)
        elif field.label == "How to play":
            yield from common.rules(device, setup.game)
        elif field.label == "Phones":
            from menus.home.phones import phones

            yield from phones(device, setup)
        elif field.label == "Squads":
            from menus.setup.squads import squads

            yield from squads(device, setup, roster)
        else:
            from menus.setup.more_settings import open_row

            yield from open_row(device, setup, field.label, _UP_FRONT)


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


def _open_card(device: Device, name: str) -> Flow[Card | None]:
    with device.memory.borrow():
        from menus.setup.card_file import open_card

        return (yield from open_card(device, name))


def setting_field(setup: Setup, name: str, values: Sequence[str] | range = ()) -> Field:
    """Return a setting's field, with all the values that the rules allow unless told which."""
    values = values or [setting.values for setting in setup.settings if setting.name == name][0]
    return Field(name[0].upper() + name[1:], setup[name], values, verb="Explain")


def first_fields(setup: Setup) -> list[Field]:
    """Return the first rows of any setup: Start, with what must be printed for it, and the mode."""
    mode = setting_field(setup, "mode")
    mode.show = lambda value: _MODES[value]
    return [Field("Start", _to_print(setup), verb="Start"), mode]


def _to_print(setup: Setup) -> str:
    if setup["mode"] == "table":
        is_card = catalogue.about(setup.game).READS == "card"
        return "needs printed " + ("card" if is_card else "pieces")
    has_dials = any(setting.name == "dials" for setting in setup.settings)
    return "needs printed dials" if has_dials and setup["dials"] == "physical" else ""


def seat_labels(setup: Setup) -> tuple[str, ...]:
    seats = catalogue.about(setup.game).SEATS
    has_count = any(setting.name == "players" for setting in setup.settings)
    return seats[: setup["players"]] if has_count else seats


def seat_fields(setup: Setup) -> list[Field]:
    """Return a field for each seat that a pilot could take."""
    labels, kinds = seat_labels(setup), seat_kinds(setup.game)
    fields = [Field(name, kind, kinds, verb="Explain") for name, kind in zip(labels, setup.seats)]
    return fields if len(fields) > 1 else []


def dice_field(setup: Setup) -> Field:
    kinds = ("device", "real")
    return Field("Dice", kinds[setup.real_dice], kinds, verb="Explain")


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
    more = _MORE if any(name not in _UP_FRONT for name in names) else "Names"
    return fields + [dice_field(setup)] + page_fields(device, more)


def page_fields(device: Device, *labels: str) -> list[Field]:
    """Return the last rows of any setup, each of which opens a page."""
    labels += ("Phones",) * (device.board.network not in ("", "page")) + ("How to play",)
    return [Field(label, verb="Open") for label in labels]


def _card_field(device: Device, setup: Setup) -> Field:
    """Return the card's field.

    Where the players have no card of their own, "own" is the first built-in one.
    """
    field = setting_field(setup, "card")
    if not _has_own_card(device):
        own, first = field.values[:2]
        field.values = [card for card in field.values if card != first]
        field.value = own if field.value == first else field.value
        field.show = lambda card: first if card == own else card
    return field


def _has_own_card(device: Device) -> bool:
    from menus.setup.card_file import has_own_card  # no other game needs it

    return has_own_card(device.board.card_file)


def take_value(setup: Setup, about: About, field: Field) -> bool:
    """Copy a field's value into the setup. Return whether other rows have changed with it."""
    label, mode = field.label, setup["mode"]
    if label == "Dice":
        setup.real_dice = field.value == "real"
    elif label == "Terrain":  # dealing it takes the device
        return True
    elif label in about.SEATS:
        # Only the pilots of Jets can fly unseen, and most who seat one have no miniatures.
        if field.value != "human" and not (
            about.PILOTS_FLY_UNTRACKED and set(setup.seats) != {"human"}
        ):
            setup["mode"] = "tracked"
        setup.seats[about.SEATS.index(label)] = field.value
    else:
        setup[label.lower()] = field.value
        seated = len(seat_labels(setup)) * (
            setup["mode"] == "tracked" or about.PILOTS_FLY_UNTRACKED
        )
        setup.seats[seated:] = ["human"] * (len(setup.seats) - seated)
        if label == "Players":
            setup.teams = list(range(len(setup.teams)))
        elif label == "Rules":
            setup.terrain = ()
    return label in ("Players", "Rules") or mode != setup["mode"]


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


def _may_replace(device: Device, slot: Slot, about: About) -> Flow[bool]:
    device.canvas.wait()
    with device.memory.borrow():
        from menus.setup.last_match import may_replace

        return (yield from may_replace(device, slot, about))


def start(device: Device, setup: Setup, about: About, roster: Sequence[Fighter] = ()) -> Flow[bool]:
    """Check a setup and begin its match. Return whether that is now saved and ready to play."""
    canvas, store = device.canvas, device.store
    try:
        setup.check()
        if not fits(setup):
            raise Refused("these fighters' names are too long to save; shorten some")
    except Refused as refusal:
        text = str(refusal)
        yield from message(canvas, "Not yet", text[0].upper() + text[1:] + ".")
        return False
    fighters = roster or [fighter for squad in setup.squads for fighter in squad]
    if setup.is_advanced() and (notes := {one.left_out for one in fighters if one.left_out}):
        yield from message(canvas, "Your roster", plain("In " + ". In ".join(sorted(notes)) + "."))
        if device.keys.last in BACK:
            return False
    slot = store.slot(setup.game)
    if (
        slot
        and slot.is_open
        and not (slot.result or (yield from _may_replace(device, slot, about)))
    ):
        return False
    while other := in_the_way(store, setup.game, device.board.card_file, setup):
        from menus.home.trouble import offer_to_drop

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

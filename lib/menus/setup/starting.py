"""What comes between Start and saving a new match."""

from __future__ import annotations

from engine import Refused
from saves.matches import fits, in_the_way
from ui.font import plain
from ui.keys import BACK
from ui.widgets import choose, message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.card import Card
    from engine.jets.fighters import Fighter
    from engine.setup import Setup
    from games.protocols import About
    from saves.store import Slot
    from shell.device import Device
    from ui.keys import Flow


def may_start(
    device: Device, setup: Setup, about: About, roster: Sequence[Fighter] = ()
) -> Flow[bool]:
    """Check a setup, ask about whatever saving it would cost, and read its card.

    Return whether its match may now be begun.
    """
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
    while other := in_the_way(device.saver, setup.game, setup):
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
    return True


def _may_replace(device: Device, slot: Slot, about: About) -> Flow[bool]:
    device.canvas.wait()
    with device.memory.borrow():
        from menus.setup.last_match import may_replace

        return (yield from may_replace(device, slot, about))


def _open_card(device: Device, name: str) -> Flow[Card | None]:
    with device.memory.borrow():
        from menus.setup.card_file import open_card

        return (yield from open_card(device, name))

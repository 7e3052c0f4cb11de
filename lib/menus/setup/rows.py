"""The rows that a match's setup and a mission's briefing share, and what each of them does."""

from __future__ import annotations

from engine.setup import seat_kinds
from games import catalogue
from menus import common
from menus.setup.form import Field, explain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.setup import Setup
    from games.protocols import About
    from shell.device import Device
    from ui.keys import Flow

UP_FRONT = ("mode", "players", "level", "card", "rules")  # the other settings wait behind a row
_MODES = {"table": "with pieces", "tracked": "on screen"}  # in a player's words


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


def page_fields(device: Device, *labels: str) -> list[Field]:
    """Return the last rows of any setup, each of which opens a page."""
    labels += ("Phones",) * (device.board.network not in ("", "page")) + ("How to play",)
    return [Field(label, verb="Open") for label in labels]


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


def open_page(device: Device, setup: Setup, field: Field) -> Flow:
    """Open the page behind any row but Start and Squads."""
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
        else:
            from menus.setup.more_settings import open_row

            yield from open_row(device, setup, field.label, UP_FRONT)

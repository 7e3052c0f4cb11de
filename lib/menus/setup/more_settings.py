"""The part of a setup that most matches leave alone."""

from __future__ import annotations

from games.catalogue import about
from menus.setup.form import Field, Form, explain
from menus.setup.rows import seat_labels, setting_field

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.setup import Setup
    from shell.device import Device
    from ui.keys import Flow

_FIRST = ("rounds", "aim", "dials", "bump")  # those that families look for, before the measures


def open_row(device: Device, setup: Setup, label: str, shown: tuple[str, ...] = ()) -> Flow:
    """Open the page behind a row. `shown` names the settings that have a row elsewhere."""
    with device.memory.borrow():
        if label == "Names":
            from menus.setup.names import pick_names

            yield from pick_names(device, setup, seat_labels(setup))
        elif label in ("Teams", "Handicaps"):
            from menus.setup.sides import handicaps, teams

            yield from (teams if label == "Teams" else handicaps)(device, setup)
        else:
            yield from _more_settings(device, setup, shown)


def _more_settings(device: Device, setup: Setup, shown: tuple[str, ...]) -> Flow:
    names = [setting.name for setting in setup.settings if setting.name not in shown]
    names = [name for name in _FIRST if name in names] + [
        name for name in names if name not in _FIRST
    ]
    pages = ["Names"] + ["Handicaps"] * about(setup.game).HAS_HANDICAPS
    fields = [Field(label, verb="Open") for label in pages]
    fields += [_field(setup, name) for name in names]
    cursor = len(pages)  # on the first setting, where more presses of A only explain it
    while True:
        device.canvas.page("More settings", "mm, degrees")
        form = Form(device, fields, cursor)
        chosen = yield from form.pick()
        for name, field in zip(names, fields[len(pages) :]):
            setup[name] = field.value
        if not chosen:
            return
        cursor = form.menu.cursor
        device.canvas.busy()
        if chosen.values:
            yield from explain(device, chosen.label)
        else:
            yield from open_row(device, setup, chosen.label)


def _field(setup: Setup, name: str) -> Field:
    field = setting_field(setup, name)
    if name == "rounds":
        field.show = lambda rounds: str(rounds or "no limit")
    return field

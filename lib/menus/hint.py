"""What the ace would do, and why."""

from __future__ import annotations

from engine import load
from engine.game import tell
from ui.widgets import message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shell.table import Table
    from ui.keys import Flow


def hint(table: Table) -> Flow:
    ace = load(f"engine.{table.setup.game}.ace")
    extras = load(f"games.{table.setup.game}.extras")
    if hasattr(extras, "show_hint"):
        yield from extras.show_hint(table, lambda: _advise(table, ace, extras))
    else:
        yield from _advise(table, ace, extras)
    return True


def _advise(table: Table, ace: Any, extras: Any) -> Flow:
    action, reason = yield from table.think(ace)
    choice = extras.describe(table, action) or tell(table.state.copy().apply(action)[0])
    yield from message(table.canvas, "The ace's hint", f"{choice}\n\n{reason}")
    if hasattr(extras, "point_out"):
        yield from extras.point_out(table, action)

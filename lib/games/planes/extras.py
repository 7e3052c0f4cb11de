"""What the match menu needs from both Jets and Biplanes."""

from __future__ import annotations

from ui.flows import wait_for
from ui.icons import KEY_A, KEY_B
from ui.keys import BACK, UP, A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.planes import Planes
    from games.table import Table
    from ui.keys import Flow


def adjustable(table: Table[Planes]) -> tuple[str, list[tuple[int, str, int, int]]]:
    state = table.state
    return "HP", [(at, state.names[at], state.hp[at], state.full_hp[at]) for at in state.pieces()]


def corrections(table: Table[Planes]) -> list[tuple[str, Callable[[], Flow]]]:
    if not table.state.tracked:
        return []
    return [
        ("Nudge a piece", lambda: _nudge(table)),
        ("Overrule the last call", lambda: _overrule(table)),
    ]


def _nudge(table: Table[Planes]) -> Flow:
    from games.planes.positioning import nudge

    yield from nudge(table)


def _overrule(table: Table[Planes]) -> Flow:
    from games.planes.dispute import overrule

    yield from overrule(table)


def show_radar(table: Table[Planes]) -> Flow:
    state = table.state
    if state.tracked:
        from games.planes.screens import ZOOM, open_radar

        size = f"{table.setup['table width']} x {table.setup['table depth']}"
        table.canvas.page(table.name(0) + " sits left", size)
        radar = open_radar(table, state, state.turn, hp=True)
        radar.show()
        table.canvas.footer(f"{ZOOM}  {KEY_B} Back", KEY_A + " OK")
        while (yield from wait_for(UP, A, *BACK)) == UP:
            radar.zoom()

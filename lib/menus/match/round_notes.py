"""What a scenario has to say as a round starts."""

from __future__ import annotations

from ui.font import plain
from ui.keys import B
from ui.widgets import message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.table import Table
    from ui.keys import Flow


def round_notes(table: Table, mission_folder: str) -> Flow:
    if not (table.state.tracked or table.latest()):
        from games.jets.staging import set_out

        yield from set_out(table)  # type: ignore[arg-type]  # only Jets has scenarios
    number = table.state.round
    if number in table.setup.tip_rounds:
        from readers.missions import tips_for

        tips, at = tips_for(table.setup, mission_folder, number), 0
        while at < len(tips):
            yield from message(table.canvas, f"Round {number}: a tip", plain(tips[at]), at > 0)
            at += -1 if table.keys.last == B else 1

"""The radar beside a dial: where the maneuver at the cursor would end, and the wingmen's."""

# build: joins games.jets.dials.grid

from __future__ import annotations

from engine.geometry import touches
from engine.jets.phases import UNKNOWN
from games.jets.pictures import SIDE, as_advanced, draw_arc

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.geometry import Pose
    from engine.jets.rules import State
    from games.table import Table


class Ghosts:
    def __init__(self, table: Table[State], piece: int, wingmen: Sequence[tuple[int, int]]) -> None:
        from games.planes.screens import open_radar

        state = table.state
        self._state, self._piece = state, piece
        self._ends = {on: state.destination(piece, on) for on in state.fighters[piece].dial}
        self._targets = [other for other in state.pieces() if not state.fighters[other].dial]
        focus = list(self._ends.values())
        self.radar = open_radar(table, state, state.turn, focus, True, SIDE - 4, [piece])
        self.radar.lasting_ghosts = [state.destination(*plan) for plan in wingmen]

    def show(self, maneuver: int) -> str:
        """Draw where a maneuver would end. Return a one-word warning, if it needs one."""
        state, radar = self._state, self.radar
        if maneuver == UNKNOWN:
            radar.show()
            return ""
        end = self._ends[maneuver]
        draw_arc(radar, state, end)
        radar.ghost(end)
        radar.show()
        return self._warning(end)

    def can_fly(self, maneuver: int) -> bool:
        return maneuver in self._ends

    def _warning(self, end: Pose) -> str:
        state = self._state
        advanced = as_advanced(state)
        if not state.on_table(end):
            return "Exit" if advanced and advanced.escapes(self._piece, end) else "Off!"
        if not advanced:
            return ""
        for other in self._targets:  # they never move, so a collision with one is certain
            if touches(state.base_at(end), state.base(other)):
                return "Ram!"
        return "Peak" if advanced.on_peak(end) else ""

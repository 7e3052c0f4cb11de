"""Where players may deploy, on the radar."""

# build: joins games.planes.placing

from __future__ import annotations

from games.catalogue import about

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from games.planes.radar import RadarView

PANEL = 79  # where the words beside such a radar start


def mark_zones(radar: RadarView, players: Iterable[int]) -> None:
    """Dot the inner edge of each player's zone, if the game has zones."""
    if not about(radar.state.setup.game).HAS_ZONES:
        return
    from engine.jets.deployment import zone

    for player in players:
        left, near, right, far = zone(radar.state, player)
        corners = (left, near), (left, far), (right, far), (right, near)
        for side in range(4):  # those along the table's edge pass behind it
            radar.line(corners[side - 1], corners[side])

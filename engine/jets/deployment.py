"""Deployment zones, and the places that the device offers in them."""

from __future__ import annotations

from engine.geometry import MM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Protocol

    from engine.geometry import Pose
    from engine.setup import Setup

    class Layout(Protocol):
        """As much of a state as deployment depends on."""

        setup: Setup
        width: int
        depth: int
        owners: Sequence[int]


def zone(state: Layout, player: int) -> tuple[int, int, int, int]:
    """Return a player's zone as (left, near, right, far): A near, B far, C left, D right."""
    width, depth, deep = state.width, state.depth, state.setup["zone"] * MM
    return (
        (0, 0, width, deep),
        (0, depth - deep, width, depth),
        (0, 0, deep, depth),
        (width - deep, 0, width, depth),
    )[player]


def places(state: Layout, piece: int) -> Iterator[Pose]:
    """Yield places that face the middle: the piece's own in a line abreast, then all others."""
    player = state.owners[piece]
    left, near, right, far = zone(state, player)
    length = (state.width if player < 2 else state.depth) // MM
    base, squad = state.setup["base"], state.owners.count(player)
    spacing = min(4 * base, length // (squad + 1))
    if spacing < 2 * base + 4:  # gaps that no base fits would crowd out later fighters
        spacing = base + 1
    rank = piece - state.owners.index(player)
    own = length // 2 + (2 * rank + 1 - squad) * spacing // 2
    heading = (0, 180, 90, 270)[player]
    for spots in ((own,), range((base + 1) // 2, length - base // 2 + 1, 3)):
        for along in spots:
            if player < 2:
                yield along * MM, (near + far) // 2, heading
            else:
                yield (left + right) // 2, along * MM, heading

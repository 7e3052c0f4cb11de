"""Whether a mission's peaks and fixed starts leave every other fighter a place to deploy."""

from __future__ import annotations

from engine.geometry import MM, touches
from engine.jets.deployment import places
from engine.jets.phases import PEAK
from engine.jets.scenario import piece_names
from readers.text import BadFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.setup import Setup


class _Layout:
    """Stands in for a state, whose own code would not fit beside the reader's."""

    owners: Sequence[int]

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.width, self.depth = setup["table width"] * MM, setup["table depth"] * MM
        self.owners = [player for player, squad in enumerate(setup.squads) for _ in squad]


def check(setup: Setup, path: str, lines: list[int]) -> None:
    """Raise BadFile if a fighter cannot deploy. `lines` are the peaks', and then the starts'."""
    table, names, half = _Layout(setup), piece_names(setup), setup["base"] * MM // 2
    taken = setup.terrain_boxes(PEAK)
    taken += [(x, y, heading, half, half) for _, x, y, heading in setup.starts]
    fixed = [start[0] for start in setup.starts]
    fighters = [fighter for squad in setup.squads for fighter in squad]
    waiting = [piece for piece, one in enumerate(fighters) if one.dial and piece not in fixed]
    owners = [table.owners[piece] for piece in waiting]
    # Players take turns: each one's first fighter, and then each one's second.
    turns = [(at - owners.index(owners[at]), piece) for at, piece in enumerate(waiting)]
    for _, piece in sorted(turns):
        line = 0
        for pose in places(table, piece):
            base = pose + (half, half)
            met = [at for at, box in enumerate(taken) if touches(base, box)]
            if not met:
                taken.append(base)
                break
            line = line or lines[min(met[0], len(lines) - 1)]
        else:
            cause = "has no free place to deploy along the middle of its zone"
            raise BadFile(path, line, f"{names[piece]} {cause}; clear one, or give it an 'at'")

"""When the lesson, First Flight, has a tip. The tips themselves have no room beside the screens."""

from __future__ import annotations

from engine import events as kinds
from engine.jets.phases import DIALLING
from games.table import ASKED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Event
    from engine.setup import Setup

PUPIL, TRAINER, BALLOON = range(3)  # its pieces


def tip_cues(setup: Setup) -> list[Event]:
    """Return its moments; none unless it is flown alone on screen, and its file's tips serve."""
    is_on_screen = setup["mode"] == "tracked" and setup["dials"] == "device"
    is_alone = setup.seats[0] == "human" != setup.seats[1]
    if not (is_on_screen and is_alone):
        return []
    return [(ASKED, DIALLING, number) for number in setup.tip_rounds] + [
        (kinds.UNHARMED, BALLOON),
        (kinds.UNHARMED, TRAINER),
        (kinds.NO_SHOT, PUPIL),
        (kinds.COLLIDED,),
        (kinds.FLEW_OFF, PUPIL),
    ]

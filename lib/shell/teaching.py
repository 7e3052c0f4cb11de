"""Decides, as a match opens, whether it is to teach its players."""

# build: joins shell.seating

from __future__ import annotations

from engine.setup import BUILT_IN
from games import catalogue

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Event
    from engine.referee import Referee
    from engine.setup import Setup
    from shell.device import Device


def tip_cues(device: Device, referee: Referee) -> list[Event]:
    """Return the moments at which this match has a tip. A resumed first match has had them."""
    setup, about = referee.setup, catalogue.about(referee.setup.game)
    if setup.title == getattr(about, "LESSON", None) and setup.source == BUILT_IN:
        from games.jets import lesson

        return lesson.tip_cues(setup)
    if about.FIRST_MATCH_TIPS and not referee.length:
        with device.memory.borrow():
            if _has_newcomer(device, setup):
                return catalogue.screens(setup.game).tip_cues(setup)  # type: ignore[attr-defined]
    return []


def _has_newcomer(device: Device, setup: Setup) -> bool:
    """Return whether someone who is seated has never finished a match of this game."""
    from saves.logbook import Logbook

    book, seats = Logbook(device.store), len(catalogue.about(setup.game).SEATS)
    if any(setting.name == "players" for setting in setup.settings):
        seats = setup["players"]
    people = [setup.names[seat] for seat in range(seats) if setup.seats[seat] == "human"]
    return not all(any(book.totals(name, setup.game)) for name in people)

"""Decides, as a match opens, whether it is to teach its players."""

from __future__ import annotations

from games import catalogue
from saves.logbook import BUILT_IN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Event
    from engine.setup import Setup
    from saves.store import Store


def tip_cues(store: Store, setup: Setup) -> list[Event]:
    """Return the cues of the game's tips, for its lesson or for anybody's first match."""
    teaches = setup.source == BUILT_IN if setup.title else _has_newcomer(store, setup)
    return catalogue.tips(setup.game).cues(setup) if teaches else []


def _has_newcomer(store: Store, setup: Setup) -> bool:
    """Return whether someone who is seated has never finished a match of this game."""
    from saves.logbook import Logbook  # the lesson has no need of it

    book, seats = Logbook(store), len(catalogue.about(setup.game).SEATS)
    if any(setting.name == "players" for setting in setup.settings):
        seats = setup["players"]
    people = [setup.names[seat] for seat in range(seats) if setup.seats[seat] == "human"]
    return not all(any(book.totals(name, setup.game)) for name in people)

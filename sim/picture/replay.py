"""A reading of a record that gathers what its picture needs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PIL import Image

from engine import Refused
from engine.cubes import Cubes
from engine.planes import Planes
from engine.record.reader import Replay
from sim.picture.card import CardPicture, Routes
from sim.picture.flights import Flights
from sim.picture.table import TablePicture

if TYPE_CHECKING:
    from engine.game import Action, Event, Game


class PicturedReplay(Replay):
    flights: Flights | None = None
    routes: Routes | None = None

    def perform(self, state: Game, action: Action) -> list[Event]:
        before = state.copy()
        events = super().perform(state, action)
        if isinstance(before, Planes) and isinstance(state, Planes):
            self.flights = self.flights or Flights()
            self.flights.note(before, events, state)
        elif isinstance(before, Cubes) and isinstance(state, Cubes):
            self.routes = self.routes or Routes()
            self.routes.note(before, action, events, state)
        return events

    def picture(self) -> Image.Image:
        """Draw as much of the match as has been read. Raise Refused if there is nothing to draw."""
        state = self.state
        if state is None:
            raise Refused("it stops before all the fighters are named")
        if state.setup["mode"] == "table":
            raise Refused("it was played in table mode, where nobody notes where the pieces are")
        if isinstance(state, Planes):
            return TablePicture(state, self.flights or Flights(), self.names.by_player).draw()
        if isinstance(state, Cubes):
            return CardPicture(state, self.routes or Routes(), self.names.by_player).draw()
        raise Refused(f"{state.setup.game} has neither a table nor a card")

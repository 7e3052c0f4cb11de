"""Puts the players' names in place of the letters that the rules know them by."""

# build: joins menus.match.menu

from __future__ import annotations

from games.catalogue import about
from ui.font import plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from games.table import Table


def renaming(table: Table) -> dict[str, str]:
    """Map the rules' name of each player and piece to the one shown: "Amber", or "Amber's A1"."""
    state = table.state
    called = {letter: table.name(seat) for seat, letter in enumerate(state.players)}
    if hasattr(state, "names") and hasattr(state, "owners"):
        for name, owner in zip(state.names, state.owners):
            called.setdefault(name, f"{table.name(owner)}'s {name}")
    return called


def named(table: Table) -> Game:
    """Return a copy of the state whose events are told with the players' names."""
    view, called = table.state.copy(), renaming(table)
    view.players = [called[letter] for letter in view.players]
    if hasattr(view, "names"):
        view.names = [called.get(name, name) for name in view.names]
    return view


def as_shown(view: Game, sentence: str) -> str:
    """Return a sentence about that view as the screen shows it.

    The sentences of a game for one have no slot for its player's name.
    """
    seats = about(view.setup.game).SEATS
    if len(seats) == 1 and sentence.startswith(seats[0] + " "):
        sentence = view.players[0] + sentence[len(seats[0]) :]
    return plain(sentence)

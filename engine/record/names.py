"""The statement that gives a player's name, `name A "Amber"`. It changes no rule."""

from __future__ import annotations

from engine import Refused
from engine.record.words import cite, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.game import Game
    from engine.record.header import Header
    from engine.record.notation import Notation

KEYWORD = "name"


def write(notation: Notation, names: Sequence[str]) -> list[str]:
    """Return a statement for each player who has a name in `names`."""
    named = zip(notation.names["PLAYER"], names)
    return [f"{KEYWORD} {player} {quote(name, always=True)}" for player, name in named if name]


class Names:
    """The names that a header gives. Only a match that has started knows its players."""

    def __init__(self) -> None:
        self._stated: list[tuple[int, str, str]] = []  # each one's line, player and name
        self.by_player: dict[int, str] = {}

    def read(self, header: Header, words: list[str]) -> None:
        """Note one statement."""
        if len(words) != 2 or not words[1]:
            raise Refused(f'write it as: {KEYWORD} PLAYER "NAME"')
        header.state_once(f"{KEYWORD} {words[0].upper()}", words[1])
        self._stated.append((header.line, words[0], words[1]))

    def seat(self, header: Header, state: Game) -> None:
        """Give each name to its player, or refuse one that is for nobody."""
        players = [player.lower() for player in state.players]
        for line, player, name in self._stated:
            if player.lower() not in players:
                header.blame = line
                known = ", ".join(state.players)
                raise Refused(f"there is no player {cite(player)} to name; there are {known}")
            self.by_player[players.index(player.lower())] = name

    def view(self, state: Game) -> Game:
        """Return the state with these names for its players, and "Amber's A1" for a piece."""
        if not self.by_player:
            return state
        view = state.copy()
        view.players = [self.by_player.get(at, own) for at, own in enumerate(state.players)]
        if hasattr(view, "names") and hasattr(view, "owners"):
            view.names = list(view.names)
            for piece, owner in enumerate(view.owners):
                if view.names[piece] == state.players[owner]:
                    view.names[piece] = view.players[owner]
                elif owner in self.by_player:
                    view.names[piece] = f"{view.players[owner]}'s {view.names[piece]}"
        return view

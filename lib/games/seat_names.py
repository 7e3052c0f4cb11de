"""What a match's players and fighters are called. It is worked out once, as the match opens."""

# build: joins shell.seating

from __future__ import annotations

from ui.font import fit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.game import Game
    from engine.setup import Setup

NARROWEST = 38  # pixels: the least room that any screen gives a fighter's name


def seat_names(known: list[str], setup: Setup, players: Sequence[str] = ()) -> list[str]:
    """Return the names of these `players` of the rules; by default, of all in Jets or Biplanes."""
    players, names = players or "ABCDEF"[: setup["players"]], []
    kinds = setup.seats[: len(players)]
    for seat, kind in enumerate(kinds):
        if kind == "human":
            names.append(known[setup.names[seat]])
        else:
            mark = players[seat] if len(players[seat]) == 1 else seat + 1
            names.append(kind[0].upper() + kind[1:] + f" {mark}" * (kinds.count(kind) > 1))
    return names


def name_seats(known: list[str], state: Game, seats: int) -> list[str]:
    """Return a name for each player. Those past `seats`, like solo's Baron, keep the game's own."""
    setup, players = state.setup, state.players
    names = seat_names(known, setup, players[:seats]) + list(players[seats:])
    fighters = [fighter for squad in setup.squads for fighter in squad]
    flown = {fighter.name for fighter in fighters}
    if len({fit(name, NARROWEST) for name in flown}) < len(flown):
        from games.fighter_labels import label_lookalikes

        label_lookalikes(fighters, NARROWEST)
    return names

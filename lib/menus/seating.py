"""What a match's players and fighters are called. It is worked out once, as the match opens."""

from __future__ import annotations

from saves.store import NAMES
from ui.font import fit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from saves.saver import Saver

NARROWEST = 38  # pixels: the least room that any screen gives a fighter's name
# Their initials are the letters of the seats that they start in, and so of those seats' pieces.
_COLOURS = b"Amber,Blue,Coral,Denim,Emerald,Fawn,Gold,Hazel"


def device_names(saver: Saver) -> list[str]:
    return saver.kept(NAMES, _COLOURS).decode().split(",")


def name_seats(saver: Saver, state: Game, seats: int) -> list[str]:
    """A name for each player. Those past `seats`, like solo's Baron, keep the game's own."""
    setup, known, names = state.setup, device_names(saver), list(state.players)
    kinds = setup.seats[: min(seats, len(names))]
    for seat, kind in enumerate(kinds):
        if kind == "human":
            names[seat] = known[setup.names[seat]]
        else:
            mark = names[seat] if len(names[seat]) == 1 else seat + 1
            names[seat] = kind[0].upper() + kind[1:] + f" {mark}" * (kinds.count(kind) > 1)
    fighters = [fighter for squad in setup.squads for fighter in squad]
    flown = {fighter.name for fighter in fighters}
    if len({fit(name, NARROWEST) for name in flown}) < len(flown):
        from menus.twins import label_twins

        label_twins(fighters, NARROWEST)
    return names

"""Write a match as a record that anyone at the table may read."""

from __future__ import annotations

from engine.loading import load
from engine.record import names, snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.match import Match


def write_record(match: Match, player_names: Sequence[str] = ()) -> str:
    """Write the record whose replay gives `match.state`, less its secrets.

    `player_names` are in the order of `match.state.players`. An empty one is left out.
    """
    setup = match.setup
    notation = load(f"engine.{setup.game}.notation").NOTATION(match.state_at(0))
    actions = notation.conceal([match.log[index] for index in range(match.played)])
    header = notation.HEADER(setup)
    lines = [f"game {setup.game}"] + names.write(notation, player_names)
    for keyword in header.keywords():
        lines += header.write(keyword)
    if match.log.origin:
        lines += ["# The early history of this match is gone.", snapshot.write(notation)]
    lines += [notation.write(action) for action in actions]
    return "\n".join(lines) + "\n"

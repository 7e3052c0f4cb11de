"""What a page is told, in JSON. All but a seat's own part comes from a view with no dials."""

from __future__ import annotations

import json

from phones.calls import history, named, recent_chapters
from phones.seats import LETTERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.table import Table
    from phones.calls import Json
    from phones.server import Steps
    from phones.service import Phones


def public_view(phones: Phones) -> Steps[list[bytes]]:
    table, referee = phones.table, phones.referee
    if not (table and referee):
        return [b"null"]
    view, game = _standing(table), table.setup.game
    yield True
    if game == "jets":
        from phones import jets

        view.update((yield from jets.scene(table.state)))  # type: ignore[arg-type]
    elif game in ("biplanes", "baron", "solo"):
        from phones import scenes

        scene = scenes.biplanes if game == "biplanes" else scenes.card
        view.update(scene(table.state))  # type: ignore[arg-type]
    view["chapter"] = recent_chapters(referee)[0]
    yield True
    return [json.dumps(view).encode()]


def recent_calls(phones: Phones) -> Steps[list[bytes]]:
    table, referee = phones.table, phones.referee
    if not (table and referee):
        return [b"[]"]
    return (yield from history(table, referee, recent_chapters(referee)))


def own_view(phones: Phones, seat: int) -> Steps[list[bytes]]:
    view: Json = {"letter": LETTERS[seat]}
    if phones.planning and seat in phones.planning.people:
        from phones import jets

        view["seat"] = seat
        view.update((yield from jets.dials(phones.planning, seat, phones.seats.is_withheld(seat))))
    return [json.dumps(view).encode()]


def _standing(table: Table) -> Json:
    from games.catalogue import about

    state, setup = table.state, table.setup
    planners, standing = state.planners(), state.standing()
    players = [
        {
            "name": table.name(seat),
            "role": role,
            "side": setup.teams[seat],
            "planning": seat in planners,
            "out": seat not in standing and hasattr(state, "owners"),
        }
        for seat, role in enumerate(state.players)
    ]
    headline, detail = _headline(table)
    return {
        "game": setup.game,
        "title": setup.title or about(setup.game).TITLE,
        "round": state.round,
        "over": state.over,
        "turn": None if planners or state.over else state.turn,
        "headline": headline,
        "detail": detail,
        "players": players,
    }


def _headline(table: Table) -> tuple[str, str]:
    state = table.state
    if state.over:
        seats = [
            seat for seat in range(len(state.players)) if table.setup.teams[seat] == state.winner
        ]
        verb = " wins" if len(seats) == 1 else " win"
        return " and ".join(map(table.name, seats)) + verb if seats else "A draw", "Game over"
    if planners := state.planners():
        return "Set the dials", "Still planning: " + ", ".join(map(table.name, planners))
    # The card games' phases speak of "the Beagle", where a player's name would not do.
    awaited = (named(table) if hasattr(state, "owners") else state).awaited()
    return table.name(state.turn) + "'s turn", "Waiting for " + awaited

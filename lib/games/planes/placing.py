"""Deployment in tracked mode."""

from __future__ import annotations

from engine.actions import PLACE
from engine.geometry import to_mm
from games.catalogue import about
from games.planes.screens import open_radar
from ui.canvas import BODY
from ui.flows import wait_for
from ui.icons import DEGREES, KEY_A
from ui.keys import A
from ui.widgets import Menu, choose, message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from engine.planes import Planes
    from games.planes.radar import RadarView
    from games.table import Table
    from ui.keys import Flow

PANEL = 79  # where the words beside the radar start
_BY_HAND = "by hand"  # in table.notes: the players turned down the ready-made deployment


def deploy(table: Table[Planes], turn: int) -> Flow:
    """Offer the ready-made places, or have the player put a piece down, at a multiple of `turn`."""
    state, canvas = table.state, table.canvas
    offers = state.choices()
    if not offers:
        text = "No place is free. Hold B to undo, or to go on with pieces."
        yield from message(canvas, "Deploy", text)
        return
    if _BY_HAND not in table.notes:
        yield from _offer_all(table)
        return
    chosen: int | None = 0
    if len(offers) > 1:
        names = [state.names[offer[1]] for offer in offers]
        chosen = yield from choose(canvas, table.name(state.turn) + ": place which?", names)
    if chosen is None:
        del table.notes[_BY_HAND]
        return
    _, piece, x, y, heading = offers[chosen]
    from games.planes.positioning import position

    pose = yield from position(table, piece, (x, y, heading), turn, state.misplaced)
    if pose:
        table.decide((PLACE, piece) + pose)
    else:
        del table.notes[_BY_HAND]


def _offer_all(table: Table[Planes]) -> Flow:
    preview, places = table.state.copy(), []
    while not preview.round and (offers := preview.choices()):
        places.append(offers[0])
        preview.perform(offers[0])
    while True:
        table.canvas.page("Deploy", table.name(0) + " sits left")
        _draw_play_area(table, preview, table.state.turn)
        table.canvas.footer("", KEY_A + " Choose")
        menu = Menu(table.canvas, ("Like this", "By hand", "Measures"), x=PANEL)
        chosen = yield from menu.choice()
        if chosen != 2:
            break
        lines = [f"{preview.names[place[1]]}: {_measures(place[2:], ', ')}" for place in places]
        lines.append(f"In mm from the corner at {table.name(0)}'s left hand.")
        yield from message(table.canvas, "Places", "\n".join(lines))
    if chosen == 1:
        table.notes[_BY_HAND] = 1
        return
    del preview, menu  # each decision copies the state, and the heap is at its fullest
    for place in places:
        table.decide(place)
    table.skip_report()


def show_placed(table: Table[Planes], piece: int) -> Flow:
    """Show where a pilot put its piece, for whoever moves its miniature."""
    state, canvas = table.state, table.canvas
    canvas.page(f"{table.name(state.owners[piece])} deploys {state.names[piece]}")
    _draw_play_area(table, state, state.owners[piece])
    canvas.prose(_measures(state.pose(piece), "\n"), PANEL + 4, BODY)
    canvas.footer("", KEY_A + " Next")
    yield from wait_for(A)


def _measures(pose: tuple[int, ...], between: str) -> str:
    return between.join((f"x {to_mm(pose[0])}", f"y {to_mm(pose[1])}", f"{pose[2]}{DEGREES}"))


def mark_zones(radar: RadarView, players: Iterable[int]) -> None:
    """Dot the inner edge of each player's zone, if the game has zones."""
    if not about(radar.state.setup.game).HAS_ZONES:
        return
    from engine.jets.deployment import zone

    for player in players:
        left, near, right, far = zone(radar.state, player)
        corners = (left, near), (left, far), (right, far), (right, near)
        for side in range(4):  # those along the play area's edge pass behind it
            radar.line(corners[side - 1], corners[side])


def _draw_play_area(table: Table[Planes], state: Planes, player: int) -> None:
    middle = state.width // 2
    radar = open_radar(table, state, player, ((middle, 0), (middle, state.depth)), right=PANEL - 3)
    mark_zones(radar, range(len(state.players)))
    radar.show()

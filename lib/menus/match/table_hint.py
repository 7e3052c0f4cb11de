"""A hint for solo in table mode, where the player must first say where their counter is."""

from __future__ import annotations

from engine.cubes import BEAGLE, GO, NOWHERE
from engine.solo.locating import located, origins
from engine.solo.rules import CHANGE, REROLL, SPEND
from games.cards.cursor import pick_space
from games.solo.extras import in_words, point_out
from menus.match.hint import think
from ui.widgets import message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.card import Card
    from engine.solo.rules import State
    from games.table import Table
    from shell.device import Device
    from ui.keys import Flow

_TITLE = "The ace's hint"


def table_hint(device: Device, table: Table[State], card: Card) -> Flow:
    state, canvas = table.state, table.canvas
    if not state.hand:
        yield from message(canvas, _TITLE, "End the round\n\nEvery die is spent")
        return
    faces, has_just_arrived = _spent(table)
    trail = yield from _trace(table, card, faces)
    if not trail:
        return
    view = located(state, card, trail, has_just_arrived)
    if not view.choices():
        yield from message(canvas, _TITLE, "End the round\n\nNo die fits a step from there")
        return
    action, reason = yield from think(device, table, view.copy())
    yield from message(canvas, _TITLE, f"{in_words(view, action)}\n\n{reason}")
    yield from point_out(table, view, action)


def _spent(table: Table[State]) -> tuple[list[int], bool]:
    """Return this round's spent faces from the latest back, and whether no C or R has been used
    since.
    """
    state, skip = table.state, 0
    faces: list[int] = []
    while len(faces) < state.hand_size - len(state.hand):
        action = table.latest(skip=skip) or (SPEND, 0)  # a snapshot may have taken its place
        if action[0] in (SPEND, GO):
            faces.append(action[-1])
        skip += 1
    return faces, bool(faces) and table.latest(SPEND, GO, CHANGE, REROLL) == table.latest(SPEND, GO)


def _trace(table: Table[State], card: Card, faces: list[int]) -> Flow[list[int]]:
    """Return this round's spaces from the latest back, asking where the dice leave doubt; none for
    B.
    """
    blank = table.state.copy()
    trail: list[int] = []
    blank.card, blank.at = card, [NOWHERE, NOWHERE]
    for face in faces + [0]:
        spaces = origins(card, trail, face) or origins(card, trail, 0)
        if not spaces:  # a dead end: the player has lost their way, and the rest is unknown
            break
        space: int | None = spaces[0]
        if len(spaces) > 1:
            table.canvas.page("And before that?" if trail else "Where are you?")
            space = yield from pick_space(table.canvas, blank, spaces, "On", may_leave=True)
        if space is None:
            return []
        trail.append(space)
        blank.at[BEAGLE] = space
    return trail

"""The duel with real dice: what each one is for."""

from __future__ import annotations

from engine.actions import ROLL
from engine.baron import rules
from engine.baron.odds import COUNTER
from ui.real_dice import key_in_faces

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.baron.rules import State
    from engine.game import Action
    from games.table import Table
    from ui.keys import Flow

_PURPOSES = {
    rules.TOSSING: "Odd: you go first",
    rules.MOVING: "Roll to move",
    rules.COUNTERING: f"You need {COUNTER}+ to counter",
    rules.CHASING: "Roll to follow the ruse",
    rules.SHOOTING: "Roll to hit",
}


def key_in_die(table: Table[State]) -> Flow[Action]:
    state = table.state
    _, shot, distance, strength, _, needed = state.weigh_shot()
    purpose = _PURPOSES.get(state.phase, f"{shot} - {distance} = {strength}. You need {needed}+")
    title = f"{table.name(state.turn)}: roll a die"
    return (ROLL,) + (yield from key_in_faces(table.canvas, title, purpose, 1))

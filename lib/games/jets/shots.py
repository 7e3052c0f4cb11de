"""A shot before it is taken: its range and its odds."""

# build: joins games.jets.aiming

from __future__ import annotations

from engine.actions import FIRE
from engine.jets.odds import damage_ways
from games.jets.pictures import called, draw_hp, flown_by
from ui.canvas import BODY, FOOT, LINE, WIDTH
from ui.icons import KEY_A
from ui.odds import percent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action
    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow

_RANGE_Y, _DIGIT_X, _ODDS_X = 22, 50, 77


class Guns:
    """What the active fighter can shoot with. The advanced rules have a subclass."""

    verb = "Fire"  # what A does, for the last shot whose odds were asked

    def __init__(self, table: Table[State]) -> None:
        self.table, self.state = table, table.state

    def range_to(self, target: int) -> int:
        """Return the tracked range to a target, or 0 if there is no shot."""
        return self.state.shot_range(self.state.active, target)

    def odds(self, target: int, band: int) -> list[str]:
        """Return the odds in up to three short lines, or none if there is no shot."""
        attack, defence = self.state.pools(self.state.active, target, band)
        ways = damage_ways(attack, defence)
        return chances(ways, self.state.hp[target]) + [f"Dice {attack} v {defence}"]

    def fire(self, target: int, band: int) -> Flow[Action | None]:
        """Return the shot, or None if the player thinks better of it."""
        yield from ()
        return (FIRE, target) if self.state.makes_calls else (FIRE, target, band)


def guns_of(table: Table[State]) -> Guns:
    if not table.state.advanced:
        return Guns(table)
    from games.jets.weapons import Weapons

    return Weapons(table)


def chances(ways: list[int], hp: int) -> list[str]:
    total = sum(ways)
    return ["Hit " + percent(total - ways[0], total), "Kill " + percent(sum(ways[hp:]), total)]


def draw_shot(
    table: Table[State], target: int, band: int, odds: list[str], hints: str, verb: str
) -> None:
    """Draw the range, large, and the odds beside it. With a `band` of 0 it asks for the range.

    A change of range alone redraws only those two.
    """
    state, canvas = table.state, table.canvas
    if not canvas.holds:
        canvas.page(flown_by(table, state.active), "Take a shot")
        canvas.banner("Range", _RANGE_Y + 3, 24)
    if canvas.holds != state.names[target] + verb:
        canvas.holds = state.names[target] + verb
        canvas.fill(0, BODY, WIDTH, LINE, 0)
        x = canvas.text(f"At {called(state, target)} ", 0, BODY)
        draw_hp(canvas, state, target, x, BODY, WIDTH - x)
        canvas.footer(hints, verb and f"{KEY_A} {verb}")
    if state.makes_calls:
        _, _, distance = state.measure_shot(state.active, target)
        canvas.fill(0, FOOT - 12, _DIGIT_X, LINE, 0)
        canvas.text(f"{distance} mm", 0, FOOT - 12)
    canvas.fill(_DIGIT_X, _RANGE_Y, WIDTH - _DIGIT_X, FOOT - _RANGE_Y - 1, 0)
    canvas.banner(str(band or "?"), _RANGE_Y + 1, _DIGIT_X + 11, 4)
    for row, line in enumerate(odds or ("Measure", "from base", "to base")):
        canvas.text(line, _ODDS_X, _RANGE_Y + 1 + row * 10)

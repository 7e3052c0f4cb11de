"""A shot before it is taken: what can fire, and its odds."""

# build: joins games.jets.shooting.aiming

from __future__ import annotations

from engine.actions import FIRE
from engine.jets.odds import damage_ways
from games.jets.pictures import called, draw_hp
from ui.canvas import BODY, FOOT, LINE, WIDTH
from ui.odds import percent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action
    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow

PANEL = 53  # where the odds start, beside the radar or the range
GUNS = 0  # as a weapon; the basic rules do without the table of them


class Guns:
    """What the active fighter can shoot with. The advanced rules have a subclass."""

    def __init__(self, table: Table[State]) -> None:
        self.table, self.state = table, table.state

    def range_to(self, target: int) -> int:
        """Return the tracked range to a target, or 0 if there is no shot."""
        return self.state.shot_range(self.state.active, target)

    def bearing(self, target: int, band: int) -> list[int]:
        """List the weapons that can fire at this range, the guns first."""
        return [GUNS]

    def cloud_on(self, target: int) -> int:
        """Return 1 if a tracked target touches a cloud, or else 0."""
        return 0

    def introduce(self) -> Flow:
        """Explain the fighter's weapon, if its player has not been offered one like it."""
        yield from ()

    def draw_odds(self, target: int, band: int, weapon: int, cloud: int) -> None:
        canvas, state = self.table.canvas, self.state
        attack, defence = state.pools(state.active, target, band)
        hit, kill = chances(damage_ways(attack, defence), state.hp[target])
        canvas.banner(hit, BODY + LINE + 2, PANEL + 21)
        canvas.text("to hit", PANEL + 46, BODY + 2 * LINE)
        canvas.text("Kill " + kill, PANEL, FOOT - 2 * LINE)
        canvas.text(f"Dice {attack} v {defence}", PANEL, FOOT - LINE)

    def shot(self, target: int, band: int, weapon: int, cloud: int) -> Action:
        return (FIRE, target) if self.state.makes_calls else (FIRE, target, band)


def guns_of(table: Table[State]) -> Guns:
    if not table.state.advanced:
        return Guns(table)
    from games.jets.shooting.weapons import Weapons

    return Weapons(table)


def chances(ways: list[int], hp: int) -> tuple[str, str]:
    """Return the chances to hit and to kill."""
    total = sum(ways)
    return percent(total - ways[0], total), percent(sum(ways[hp:]), total)


def name_target(table: Table[State], target: int) -> None:
    """Start the panel afresh, under a target's name and hit points."""
    canvas = table.canvas
    canvas.fill(PANEL, BODY - 1, WIDTH - PANEL, FOOT - BODY + 1, 0)
    x = canvas.text(f"At {called(table.state, target, 31)} ", PANEL, BODY)
    draw_hp(canvas, table.state, target, x, BODY, WIDTH - x)

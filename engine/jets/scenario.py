"""What Advanced Jets adds to a setup, and whether it makes sense. Only a match's start needs it.

    terrain   (CLOUD or PEAK, x, y, side)
    starts    (piece, x, y, heading)
    goals     (player, DESTROY or ESCAPE or HOLD, piece...)

Lengths are in the engine's units, and a piece is its index through all the squads.
"""

# build: joins engine.jets.settings

from __future__ import annotations

from engine import Refused
from engine.geometry import MM, inside, touches
from engine.jets.fighters import Fighter
from engine.jets.phases import DESTROY, ESCAPE, HOLD, PEAK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.geometry import Box
    from engine.setup import Setup

    Item = tuple[int, ...]  # of the terrain, the starts or the goals

TERRAIN, GOALS = ("cloud", "peak"), ("destroy", "escape", "hold")
MOST_TERRAIN, LEAST_SIDE, MOST_SIDE = 6, 40, 300
MOST_GOALS = 32  # so that a setup always fits a save


def make_target(name: str, hp: int, defence: int) -> Fighter:
    """Return a piece that never dials, moves or attacks."""
    target = Fighter(name, hp, 1, defence, (0,))
    target.attack, target.dial = 0, b""
    return target


def piece_names(setup: Setup) -> list[str]:
    squads = zip("ABCD", setup.squads)
    return [f"{letter}{rank + 1}" for letter, squad in squads for rank in range(len(squad))]


def check_square(side: int, count: int) -> None:
    """Check the square of the `count`th piece of terrain."""
    if not LEAST_SIDE * MM <= side <= MOST_SIDE * MM:
        raise Refused(f"a cloud or a peak has a side of {LEAST_SIDE} to {MOST_SIDE} mm")
    if count > MOST_TERRAIN:
        raise Refused(f"there can be at most {MOST_TERRAIN} clouds and peaks in all")


def check_scenario(setup: Setup) -> None:
    for _ in checking(setup):
        pass


def checking(setup: Setup) -> Iterator[Item | Fighter]:
    """Check the scenario. Yield each item first, so that a reader can tell which line to blame."""
    if setup["range"] == "unlimited":
        raise Refused("the advanced rules conflict with range unlimited")
    scene = _Scene(setup)
    for count, square in enumerate(setup.terrain, 1):
        yield square
        check_square(square[3], count)
        if not (0 <= square[1] <= scene.width and 0 <= square[2] <= scene.depth):
            raise Refused(f"the centre of a {TERRAIN[square[0]]} is off the table")
    for start in setup.starts:
        yield start
        scene.put(*start)
    for piece, fighter in enumerate(scene.fighters):
        yield fighter
        scene.check_rank(piece)
    for goal in setup.goals:
        yield goal
        scene.check_goal(setup.teams[goal[0]], goal[1], goal[2:])


class _Scene:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self.width, self.depth = setup["table width"] * MM, setup["table depth"] * MM
        self.fighters: list[Fighter] = []
        self._names = piece_names(setup)
        self._sides: list[int] = []
        for player, squad in enumerate(setup.squads):
            self.fighters += squad
            self._sides += [setup.teams[player]] * len(squad)
        self._bases: dict[int, Box] = {}  # of the pieces put so far
        self._holders: set[int] = set()

    def put(self, piece: int, x: int, y: int, heading: int) -> None:
        name, half = self._name(piece), self._setup["base"] * MM // 2
        base = x, y, heading, half, half
        if piece in self._bases:
            raise Refused(f"{name} has two fixed starts")
        if not inside(base, 0, 0, self.width, self.depth):
            raise Refused(f"{name} would start off the table")
        for other in sorted(self._bases):
            if touches(base, self._bases[other]):
                raise Refused(f"{name} would start touching {self._names[other]}")
        if any(touches(base, peak) for peak in self._setup.terrain_boxes(PEAK)):
            raise Refused(f"{name} would start touching a peak")
        self._bases[piece] = base

    def check_rank(self, piece: int) -> None:
        name, is_first = self._names[piece], self._names[piece][1] == "1"
        if self.fighters[piece].dial:
            if not (is_first or self.fighters[piece - 1].dial):
                raise Refused(f"fighter {name} must be numbered before its player's targets")
        elif is_first:
            raise Refused(f"{name} must be a fighter: targets are numbered after their player's")
        elif self._setup["mode"] == "tracked" and piece not in self._bases:
            raise Refused(f"in tracked mode a target needs a place: at {name} X Y HEADING")

    def check_goal(self, side: int, kind: int, pieces: Item) -> None:
        for piece in pieces:
            name, is_own = self._name(piece), self._sides[piece] == side
            if kind == DESTROY and is_own:
                raise Refused(f"it cannot be a side's goal to destroy its own {name}")
            if kind == ESCAPE and not (is_own and self.fighters[piece].dial):
                raise Refused(f"only a side's own fighter can escape for it, and {name} is not one")
        if kind == HOLD:
            self._holders.add(side)
            if not self._setup["rounds"]:
                raise Refused("a goal to hold needs a round limit: rounds N")
            if len(self._holders) > 1:
                raise Refused("only one side can have a goal to hold")

    def _name(self, piece: int) -> str:
        if not 0 <= piece < len(self._names):
            raise Refused("the scenario names a piece that is not in the match")
        return self._names[piece]

"""What is agreed before a match: the game, its settings, its pieces and who flies them."""

# build: move refusals
# build: joins engine.referee

from __future__ import annotations

from engine import Refused
from engine.loading import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from engine.card import Card
    from engine.game import Game
    from engine.geometry import Box
    from engine.jets.fighters import Fighter

SEATS = ("human", "rookie", "ace", "veteran")  # saves hold the index: add at the end
MOST_PLAYERS, BARRELS = 6, 4
# A mission's `source`. Each file of the players' own has a number from FIRST_FILE up.
NO_SOURCE, BUILT_IN, RANDOM, FIRST_FILE = 0, 1, 2, 8


# build: overlay engine.starting
def seat_kinds(game: str) -> tuple[str, ...]:
    """Return who can fly a seat of this game: a person, then its pilots from the weakest."""
    return load(f"engine.{game}.settings").SEAT_KINDS


class Setting:
    """One rule that players may change: a word from a tuple, or a number from a range.

    A record leaves out an `optional` one that has its default.
    """

    def __init__(
        self, name: str, default: str | int, values: tuple[str, ...] | range, optional: bool = False
    ) -> None:
        self.name = name
        self.default = default
        self.values = values
        self.optional = optional

    # build: overlay engine.starting
    def check(self, value: str | int) -> None:
        values = self.values
        if isinstance(values, tuple):
            if value not in values:
                raise Refused(f"{self.name} must be {' or '.join(values)}, not {value}")
        elif value not in values:
            kind = "an even" if values.step == 2 else "a whole"
            raise Refused(f"{self.name} must be {kind} number from {values[0]} to {values[-1]}")


MODE = Setting("mode", "tracked", ("table", "tracked"))


class Setup:
    """Settings are read and written by name: `setup["base"]`."""

    # A scenario of Advanced Jets, as engine/jets/scenario.py describes it.
    terrain: Sequence[tuple[int, ...]] = ()
    starts: Sequence[tuple[int, ...]] = ()
    goals: Sequence[tuple[int, ...]] = ()
    # A mission's title, the name of the file that has its words, and the rounds with a tip.
    title = mission = ""
    source = 0  # where the mission came from, as saves/logbook.py numbers it
    tip_rounds: Sequence[int] = ()

    # build: overlay engine.starting
    def __init__(self, game: str) -> None:
        self.game = game
        self._values = {setting.name: setting.default for setting in self.settings}
        self.squads: list[list[Fighter]] = []  # Jets: one list for each player
        self.card: Card | None = None  # the duel and solo, when tracked
        self.teams = list(range(MOST_PLAYERS))  # by player, the first player of their side
        self.barrels = [BARRELS] * MOST_PLAYERS  # Biplanes: by player
        self.seats = ["human"] * MOST_PLAYERS  # by player; no rule depends on it
        self.real_dice = False  # whether the players roll their own
        self.names = list(range(MOST_PLAYERS))  # by player, an index into the device's names

    @property
    def settings(self) -> tuple[Setting, ...]:
        """Load the game's settings. They are not kept, so that a match can unload their module."""
        return load(f"engine.{self.game}.settings").SETTINGS

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    # build: overlay engine.starting
    def __setitem__(self, name: str, value: str | int) -> None:
        for setting in self.settings:
            if setting.name == name:
                setting.check(value)
                self._values[name] = value
                return
        raise Refused(f"{self.game} has no setting {name}")

    # build: overlay engine.starting
    def team_up(self, players: Sequence[int]) -> None:
        """Merge these players' sides into one."""
        joined = [self.teams[player] for player in players]
        self.teams = [min(joined) if side in joined else side for side in self.teams]

    # build: overlay engine.starting
    def drop_mission(self) -> None:
        """Keep the settings and the fighters, but no scenario, target or title."""
        self.terrain = self.starts = self.goals = self.tip_rounds = ()
        self.title = self.mission = ""
        self.source = NO_SOURCE
        self.squads = [[fighter for fighter in squad if fighter.dial] for squad in self.squads]

    # build: overlay engine.starting
    def terrain_boxes(self, kind: int) -> list[Box]:
        """Return the squares of one kind of terrain."""
        return [(x, y, 0, side // 2, side // 2) for own, x, y, side in self.terrain if own == kind]

    def rules_module(self) -> str:
        """Return the name of the module that has the game's `State`."""
        return f"engine.{self.game}.{'advanced' if self.is_advanced() else 'rules'}"

    def is_advanced(self) -> bool:
        return self._values.get("rules") == "advanced"

    # build: overlay engine.starting
    def check(self) -> None:
        """Refuse settings that conflict with each other."""
        load(f"engine.{self.game}.settings").check(self)
        if not self.teams[1] and not max(self.teams[: self["players"]]):
            raise Refused("there must be at least two sides")

    # build: overlay engine.starting
    def start(self, is_checked: bool = False) -> Game:
        """Check the settings, unless `is_checked`. Return the state before the first action."""
        if not is_checked:
            self.check()
        return load(self.rules_module()).State(self)


def load_basic_rules(game: str) -> None:
    load(f"engine.{game}.rules")


# build: overlay engine.starting
def first_setup(game: str) -> Setup:
    """Return the setup that a handheld offers at first: for miniatures, unless the game differs."""
    setup = Setup(game)
    setup["mode"] = "table"
    for name, value in load(f"engine.{game}.settings").FIRST_CHOICES.items():
        setup[name] = value
    return setup

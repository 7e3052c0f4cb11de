"""What is agreed before a match: the game, its settings, its pieces and who flies them."""

from __future__ import annotations

from engine import Refused, load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.card import Card
    from engine.game import Game
    from engine.jets.fighters import Fighter

SEATS = ("human", "rookie", "ace")


class Setting:
    """One rule that players may change: a word from a tuple, or a number from a range."""

    def __init__(self, name: str, default: str | int, values: tuple[str, ...] | range) -> None:
        self.name = name
        self.default = default
        self.values = values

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

    def __init__(self, game: str) -> None:
        self.game = game
        self.settings: tuple[Setting, ...] = load(f"engine.{game}.settings").SETTINGS
        self._values = {setting.name: setting.default for setting in self.settings}
        self.squads: list[list[Fighter]] = []  # Jets: one list for each player
        self.card: Card | None = None  # the duel and solo, when tracked
        self.seats = ["human"] * 6  # by player; the rules cannot tell
        self.real_dice = False  # nor this
        self.names = list(range(6))  # nor these: by player, which of the device's names

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def __setitem__(self, name: str, value: str | int) -> None:
        for setting in self.settings:
            if setting.name == name:
                setting.check(value)
                self._values[name] = value
                return
        raise Refused(f"{self.game} has no setting {name}")

    def check(self) -> None:
        """Refuse settings that conflict with each other."""
        load(f"engine.{self.game}.settings").check(self)

    def start(self) -> Game:
        """The state before the first action."""
        self.check()
        return load(f"engine.{self.game}.rules").State(self)

"""The dice in the tray: their kind, their faces, which are held, and what they last showed."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.dice import Chance

_KINDS = (4, 6, 8, 10, 12, 20)
_MOST, _REMEMBERED = 12, 10


class Handful:
    def __init__(self) -> None:
        self.sides = 6
        self.faces = [0] * 3  # 0 until it is rolled
        self.held = [False] * 3
        self.last: list[str] = []  # the newest first

    def free(self) -> list[int]:
        return [die for die, is_held in enumerate(self.held) if not is_held]

    def hold(self, die: int) -> None:
        """Hold a die, or let it go if it is held."""
        self.held[die] = bool(self.faces[die]) and not self.held[die]

    def change_sides(self, step: int) -> None:
        self.sides = _KINDS[(_KINDS.index(self.sides) + step) % len(_KINDS)]
        self.faces, self.held = [0] * len(self.faces), [False] * len(self.faces)

    def change_count(self, step: int) -> None:
        """Add or take away dice. Those that are held keep their faces."""
        count = (len(self.faces) - 1 + step) % _MOST + 1
        self.held = (self.held + [False] * count)[:count]
        self.faces = [self.faces[die] if self.held[die] else 0 for die in range(count)]

    def roll(self, chance: Chance) -> None:
        faces, sides = self.faces, self.sides
        for die in self.free():
            # Only `roll` feeds the tally of "Are the dice fair?", which is of six faces.
            faces[die] = chance.roll(1)[0] if sides == 6 else chance.below(sides) + 1
        shown = [f"({face})" if held else str(face) for face, held in zip(faces, self.held)]
        line = f"d{sides}: " + " ".join(shown) + f" = {sum(faces)}"
        self.last = [line] + self.last[: _REMEMBERED - 1]

"""What Jets and Biplanes share: square bases on a table, with hit points."""

# build: move refusals

from __future__ import annotations

from engine import Refused, events
from engine.game import NOBODY, Game
from engine.geometry import MM, TOUCH, inside, to_mm, touches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.game import Event, Summary
    from engine.geometry import Box, Pose
    from engine.setup import Setup

UNPLACED = -1  # as a heading


class Planes(Game):
    """Pieces are indexes into `names`, `owners`, `sides` and the lists of FIELDS."""

    FIELDS = Game.FIELDS + ("hp", "flying", "x", "y", "heading", "target", "overruled")

    # build: overlay engine.planes_rare
    def __init__(
        self, setup: Setup, names: Sequence[str], owners: Sequence[int], full_hp: Sequence[int]
    ) -> None:
        super().__init__(setup, "ABCDEF"[: setup["players"]])
        self.names, self.owners, self.full_hp = names, owners, full_hp
        self.sides = [setup.teams[owner] for owner in owners]  # pieces of two sides are foes
        self.half_base: int = setup["base"] * MM // 2
        self.width: int = setup["table width"] * MM
        self.depth: int = setup["table depth"] * MM
        self.hp = list(full_hp)
        self.flying = [1] * len(names)
        self.x = [0] * len(names)
        self.y = [0] * len(names)
        self.heading = [UNPLACED] * len(names)
        self.target = NOBODY
        self.overruled = 0

    @property
    def makes_calls(self) -> bool:
        """Return whether the device, not the players, calls this turn's collisions and shots."""
        return bool(self.tracked and not self.overruled)

    def name_of(self, slot: str, *numbers: int) -> str:
        return self.names[numbers[0]] if slot == "piece" else self.players[numbers[0]]

    def standing(self) -> list[int]:
        return sorted({self.owners[piece] for piece in self.movers()})

    def pieces(self) -> list[int]:
        """List the pieces that are still flying."""
        return [piece for piece, flying in enumerate(self.flying) if flying]

    def movers(self) -> list[int]:
        """List the flying pieces other than a scenario's targets. A player with none is out."""
        return self.pieces()

    def enemies(self, piece: int) -> list[int]:
        own, flying = self.sides[piece], self.flying
        return [other for other, side in enumerate(self.sides) if side != own and flying[other]]

    def nearest_enemy(self, piece: int) -> int:
        """Return the enemy whose centre is nearest, or the piece itself if there is none."""
        x, y, xs, ys = self.x[piece], self.y[piece], self.x, self.y
        return min(
            self.enemies(piece) or [piece],
            key=lambda other: ((xs[other] - x) // MM) ** 2 + ((ys[other] - y) // MM) ** 2,
        )

    def pose(self, piece: int) -> Pose:
        return self.x[piece], self.y[piece], self.heading[piece]

    def base_at(self, pose: Pose) -> Box:
        return pose[0], pose[1], pose[2], self.half_base, self.half_base

    def base(self, piece: int) -> Box:
        return self.x[piece], self.y[piece], self.heading[piece], self.half_base, self.half_base

    def on_table(self, pose: Pose) -> bool:
        return inside(self.base_at(pose), 0, 0, self.width, self.depth)

    def touched(self, box: Box, ignoring: int) -> list[int]:
        """List the pieces on the table that this box touches."""
        x, y, xs, ys, met = box[0], box[1], self.x, self.y, []
        reach = box[3] + box[4] + 2 * self.half_base + TOUCH  # most are ruled out by this alone
        for piece in range(len(xs)):  # `enumerate` makes garbage
            if -reach <= xs[piece] - x <= reach and -reach <= ys[piece] - y <= reach:
                is_there = self.flying[piece] and self.heading[piece] != UNPLACED
                if piece != ignoring and is_there and touches(box, self.base(piece)):
                    met.append(piece)
        return met

    # build: overlay engine.planes_rare
    def misplaced(self, piece: int, pose: Pose) -> Event | None:
        """Return the event that says why the piece may not be deployed here, or None."""
        if not self.on_table(pose):
            return events.OFF_TABLE, piece
        met = self.touched(self.base_at(pose), piece)
        return (events.TOUCHING, piece, met[0]) if met else None

    # build: overlay engine.planes_rare
    def check_place(self, piece: int, pose: Pose) -> None:
        """Refuse a place where the piece may not be deployed."""
        if fault := self.misplaced(piece, pose):
            self._refuse(fault)

    # build: overlay engine.planes_rare
    def summary(self) -> Summary:
        summary = super().summary()
        summary["pieces"] = pieces = {}
        for piece, name in enumerate(self.names):
            entry = pieces[name] = {"hp": self.hp[piece], "flying": bool(self.flying[piece])}
            if self.tracked and self.heading[piece] != UNPLACED:
                entry["x"], entry["y"], entry["heading"] = self.pose(piece)
        return summary

    def _check_on_table(self, piece: int, pose: Pose) -> None:
        if not self.on_table(pose):
            self._refuse((events.OFF_TABLE, piece))

    # build: overlay engine.planes_rare
    def _refuse(self, fault: Event) -> None:
        from engine.wording import words

        raise Refused(words(self, fault))

    def _check_flying(self, piece: int) -> None:
        if not 0 <= piece < len(self.names):
            raise Refused("there is no such piece")
        if not self.flying[piece]:
            raise Refused(f"{self.names[piece]} is out of the match")

    def _check_enemy(self, piece: int, target: int) -> None:
        self._check_flying(target)
        if self.sides[target] == self.sides[piece]:
            raise Refused(f"{self.names[target]} is not an enemy of {self.names[piece]}")

    # build: overlay engine.planes_rare
    def _check_met(self, piece: int, others: Sequence[int]) -> None:
        for other in others:
            self._check_flying(other)
        if not others or piece in others or len(set(others)) < len(others):
            raise Refused(f"name each other piece that {self.names[piece]} met, once")

    def _put(self, piece: int, pose: Pose) -> None:
        self.x[piece], self.y[piece], self.heading[piece] = pose[0], pose[1], pose[2] % 360

    # build: overlay engine.planes_rare
    def _stand(self, piece: int, pose: Pose) -> None:
        self._put(piece, pose)
        self._say(events.PLACED, piece, to_mm(pose[0]), to_mm(pose[1]), pose[2] % 360)

    def _crash_into(self, piece: int, others: Sequence[int]) -> None:
        was_up = self.hp[piece]
        for other in others:
            self._say(events.COLLIDED, piece, other)
            self._damage(piece, 1)
            self._hurt(other, 1, piece)
        if was_up and not self.hp[piece]:
            self._credit_kill(piece, others)

    def _hurt(self, piece: int, damage: int, by: int) -> None:
        was_up = self.hp[piece]
        self._damage(piece, damage)
        if was_up and not self.hp[piece]:
            self._credit_kill(piece, (by,))

    def _credit_kill(self, lost: int, causes: Sequence[int]) -> None:
        """Give one kill to each player of another side who owns any of these pieces."""
        for player in {self.owners[by] for by in causes if self.sides[by] != self.sides[lost]}:
            self._say(events.KILLED, player)

    def _damage(self, piece: int, damage: int) -> None:
        raise NotImplementedError

    def _end_if_one_side_is_left(self) -> bool:
        left = {self.sides[piece] for piece in self.movers()}
        if len(left) < 2:
            self.turn = 0
            self._finish(left.pop() if left else NOBODY)
        return self.over

    # build: overlay engine.planes_rare
    def _end_on_points(self) -> None:
        """End the match at the round limit, in favour of the side with the most HP."""
        totals = [0] * len(self.players)
        for piece in self.movers():
            totals[self.sides[piece]] += self.hp[piece]
        most = max(totals)
        self._finish(totals.index(most) if totals.count(most) == 1 else NOBODY)

    # build: overlay engine.planes_rare
    def _overrule(self) -> None:
        if not self.makes_calls:
            raise Refused("the players already make this turn's calls")
        self.overruled = 1
        self._say(events.OVERRULED)

    # build: overlay engine.planes_rare
    def _adjust(self, piece: int, value: int) -> None:
        self._check_flying(piece)
        if not 0 <= value <= self.full_hp[piece]:
            raise Refused(f"{self.names[piece]} can have 0 to {self.full_hp[piece]} HP")
        self.hp[piece] = value
        self._say(events.HP_SET, piece, value)

    # build: overlay engine.planes_rare
    def _nudge(self, piece: int, *place: int) -> None:
        self._check_flying(piece)
        if self.heading[piece] == UNPLACED:
            raise Refused(f"{self.names[piece]} has not been placed yet")
        x, y, heading = place
        self._check_on_table(piece, (x, y, heading))
        self._stand(piece, (x, y, heading))

    # build: overlay engine.planes_rare
    def _concede(self, player: int) -> None:
        self._check_player(player)
        leaving = [piece for piece in self.pieces() if self.owners[piece] == player]
        if not leaving:
            raise Refused(f"{self.players[player]} is already out of the match")
        for piece in leaving:
            self.flying[piece] = 0
        self._say(events.CONCEDED, player)

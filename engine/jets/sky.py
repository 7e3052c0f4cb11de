"""The fighters of a Jets match, and what can be measured between them."""

# build: move refusals
# build: joins engine.jets.rules

from __future__ import annotations

from engine import events
from engine.game import NOBODY
from engine.geometry import inside
from engine.jets import flight
from engine.jets.fighters import maneuver_name
from engine.jets.phases import DEPLOYING, UNKNOWN
from engine.planes import Planes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Event
    from engine.geometry import Pose
    from engine.setup import Setup


class Sky(Planes):
    FIELDS = Planes.FIELDS + ("waiting", "dials", "shaken", "rollers", "active", "band", "hits")
    advanced = False
    concealed = 0  # in a view, a bit for each piece whose dial is set but hidden

    # build: overlay engine.jets.rare
    def __init__(self, setup: Setup) -> None:
        self.fighters = [fighter for squad in setup.squads for fighter in squad]
        if not self.advanced:
            basic = {fighter: fighter.basic() for fighter in self.fighters}  # one copy of each
            self.fighters = [basic[fighter] for fighter in self.fighters]
        names, owners = [], []
        for player, squad in enumerate(setup.squads):
            for rank in range(len(squad)):
                names.append("ABCD"[player] + "1234"[rank])
                owners.append(player)
        super().__init__(setup, names, owners, [fighter.hp for fighter in self.fighters])
        self.arc: int = setup["arc"]
        self.unlimited = setup["range"] == "unlimited"
        self.curved = setup["turns"] == "curved"
        self.phase = DEPLOYING
        self.waiting = self.pieces()  # those yet to be placed, dialled or moved in this phase
        self.dials = [UNKNOWN] * len(names)
        self.shaken: list[int] = []  # those that collided this round, and so may not attack
        self.rollers: list[int] = []  # the players rolling for initiative
        self.active = NOBODY
        self.band = 0
        self.hits = 0

    def name_of(self, slot: str, *numbers: int) -> str:
        return maneuver_name(numbers[0]) if slot == "maneuver" else super().name_of(slot, *numbers)

    def ready(self) -> list[int]:
        """Return the waiting fighters of the player whose turn it is."""
        return [piece for piece in self.waiting if self.owners[piece] == self.turn]

    def names_maneuver(self, piece: int) -> bool:
        """Return whether its MOVE must name a maneuver, which the device needs but lacks."""
        if self.dials[piece] != UNKNOWN or self.concealed >> piece & 1:
            return False
        return bool(self.tracked) or self.setup["dials"] == "device"

    def destination(self, piece: int, maneuver: int) -> Pose:
        return flight.fly(self.pose(piece), maneuver, self.half_base, self.curved)

    def shot_range(self, piece: int, target: int) -> int:
        return flight.shot_range(self.base(piece), self.base(target), self.arc, self.unlimited)

    def measure_shot(self, piece: int, target: int) -> Event:
        return flight.measure_shot(self.base(piece), self.base(target), self.arc, self.unlimited)

    def explain_shot(self, piece: int, target: int) -> str:
        return flight.explain_shot(self.base(piece), self.base(target), self.arc, self.unlimited)

    def first_target(self, piece: int) -> int:
        """Return an enemy in arc and range, or NOBODY."""
        base, xs, ys = self.base(piece), self.x, self.y
        x, y = base[0], base[1]
        reach = 1 << 29 if self.unlimited else flight.reach(self.half_base)
        for other in range(len(xs)):
            if -reach <= xs[other] - x <= reach and -reach <= ys[other] - y <= reach:
                is_enemy = self.sides[other] != self.sides[piece] and self.flying[other]
                if is_enemy and flight.can_hit(base, self.base(other), self.arc, self.unlimited):
                    return other
        return NOBODY

    # build: overlay engine.jets.rare
    def misplaced(self, piece: int, pose: Pose) -> Event | None:
        from engine.jets.deployment import zone  # only the start of a match needs it

        if pose[2] % 45:
            return (events.ASKEW,)
        if not inside(self.base_at(pose), *zone(self, self.owners[piece])):
            return events.OUT_OF_ZONE, piece
        return super().misplaced(piece, pose)

    def _damage(self, piece: int, damage: int) -> None:
        cause = events.BY_COLLISION if self.target == NOBODY else events.BY_SHOT
        if lost := min(damage, self.hp[piece]):
            self.hp[piece] -= lost
            self._say(events.DAMAGED, piece, lost, self.hp[piece], cause)

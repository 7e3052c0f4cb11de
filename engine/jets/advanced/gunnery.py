"""An attack in Advanced Jets: which weapons bear, and the dice that each would roll."""

# build: move refusals
# build: joins engine.jets.advanced

from __future__ import annotations

from engine import Refused, events
from engine.actions import FIRE, PASS
from engine.game import NOBODY
from engine.geometry import touches
from engine.jets import arms, flight
from engine.jets.arms import ABILITIES, ANY_NUMBER, CLOUDED, FAST, GUNS, REVERSED, WEAPONS, WOUNDED
from engine.jets.fighters import REVERSALS, speed_of
from engine.jets.odds import damage_ways
from engine.jets.phases import ATTACKING
from engine.jets.rules import State as BasicState
from engine.measurements import in_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action, Event
    from engine.geometry import Box, Pose

_ALL_ROUND = 360  # as an arc


class Gunnery(BasicState):
    FIELDS = BasicState.FIELDS + ("ammo", "flown", "weapon", "clouded", "declared")
    clouds: list[Box]
    ammo: list[int]  # by piece, its weapon's shots left
    flown: list[int]  # by piece, its maneuver of this round, once it has flown it
    # The declared shot. Its dice are kept, so that no later correction changes them.
    weapon = clouded = 0
    declared: list[int]

    def in_cloud(self, pose: Pose) -> bool:
        return self._touches_any(self.clouds, pose)

    def weapons(self, piece: int) -> list[int]:
        """List what a piece can fire: its guns, and its weapon while that has a shot left."""
        return [GUNS, self.fighters[piece].weapon] if self.ammo[piece] else [GUNS]

    def weapon_range(self, piece: int, target: int, weapon: int) -> int:
        """Return the range of this shot, or 0 if there is none."""
        band = flight.shot_range(self.base(piece), self.base(target), self._arc_of(weapon), False)
        return band if arms.reaches(weapon, self.fighters[target], band) else 0

    def shot_range(self, piece: int, target: int) -> int:
        return self.weapon_range(piece, target, GUNS)

    def first_target(self, piece: int) -> int:
        xs, ys, reach = self.x, self.y, flight.reach(self.half_base)
        for foe in self.enemies(piece):
            if abs(xs[foe] - xs[piece]) <= reach and abs(ys[foe] - ys[piece]) <= reach:
                for weapon in self.weapons(piece):
                    if self.weapon_range(piece, foe, weapon):
                        return foe
        return NOBODY

    def measure_shot(self, piece: int, target: int) -> Event:
        """Measure a shot for the guns, unless a weapon that fires all round can hit."""
        weapon = self.weapons(piece)[-1]
        bears = WEAPONS[weapon].all_round and self.weapon_range(piece, target, weapon)
        return self._measure(piece, target, weapon if bears else GUNS)

    def explain_shot(self, piece: int, target: int) -> str:
        return in_words(self.measure_shot(piece, target))

    def situation(self, piece: int, target: int, cloud: int) -> int:
        """Return the shot's situation as the bits of engine/jets/arms.py."""
        return (
            WOUNDED * (2 * self.hp[piece] <= self.full_hp[piece])
            | REVERSED * (self.flown[piece] in REVERSALS)
            | FAST * (speed_of(self.flown[target]) == 3)
            | CLOUDED * cloud
        )

    def pools(
        self, piece: int, target: int, band: int, weapon: int = GUNS, cloud: int = 0
    ) -> tuple[int, int]:
        situation = self.situation(piece, target, cloud)
        return arms.pools(self.fighters[piece], self.fighters[target], band, weapon, situation)

    def extra_dice(
        self, piece: int, target: int, band: int, weapon: int = GUNS, cloud: int = 0
    ) -> list[tuple[int, int, int]]:
        situation = self.situation(piece, target, cloud)
        return arms.extra_dice(self.fighters[piece], self.fighters[target], band, weapon, situation)

    def odds(
        self, piece: int, target: int, band: int, weapon: int = GUNS, cloud: int = 0
    ) -> list[int]:
        """Return the ways for a shot to take 0, 1, 2... HP."""
        attack, defence = self.pools(piece, target, band, weapon, cloud)
        return damage_ways(attack, defence, WEAPONS[weapon].damage)

    def declared_pools(self) -> tuple[int, int]:
        return self.declared[0], self.declared[1]

    def shot(self, target: int, weapon: int = GUNS, band: int = 0, cloud: int = 0) -> Action:
        """Return the action of a shot. `band` and `cloud` are for one that the players call."""
        if weapon or cloud:
            return FIRE, target, band, weapon, int(cloud)
        return (FIRE, target, band) if band else (FIRE, target)

    def terms(self, action: Action) -> tuple[int, int, int, int]:
        """Return a shot's target, range, weapon and cloud, as stated or as measured."""
        target, band, weapon, cloud = (action + (0, GUNS, 0))[1:5]
        if self.makes_calls:
            band = self.weapon_range(self.active, target, weapon)
            cloud = int(self.in_cloud(self.pose(target)))
        return target, band, weapon, cloud

    def _touches_any(self, squares: list[Box], pose: Pose) -> bool:
        base = self.base_at(pose)
        for square in squares:  # noqa: SIM110 - a generator is slow on a board
            if touches(square, base):
                return True
        return False

    def _arc_of(self, weapon: int) -> int:
        return _ALL_ROUND if WEAPONS[weapon].all_round else self.arc

    def _measure(self, piece: int, target: int, weapon: int) -> Event:
        call = flight.measure_shot(self.base(piece), self.base(target), self._arc_of(weapon), False)
        unseen_at = ABILITIES[self.fighters[target].ability].unseen_at
        return (events.UNSEEN, unseen_at) if call[:2] == (events.IN_RANGE, unseen_at) else call

    # build: overlay engine.jets.advanced_rare
    def _shots(self) -> list[Action]:
        shots: list[Action] = []
        for foe in self.enemies(self.active):
            for weapon in self.weapons(self.active):
                if self.makes_calls:
                    if self.weapon_range(self.active, foe, weapon):
                        shots.append(self.shot(foe, weapon))
                    continue
                for band in (1, 2, 3):
                    if arms.reaches(weapon, self.fighters[foe], band):
                        for cloud in (0, 1) if self.clouds else (0,):
                            shots.append(self.shot(foe, weapon, band, cloud))
        return shots + [(PASS,)]

    # build: overlay engine.jets.advanced_firing
    def _fire(self, target: int, band: int = NOBODY, weapon: int = GUNS, cloud: int = 0) -> None:
        piece = self.active
        self._check_enemy(piece, target)
        if weapon not in self.weapons(piece):
            if weapon == self.fighters[piece].weapon:
                raise Refused(f"{self.names[piece]} has no shots left but with its guns")
            raise Refused(f"{self.names[piece]} does not carry that weapon")
        if self.makes_calls:
            if cloud or band != (0 if weapon else NOBODY):
                raise Refused("the range and cloud of a tracked shot are measured, not stated")
            call = self._measure(piece, target, weapon)
            if call[0] != events.IN_RANGE:
                raise Refused(f"{self.names[target]} is {in_words(call).lower()}")
            band, cloud = call[1], int(self.in_cloud(self.pose(target)))
        self._check_shot(target, band, weapon, cloud)
        self.target, self.band, self.weapon, self.clouded = target, band, weapon, cloud
        self.declared, self.phase = list(self.pools(piece, target, band, weapon, cloud)), ATTACKING
        self._say(events.FIRED, piece, target, band)
        if weapon:
            self.ammo[piece] -= self.ammo[piece] != ANY_NUMBER
            self._say(events.USED_WEAPON, piece, weapon, self.ammo[piece])
        if self._measuring:
            if self.makes_calls:
                self._say(*call)
            for pool, change, why in self.extra_dice(piece, target, band, weapon, cloud):
                self._say((events.ATTACK_DIE, events.DEFENCE_DIE)[pool], change, why)

    # build: overlay engine.jets.advanced_firing
    def _check_shot(self, target: int, band: int, weapon: int, cloud: int) -> None:
        row = WEAPONS[weapon]
        if not 1 <= band <= 3:
            raise Refused("the players call this shot: give its range, 1 to 3")
        if not row.nearest <= band <= row.furthest:
            raise Refused(f"the {row.name} cannot fire at range {band}")
        if not arms.reaches(weapon, self.fighters[target], band):
            raise Refused(f"{self.names[target]} cannot be attacked at range {band}")
        if cloud not in (0, bool(self.clouds)):
            raise Refused("there is no cloud on this table")

    def _strike(self, hits: int, dice: tuple[int, int], per_hit: int = 1) -> None:
        super()._strike(hits, dice, WEAPONS[self.weapon].damage)

    def _end_activation(self) -> None:
        super()._end_activation()
        self.weapon, self.clouded, self.declared = GUNS, 0, []

"""An attack in Jets: declaring it, the two rolls, and the damage."""

# build: move refusals
# build: joins engine.jets.rules

from __future__ import annotations

from engine import Refused, events
from engine.actions import FIRE, PASS
from engine.game import EXACT, NOBODY
from engine.jets.odds import damage_ways, pools, successes
from engine.jets.phases import ACTIVATING, ATTACKING, DEFENDING
from engine.jets.sky import Sky

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action


class Combat(Sky):
    def pools(self, piece: int, target: int, band: int) -> tuple[int, int]:
        return pools(self.fighters[piece].attack, self.fighters[target].defence, band)

    def declared_pools(self) -> tuple[int, int]:
        """Return the attack and defence dice of the shot that is being rolled."""
        return self.pools(self.active, self.target, self.band)

    # build: overlay engine.jets.rare
    def expected(self, *terms: int) -> int:
        ways = damage_ways(*terms)
        return sum([damage * count for damage, count in enumerate(ways)]) * EXACT // sum(ways)

    def _attack_dice_due(self) -> int:
        return self.declared_pools()[self.phase == DEFENDING]

    def _shots(self) -> list[Action]:
        active = self.active
        shots: list[Action] = []
        for foe in self.enemies(active):
            if not self.makes_calls:
                shots += [(FIRE, foe, band) for band in (1, 2, 3)]
            elif self.shot_range(active, foe):
                shots.append((FIRE, foe))
        return shots + [(PASS,)]

    def _fire(self, target: int, band: int = NOBODY) -> None:
        self._check_enemy(self.active, target)
        if not self.makes_calls:
            if not 1 <= band <= 3:
                raise Refused("the players call this shot: give its range, 1 to 3")
        elif band != NOBODY:
            raise Refused("the range of a tracked shot is measured, not stated")
        else:
            band = self.shot_range(self.active, target)
            if not band:
                reason = self.explain_shot(self.active, target).lower()
                raise Refused(f"{self.names[target]} is {reason}")
        self.target, self.band, self.phase = target, band, ATTACKING
        self._say(events.FIRED, self.active, target, band)
        if self._measuring and self.makes_calls:
            self._say(*self.measure_shot(self.active, target))

    def _pass(self) -> None:
        self._say(events.HELD_FIRE, self.active)
        self._end_activation()

    def _roller(self) -> int:
        return self.active if self.phase == ATTACKING else self.target

    def _roll_attack_dice(self, faces: tuple[int, ...]) -> None:
        self._say(events.VOLLEY, self._roller(), *faces)
        self._say(events.FACES, self.owners[self._roller()], *faces)
        self._score(successes(faces))

    # build: overlay engine.jets.rare
    def _key_hits(self, count: int) -> None:
        if not 0 <= count <= self._attack_dice_due():
            raise Refused(f"these dice can show 0 to {self._attack_dice_due()} hits")
        self._say(events.KEYED_HITS, self._roller(), count)
        self._score(count)

    def _score(self, count: int) -> None:
        dice = self.declared_pools()
        if self.phase == ATTACKING:
            self._say(events.HITS_MADE, count)
            self.hits, self.phase = count, DEFENDING
            if count and dice[1]:
                return
        else:
            self._say(events.BLOCKS_MADE, self.hits, count)
            count = max(0, self.hits - count)
        self._strike(count, dice)

    def _strike(self, hits: int, dice: tuple[int, int], per_hit: int = 1) -> None:
        """Resolve an attack that has left this many hits unblocked."""
        had = self.hp[self.target]
        if hits:
            self._hurt(self.target, hits * per_hit, self.active)
        else:
            self._say(events.UNHARMED, self.target)
        lost = had - self.hp[self.target]
        self._say(events.ATTACKED, self.turn, lost, dice[0], dice[1], per_hit, had)
        self._end_activation()

    def _end_activation(self) -> None:
        self.phase, self.active, self.target = ACTIVATING, NOBODY, NOBODY
        self.overruled = self.band = self.hits = 0
        self.turn += 1

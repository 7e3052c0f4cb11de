"""The rules of Jets."""

from __future__ import annotations

from engine import Refused
from engine.actions import CLEAR, COLLIDE, FIRE, MOVE, OVERRULE, PASS, PLACE, ROLL
from engine.game import NOBODY, ROLLED
from engine.geometry import MM, inside
from engine.jets import deployment, flight
from engine.jets.fighters import MANEUVERS
from engine.jets.odds import pools, successes
from engine.planes import FLEW_CLEAR, HELD_FIRE, NEW_ROUND, Planes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Self

    from engine.game import Action
    from engine.geometry import Pose
    from engine.setup import Setup

# PLACE piece x y heading; MOVE piece; COLLIDE piece...; FIRE target, and its range if players call.
DIAL = 12  # piece, maneuver
OFF = 13
HITS = 14  # count, in place of an attack or defence roll

DEPLOYING, DIALLING, INITIATIVE, ACTIVATING, CALLING, AIMING, ATTACKING, DEFENDING = range(1, 9)
UNKNOWN = len(MANEUVERS)  # a dial that is not set, or not for these eyes
_LOST = 250 * MM  # an overruled fighter is followed only this far past the edge

DIALLED = "{} sets a dial"
STARTS = "{} goes first"
FLEW = "{} flies {}"
MOVED = "{} moves"
FLEW_OFF = "{} leaves the table"
FIRED = "{} fires at {}, range {}"
KEYED_HITS = "{} rolls {} of 4+"
UNHARMED = "{} is unharmed"
DAMAGED = "{} loses {} HP, {} left"
DESTROYED = "{} is destroyed"


class State(Planes):
    FIELDS = Planes.FIELDS + ("waiting", "dials", "shaken", "rollers", "active", "band", "hits")
    MOVES = (MOVE,)
    REVEALS = (ROLL, HITS, MOVE)
    PHASES = (
        ("", ()),
        ("{} to place a fighter", (PLACE,)),
        ("every fighter's dial", (DIAL,)),
        ("the initiative roll", (ROLL,)),
        ("{} to move a fighter", (MOVE, OVERRULE)),
        ("{} to say how the move ended", (CLEAR, COLLIDE, OFF)),
        ("{} to fire or pass", (FIRE, PASS)),
        ("the attack roll", (ROLL, HITS)),
        ("the defence roll", (ROLL, HITS)),
    )

    def __init__(self, setup: Setup) -> None:
        self.fighters = [fighter for squad in setup.squads for fighter in squad]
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
        if not self.tracked:
            self._settle()

    def dice_due(self) -> int:
        if self.phase == INITIATIVE:
            return len(self.rollers)
        if self.phase in (ATTACKING, DEFENDING):
            return self.pools(self.active, self.target, self.band)[self.phase == DEFENDING]
        return 0

    def pools(self, piece: int, target: int, band: int) -> tuple[int, int]:
        return pools(self.fighters[piece].attack, self.fighters[target].defence, band)

    def ready(self) -> list[int]:
        """The waiting fighters of the player whose turn it is."""
        return [piece for piece in self.waiting if self.owners[piece] == self.turn]

    def destination(self, piece: int, maneuver: int) -> Pose:
        return flight.fly(self.pose(piece), maneuver, self.half_base, self.curved)

    def shot_range(self, piece: int, target: int) -> int:
        return flight.shot_range(self.base(piece), self.base(target), self.arc, self.unlimited)

    def explain_shot(self, piece: int, target: int) -> str:
        return flight.explain_shot(self.base(piece), self.base(target), self.arc, self.unlimited)

    def check_place(self, piece: int, pose: Pose) -> None:
        if pose[2] % 45:
            raise Refused("a fighter is deployed at a multiple of 45 degrees")
        if not inside(self.base_at(pose), *deployment.zone(self, self.owners[piece])):
            raise Refused(f"{self.names[piece]} would be outside its zone")
        super().check_place(piece, pose)

    def choices(self) -> list[Action]:
        phase, active = self.phase, self.active
        if phase == DEPLOYING:
            return [action for piece in self.ready() for action in self._offer_place(piece)]
        if phase == DIALLING:
            return [(DIAL, own, turn) for own in self.ready() for turn in self.fighters[own].dial]
        if phase == ACTIVATING:
            return [(MOVE, piece) for piece in self.ready()]
        if phase == CALLING:
            crashes: list[Action] = [(COLLIDE, other) for other in self.pieces() if other != active]
            return [(CLEAR,)] + crashes + [(OFF,)]
        if phase != AIMING:
            return []
        shots: list[Action]
        if self.makes_calls:
            shots = [(FIRE, foe) for foe in self.enemies(active) if self.shot_range(active, foe)]
        else:
            shots = [(FIRE, foe, band) for foe in self.enemies(active) for band in (1, 2, 3)]
        return shots + [(PASS,)]

    def view(self, player: int) -> Self:
        view = self.copy()
        for piece, owner in enumerate(self.owners):
            if owner != player and piece != self.active:
                view.dials[piece] = UNKNOWN
        return view

    def _offer_place(self, piece: int) -> list[Action]:
        for pose in deployment.places(self, piece):
            if not self.touched(self.base_at(pose), piece):
                return [(PLACE, piece) + pose]
        return []

    def _check_ready(self, piece: int, done: str) -> None:
        self._check_flying(piece)
        if piece not in self.waiting:
            raise Refused(f"{self.names[piece]} has already {done}")
        if self.phase != DIALLING and self.owners[piece] != self.turn:
            raise Refused(f"it is {self.players[self.turn]}'s turn")

    def _place(self, piece: int, x: int, y: int, heading: int) -> None:
        self._check_ready(piece, "been placed")
        self.check_place(piece, (x, y, heading))
        self._stand(piece, (x, y, heading))
        self.waiting.remove(piece)
        self.turn += 1

    def _dial(self, piece: int, maneuver: int) -> None:
        self._check_ready(piece, "set its dial")
        if maneuver != UNKNOWN and maneuver not in list(self.fighters[piece].dial):
            raise Refused(f"that maneuver is not on {self.names[piece]}'s dial")
        self.dials[piece] = maneuver
        self.waiting.remove(piece)
        self._say(DIALLED, self.names[piece])

    def _move(self, piece: int) -> None:
        self._check_ready(piece, "moved this round")
        name, maneuver = self.names[piece], self.dials[piece]
        if maneuver != UNKNOWN:
            self._say(FLEW, name, MANEUVERS[maneuver])
        elif self.setup["dials"] == "physical":
            self._say(MOVED, name)
        else:
            raise Refused(f"{name}'s dial was never revealed")
        self.waiting.remove(piece)
        self.active, self.phase = piece, CALLING
        if not self.tracked:
            return
        x, y, heading = pose = self.destination(piece, maneuver)
        x, y = max(-_LOST, min(x, self.width + _LOST)), max(-_LOST, min(y, self.depth + _LOST))
        self._put(piece, (x, y, heading))
        if self.overruled:
            return
        if self.on_table(pose):
            self._land(self.touched(self.base(piece), piece))
        else:
            self._off()

    def _clear(self) -> None:
        self._say(FLEW_CLEAR, self.names[self.active])
        self._land([])

    def _collide(self, *others: int) -> None:
        self._check_met(self.active, others)
        self._land(list(others))

    def _off(self) -> None:
        self.hp[self.active] = 0
        self._say(FLEW_OFF, self.names[self.active])

    def _land(self, met: list[int]) -> None:
        self._crash_into(self.active, met)
        if met:
            self.shaken += [piece for piece in met + [self.active] if piece not in self.shaken]
        self.phase = AIMING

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
        self._say(FIRED, self.names[self.active], self.names[target], band)

    def _pass(self) -> None:
        self._say(HELD_FIRE, self.names[self.active])
        self._end_activation()

    def _roll(self, *faces: int) -> None:
        if self.phase != INITIATIVE:
            self._score(ROLLED, faces, successes(faces))
            return
        for player, face in zip(self.rollers, faces):
            self._say(ROLLED, self.players[player], face)
        self.rollers = [player for player, face in zip(self.rollers, faces) if face == max(faces)]

    def _key_hits(self, count: int) -> None:
        if not 0 <= count <= self.dice_due():
            raise Refused(f"these dice can show 0 to {self.dice_due()} hits")
        self._score(KEYED_HITS, count, count)

    def _score(self, event: str, shown: tuple[int, ...] | int, count: int) -> None:
        if self.phase == ATTACKING:
            self._say(event, self.names[self.active], shown)
            self.hits, self.phase = count, DEFENDING
            if count and self.dice_due():
                return
        else:
            self._say(event, self.names[self.target], shown)
            count = self.hits - count
        if count > 0:
            self._damage(self.target, count)
        else:
            self._say(UNHARMED, self.names[self.target])
        self._end_activation()

    def _damage(self, piece: int, damage: int) -> None:
        self.hp[piece] = max(0, self.hp[piece] - damage)
        self._say(DAMAGED, self.names[piece], damage, self.hp[piece])

    def _end_activation(self) -> None:
        self.phase, self.active, self.target = ACTIVATING, NOBODY, NOBODY
        self.overruled = self.band = self.hits = 0
        self.turn += 1

    def _activation_goes_on(self) -> bool:
        active = self.active
        if not self.flying[active]:
            return False
        if self.phase != AIMING:
            return self.phase == CALLING or bool(self.flying[self.target])
        if active in self.shaken:
            return False
        return not self.makes_calls or any(
            self.shot_range(active, enemy) for enemy in self.enemies(active)
        )

    def _pass_turn_to_waiting(self) -> bool:
        """Give the turn to the first player, from `turn` on, who has a fighter waiting."""
        for _ in self.players:
            self.turn %= len(self.players)
            for piece in self.waiting:
                if self.owners[piece] == self.turn:
                    return True
            self.turn, self.overruled = self.turn + 1, 0
        self.turn = 0
        return False

    def _settle(self) -> None:
        standing: list[int] = []
        for piece, owner in enumerate(self.owners):
            if self.flying[piece] and not self.hp[piece]:
                self.flying[piece] = 0
                self._say(DESTROYED, self.names[piece])
            if not self.flying[piece]:
                if piece in self.waiting:
                    self.waiting.remove(piece)
            elif owner not in standing:
                standing.append(owner)
        if len(standing) < 2:
            self.turn = 0
            self._finish(standing[0] if standing else NOBODY)
            return
        if self.phase > ACTIVATING and not self._activation_goes_on():
            self._end_activation()
        if self.phase == DEPLOYING and not self.tracked:
            self.waiting = []
        if self.phase in (DEPLOYING, ACTIVATING) and not self._pass_turn_to_waiting():
            self._start_round()
        if self.phase == DIALLING and not self._pass_turn_to_waiting():
            self.phase, self.rollers, self.waiting = INITIATIVE, standing, self.pieces()
        if self.phase == INITIATIVE:
            self.rollers = [player for player in self.rollers if player in standing] or standing
            if len(self.rollers) == 1:
                self.phase, self.turn = ACTIVATING, self.rollers.pop()
                self._say(STARTS, self.players[self.turn])

    def _start_round(self) -> None:
        self.round += 1
        self.phase, self.shaken = DIALLING, []
        self.dials = [UNKNOWN] * len(self.names)
        self.waiting = self.pieces() if self.setup["dials"] == "device" else []
        self._say(NEW_ROUND, self.round)

    HANDLERS = {
        PLACE: _place,
        DIAL: _dial,
        ROLL: _roll,
        HITS: _key_hits,
        OVERRULE: Planes._overrule,
        MOVE: _move,
        CLEAR: _clear,
        COLLIDE: _collide,
        OFF: _off,
        FIRE: _fire,
        PASS: _pass,
    }

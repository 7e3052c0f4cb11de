"""The rules of Biplanes. Each player has one plane, so a piece's index is its player's."""

# build: move refusals

from __future__ import annotations

from engine import Refused, events
from engine.actions import CLEAR, COLLIDE, FIRE, NUDGE, OVERRULE, PASS, PLACE, ROLL
from engine.biplanes.odds import COLOURS, shot_ways
from engine.game import EXACT, NOBODY
from engine.geometry import MM, bearing, gap, rotate, strip, to_mm, touches
from engine.planes import Planes
from engine.setup import BARRELS  # noqa: F401 - programs find the usual number here

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.game import Action
    from engine.geometry import Box, Point, Pose
    from engine.setup import Setup

# PLACE piece x y heading; COLLIDE piece...; FIRE target.
FLY = 12  # angle
BARREL = 13  # LEFT or RIGHT
COLOUR = 14  # an index into COLOURS, in place of a roll
LEFT, RIGHT = 0, 1

DEPLOYING, MOVING, CALLING, AIMING, ATTACKING, DEFENDING = range(1, 7)


class State(Planes):
    FIELDS = Planes.FIELDS + ("colour",)
    MOVES = (FLY, BARREL)
    REVEALS = (ROLL, COLOUR)
    PHASES = (
        ("", ()),
        ("{} to place a plane", (PLACE,)),
        ("{} to fly or barrel-roll", (FLY, BARREL, OVERRULE)),
        ("{} to say how the move ended", (CLEAR, COLLIDE)),
        ("{} to fire or pass", (FIRE, PASS)),
        ("the attacker's roll", (ROLL, COLOUR)),
        ("the defender's roll", (ROLL, COLOUR)),
    )
    SHAPES = {
        PLACE: (4,),
        NUDGE: (4,),
        FLY: (1,),
        BARREL: (1,),
        CLEAR: (0,),
        FIRE: (1,),
        PASS: (0,),
        COLOUR: (1,),
    }

    # build: overlay engine.biplanes.rare
    def __init__(self, setup: Setup) -> None:
        count = setup["players"]
        super().__init__(setup, list("ABCDEF"[:count]), list(range(count)), setup.barrels[:count])
        self.length: int = setup["template length"] * MM
        self.breadth: int = setup["template width"] * MM
        self.phase = DEPLOYING
        self.colour = 0  # the attacker's
        if not self.tracked:
            self._settle()

    def dice_due(self) -> int:
        return int(self.phase in (ATTACKING, DEFENDING))

    def name_of(self, slot: str, *numbers: int) -> str:
        if slot == "colour":
            colour, face = numbers
            return f"{face}, {COLOURS[colour]}" if face else COLOURS[colour]
        return ("left", "right")[numbers[0]] if slot == "side" else super().name_of(slot, *numbers)

    # build: overlay engine.biplanes.rare
    def expected(self, *terms: int) -> int:
        missed, hit = shot_ways()
        return min(1, terms[0]) * hit * EXACT // (missed + hit)  # the term is the target's barrels

    def nose(self, pose: Pose) -> Point:
        """Return the middle of a plate's front edge."""
        step_x, step_y = rotate(0, self.half_base, pose[2])
        return pose[0] + step_x, pose[1] + step_y

    def template(self, pose: Pose, angle: int) -> Box:
        x, y = self.nose(pose)
        return strip(x, y, pose[2] + angle, self.breadth, self.length)

    def line_of_fire(self, pose: Pose) -> Box:
        x, y = self.nose(pose)
        return strip(x, y, pose[2], 0, 2 * self.length)

    def destination(self, pose: Pose, move: Action) -> Pose:
        """Return where a FLY or BARREL action takes a plane."""
        x, y, heading = pose
        if move[0] == BARREL:
            aside = self.length // 4 if move[1] == RIGHT else -self.length // 4
            step_x, step_y = rotate(aside, self.length // 2, heading)
        else:
            x, y = self.nose(pose)
            heading = (heading + move[1]) % 360
            step_x, step_y = rotate(0, self.length + self.half_base, heading)
        return x + step_x, y + step_y, heading

    def collisions(self, piece: int, move: Action) -> list[int]:
        """Return the planes that this move would meet."""
        pose = self.pose(piece)
        met = self.touched(self.base_at(self.destination(pose, move)), piece)
        if move[0] == FLY:
            for other in self.touched(self.template(pose, move[1]), piece):
                if other not in met and not touches(self.base(piece), self.base(other)):
                    met.append(other)
        return sorted(met)

    def targets(self, piece: int, pose: Pose) -> list[int]:
        """Return the foes on the line of fire of a piece that stands here."""
        in_line, sides = self.touched(self.line_of_fire(pose), piece), self.sides
        return in_line and [other for other in in_line if sides[other] != sides[piece]]

    def moves_on_table(self, piece: int) -> Iterator[Action]:
        """List the barrel rolls and the multiples of 15 degrees that stay on the table."""
        pose = self.pose(piece)
        rolls = [(BARREL, LEFT), (BARREL, RIGHT)]
        for move in rolls + [(FLY, angle) for angle in range(180, -180, -15)]:
            if self.on_table(self.destination(pose, move)):
                yield move

    def may_ram(self, piece: int) -> bool:
        """Return whether a colliding move is legal: by the house rule, or as no move is clear."""
        return self.setup["ramming"] == "allowed" or all(
            self.collisions(piece, move) for move in self.moves_on_table(piece)
        )

    def choices(self) -> list[Action]:
        phase, piece = self.phase, self.turn
        if phase == DEPLOYING:
            return self._offer_place(piece)
        if phase == MOVING:
            moves = list(self.moves_on_table(piece))
            if self.overruled or self.may_ram(piece):
                return moves
            return [move for move in moves if not self.collisions(piece, move)]
        if phase == CALLING:
            crashes: list[Action] = [(COLLIDE, other) for other in self.pieces() if other != piece]
            return [(CLEAR,)] + crashes
        if phase != AIMING:
            return []
        others = self.targets(piece, self.pose(piece)) if self.makes_calls else self.enemies(piece)
        shots: list[Action] = [(FIRE, other) for other in others]
        return shots + [(PASS,)]

    # build: overlay engine.biplanes.rare
    def _offer_place(self, piece: int) -> list[Action]:
        """Offer a place on a ring round the middle, facing it, or else the next free one."""
        middle_x, middle_y = self.width // 2, self.depth // 2
        seat = 180 + 360 * piece // len(self.names)
        for swing in range(0, 360, 10):
            x, y = rotate(0, min(middle_x, middle_y) * 3 // 4, seat + swing)
            pose = (middle_x + x) // MM * MM, (middle_y + y) // MM * MM, bearing(-x, -y)
            if not self.touched(self.base_at(pose), piece):
                return [(PLACE, piece) + pose]
        return []

    # build: overlay engine.biplanes.rare
    def _place(self, piece: int, x: int, y: int, heading: int) -> None:
        self._check_flying(piece)
        if piece != self.turn:
            raise Refused(f"it is {self.players[self.turn]}'s turn")
        self.check_place(piece, (x, y, heading))
        self._stand(piece, (x, y, heading))
        self.turn += 1

    def _fly(self, angle: int) -> None:
        if not -180 <= angle <= 180:
            raise Refused("the template swings from -180 to 180 degrees")
        self._move((FLY, angle), events.SWUNG)

    def _barrel(self, side: int) -> None:
        if side not in (LEFT, RIGHT):
            raise Refused("a barrel roll goes left or right")
        self._move((BARREL, side), events.BARREL_ROLLED)

    def _move(self, move: Action, kind: int) -> None:
        piece = self.turn
        pose = self.destination(self.pose(piece), move)
        self._check_on_table(piece, pose)
        met = [] if self.overruled else self.collisions(piece, move)
        if met and not self.may_ram(piece):
            raise Refused(f"that move meets {self.names[met[0]]}, and a clear one exists")
        self._put(piece, pose)
        self._say(kind, piece, move[1])
        self._crash_into(piece, met)
        self.phase = CALLING if self.overruled else AIMING
        if self._measuring and not self.overruled:
            self._call_line_of_fire(piece, pose)

    def _call_line_of_fire(self, piece: int, pose: Pose) -> None:
        targets = self.targets(piece, pose)
        for target in targets:
            self._say(events.CAN_HIT, piece, target)
        if not targets:
            enemy = self.nearest_enemy(piece)
            missed_by = to_mm(gap(self.line_of_fire(pose), self.base(enemy)))
            self._say(events.NO_SHOT, piece, enemy)
            self._say(events.OFF_THE_LINE, max(1, missed_by))

    def _clear(self) -> None:
        self._say(events.FLEW_CLEAR, self.turn)
        self.phase = AIMING

    def _collide(self, *others: int) -> None:
        self._check_met(self.turn, others)
        self._crash_into(self.turn, others)
        self.phase = AIMING

    def _fire(self, target: int) -> None:
        piece = self.turn
        self._check_enemy(piece, target)
        if self.makes_calls and target not in self.targets(piece, self.pose(piece)):
            raise Refused(f"{self.names[target]} is not on {self.names[piece]}'s line of fire")
        self.target, self.phase = target, ATTACKING
        self._say(events.SHOT_AT, piece, target)

    def _pass(self) -> None:
        self._say(events.HELD_FIRE, self.turn)
        self._end_turn()

    def _roll(self, face: int) -> None:
        self._show_colour(face % 2, face)

    def _key_colour(self, colour: int) -> None:
        if colour not in (0, 1):
            raise Refused("a die is red or green")
        self._show_colour(colour, 0)

    def _show_colour(self, colour: int, face: int) -> None:
        roller = self.turn if self.phase == ATTACKING else self.target
        self._say(events.SHOWED, roller, colour, face)
        if face:
            self._say(events.FACES, roller, face)
        if self.phase == ATTACKING:
            self.colour, self.phase = colour, DEFENDING
            return
        had = self.hp[roller]
        if colour == self.colour:
            self._say(events.DODGED, roller)
        else:
            self._hurt(roller, 1, self.turn)
        self._say(events.ATTACKED, self.turn, had - self.hp[roller], had)
        self._end_turn()

    def _damage(self, piece: int, damage: int) -> None:
        if self.hp[piece]:
            self.hp[piece] -= 1
            self._say(events.LOST_BARREL, piece, self.hp[piece])
        else:
            self._say(events.NO_BARREL, piece)

    def _end_turn(self) -> None:
        self.phase, self.target = MOVING, NOBODY
        self.overruled = self.colour = 0
        self.turn += 1

    def _turn_goes_on(self) -> bool:
        piece = self.turn
        if not self.flying[piece] or (self.target != NOBODY and not self.flying[self.target]):
            return False
        if self.phase == AIMING and self.makes_calls:
            return bool(self.targets(piece, self.pose(piece)))
        return True

    def _settle(self) -> None:
        if self.phase > MOVING and not self._turn_goes_on():
            self._end_turn()
        if self._end_if_one_side_is_left():  # only by conceding: crashes wait for the round's end
            return
        later = [piece for piece in self.pieces() if piece >= self.turn]
        if not later or (self.phase == DEPLOYING and not self.tracked):
            self._next_round()
        elif later[0] != self.turn:
            self.turn, self.overruled = later[0], 0
        if self.phase == MOVING and not self.tracked:
            self.phase = CALLING

    def _next_round(self) -> None:
        self.turn = self.overruled = 0
        if self.round:
            for piece in self.pieces():
                if not self.hp[piece]:
                    self.flying[piece] = 0
                    self._say(events.CRASHED, piece)
            if self._end_if_one_side_is_left():
                return
            if self.round == self.setup["rounds"]:
                self._say(events.TIME_UP, self.round)
                self._end_on_points()
                return
        self.round += 1
        self.phase, self.turn = MOVING, self.pieces()[0]
        self._say(events.NEW_ROUND, self.round)

    HANDLERS = {
        PLACE: _place,
        OVERRULE: Planes._overrule,
        FLY: _fly,
        BARREL: _barrel,
        CLEAR: _clear,
        COLLIDE: _collide,
        FIRE: _fire,
        PASS: _pass,
        ROLL: _roll,
        COLOUR: _key_colour,
    }

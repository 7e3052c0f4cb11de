"""Advanced Jets, which are house rules: reversals, terrain, targets, fixed starts and goals."""

# build: move refusals

from __future__ import annotations

from engine import Refused, events
from engine.actions import COLLIDE, FIRE, MOVE
from engine.game import NOBODY, find
from engine.geometry import MM, TOUCH, overhang
from engine.jets.advanced.gunnery import Gunnery
from engine.jets.arms import ABILITIES, ANY_NUMBER, FAST, REASONS, WEAPONS
from engine.jets.fighters import REVERSALS
from engine.jets.phases import (
    A_PEAK,
    CALLING,
    CLOUD,
    DESTROY,
    ESCAPE,
    ESCAPED_OFF,
    HOLD,
    PEAK,
    UNKNOWN,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action, Event
    from engine.geometry import Pose

_FAR = 4000 * MM  # beyond any table


class State(Gunnery):
    FIELDS = Gunnery.FIELDS + ("escaped",)
    PHASES = tuple(
        [
            (awaited, verbs + (ESCAPED_OFF,) * (COLLIDE in verbs))
            for awaited, verbs in Gunnery.PHASES
        ]
    )
    SHAPES = dict(Gunnery.SHAPES)
    SHAPES.update({FIRE: (1, 2, 4), ESCAPED_OFF: (0,)})
    advanced = True

    def _set_out(self) -> None:
        setup = self.setup
        self.clouds, self.peaks = setup.terrain_boxes(CLOUD), setup.terrain_boxes(PEAK)
        self.goals = setup.goals
        self.ammo = [fighter.weapon and WEAPONS[fighter.weapon].shots for fighter in self.fighters]
        self.flown, self.declared = [UNKNOWN] * len(self.names), []
        self.escaped = NOBODY
        for piece, x, y, heading in setup.starts if self.tracked else ():
            self._put(piece, (x, y, heading))
            self.waiting.remove(piece)
        self._settle()

    # build: overlay engine.jets.advanced_rare
    def name_of(self, slot: str, *numbers: int) -> str:
        number = numbers[0]
        if slot == "weapon":
            left = "" if numbers[1] == ANY_NUMBER else f", {numbers[1]} left"
            return WEAPONS[number].name + left
        if slot == "goal" and numbers[1:]:
            from engine.jets.advanced.quarry import fate_in_words

            return "has no quarry left: " + fate_in_words(self, *numbers[1:])
        if slot == "goal":
            return ("has destroyed its quarry", "has got through", "has held out")[number]
        if slot == "change":
            return f"{number:+}"
        return REASONS[number] if slot == "reason" else super().name_of(slot, *numbers)

    def is_target(self, piece: int) -> bool:
        return not self.fighters[piece].dial

    def movers(self) -> list[int]:
        return [piece for piece in self.pieces() if self.fighters[piece].dial]

    def on_peak(self, pose: Pose) -> bool:
        return self._touches_any(self.peaks, pose)

    def may_escape(self, piece: int) -> bool:
        return any(goal[1:] == (ESCAPE, piece) for goal in self.goals)

    def escapes(self, piece: int, pose: Pose) -> bool:
        """Return whether a move that ends here escapes, past the edge opposite its owner's."""
        if not self.may_escape(piece):
            return False
        bounds = [-_FAR, -_FAR, _FAR, _FAR]  # left, near, right, far
        edge = (3, 1, 2, 0)[self.owners[piece]]
        bounds[edge] = (0, 0, self.width, self.depth)[edge]
        return overhang(self.base_at(pose), *bounds) >= TOUCH

    def names_maneuver(self, piece: int) -> bool:
        fighter = self.fighters[piece]
        reverses = any(maneuver in REVERSALS for maneuver in fighter.dial)
        matters = reverses or ABILITIES[fighter.ability].defence_when & FAST
        is_needed = matters and self.setup["dials"] == "physical" and self.dials[piece] == UNKNOWN
        return bool(is_needed) or super().names_maneuver(piece)

    def misplaced(self, piece: int, pose: Pose) -> Event | None:
        fault = super().misplaced(piece, pose)
        return (events.ON_PEAK, piece) if not fault and self.on_peak(pose) else fault

    # build: overlay engine.jets.advanced_rare
    def choices(self) -> list[Action]:
        choices = super().choices()
        if self.phase == CALLING:
            if self.peaks:
                crashes = [choice + (A_PEAK,) for choice in choices if choice[0] == COLLIDE]
                choices += [(COLLIDE, A_PEAK)] + crashes
            if self.may_escape(self.active):
                choices.append((ESCAPED_OFF,))
        return choices

    def _check_ready(self, piece: int, done: str) -> None:
        self._check_flying(piece)
        if self.is_target(piece):
            raise Refused(f"{self.names[piece]} is a target, which stays where it is")
        super()._check_ready(piece, done)

    def _move(self, piece: int, named: int | None = None) -> None:
        super()._move(piece, named)
        self.flown[piece] = self.dials[piece]

    def _leave(self, pose: Pose) -> None:
        if self.escapes(self.active, pose):
            self._escape()
        else:
            super()._leave(pose)

    # build: overlay engine.jets.advanced_rare
    def _escape(self) -> None:
        piece = self.active
        if not self.may_escape(piece):
            raise Refused(f"it is nobody's goal that {self.names[piece]} should escape")
        self.escaped, self.flying[piece] = piece, 0
        self._say(events.ESCAPED, piece)

    # build: overlay engine.jets.advanced_rare
    def _collide(self, *others: int) -> None:
        if others[-1:] != (A_PEAK,):
            super()._collide(*others)
            return
        if not self.peaks:
            raise Refused("there is no peak on this table")
        if others[:-1]:
            self._check_met(self.active, others[:-1])
        self._land(list(others[:-1]))
        self._hit_peak(self.active)

    def _land(self, met: list[int]) -> None:
        super()._land(met)
        if self.makes_calls and self.on_peak(self.pose(self.active)):
            self._hit_peak(self.active)

    # build: overlay engine.jets.advanced_rare
    def _hit_peak(self, piece: int) -> None:
        if not self.hp[piece]:  # a collision has already destroyed it
            return
        self._say(events.HIT_PEAK, piece)
        if not self._armour_holds(piece):
            self.hp[piece] -= 1
            self._say(events.DAMAGED, piece, 1, self.hp[piece], events.BY_PEAK)
        if piece not in self.shaken:
            self.shaken.append(piece)

    def _call_shot(self, piece: int) -> None:
        if not find(self._events, events.HIT_PEAK):
            super()._call_shot(piece)

    def _damage(self, piece: int, damage: int) -> None:
        if self.target != NOBODY or not self._armour_holds(piece):
            super()._damage(piece, damage)

    def _armour_holds(self, piece: int) -> bool:
        holds = ABILITIES[self.fighters[piece].ability].armoured
        if holds:
            self._say(events.ARMOUR_HELD, piece)
        return holds

    def _start_round(self) -> None:
        self.flown = [UNKNOWN] * len(self.names)
        super()._start_round()

    def _end_if_one_side_is_left(self) -> bool:
        """Judge the goals first, then end the match if only one side is left."""
        winners: list[int] = []
        for goal in self.goals:
            side = self.setup.teams[goal[0]]
            if side not in winners and self._is_met(goal[1], goal[2:]):
                winners.append(side)
                self._say_goal_met(side, goal[1], goal[2:])
        if not winners:
            return super()._end_if_one_side_is_left()
        self.turn = 0
        self._finish(winners[0] if len(winners) == 1 else NOBODY)
        return True

    # build: overlay engine.jets.advanced_rare
    def _say_goal_met(self, side: int, kind: int, pieces: tuple[int, ...]) -> None:
        from engine.jets.advanced.quarry import how_lost

        how = how_lost(self, self._events, side, pieces) if kind == DESTROY else ()
        self._say(events.GOAL_MET, side, kind, *how)

    def _is_met(self, kind: int, pieces: tuple[int, ...]) -> bool:
        if kind == DESTROY:
            return self.escaped not in pieces and not any(self.flying[piece] for piece in pieces)
        return kind == ESCAPE and self.escaped in pieces

    # build: overlay engine.jets.advanced_rare
    def _end_on_points(self) -> None:
        """End the match on points, unless a side has won by holding out."""
        for goal in self.goals:
            side = self.setup.teams[goal[0]]
            if goal[1] == HOLD and side in [self.sides[piece] for piece in self.movers()]:
                self._say(events.GOAL_MET, side, HOLD)
                self._finish(side)
                return
        super()._end_on_points()

    HANDLERS = dict(Gunnery.HANDLERS)
    HANDLERS.update({MOVE: _move, COLLIDE: _collide, ESCAPED_OFF: _escape, FIRE: Gunnery._fire})

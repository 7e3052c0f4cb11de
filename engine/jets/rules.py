"""The round of Jets: deployment, dials, initiative and moves, and whose turn comes next."""

# build: move refusals

from __future__ import annotations

from engine import Refused, events
from engine.actions import CLEAR, COLLIDE, FIRE, MOVE, NUDGE, OVERRULE, PASS, PLACE, ROLL
from engine.game import NOBODY, find
from engine.geometry import MM, overhang, to_mm
from engine.jets.combat import Combat
from engine.jets.phases import (
    ACTIVATING,
    AIMING,
    ATTACKING,
    CALLING,
    DEFENDING,
    DEPLOYING,
    DIAL,
    DIALLING,
    FIRST,
    HITS,
    INITIATIVE,
    OFF,
    REDIAL,
    UNKNOWN,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Self

    from engine.game import Action
    from engine.geometry import Pose
    from engine.setup import Setup

_MOST_PAST_EDGE = 250 * MM  # an overruled fighter is followed only this far past the edge
_LOSSES = (events.DAMAGED, events.FLEW_OFF, events.HP_SET, events.CONCEDED, events.ESCAPED)


class State(Combat):
    PILOTS_FLY_UNTRACKED = True
    MOVES = (MOVE,)
    REVEALS = (ROLL, HITS, MOVE, FIRST)
    PHASES: tuple[tuple[str, tuple[int, ...]], ...] = (
        ("", ()),
        ("{} to place a fighter", (PLACE,)),
        ("every fighter's dial", (DIAL, REDIAL)),
        ("the initiative roll", (ROLL, FIRST)),
        ("{} to move a fighter", (MOVE, OVERRULE)),
        ("{} to say how the move ended", (CLEAR, COLLIDE, OFF)),
        ("{} to fire or pass", (FIRE, PASS)),
        ("the attack roll", (ROLL, HITS)),
        ("the defence roll", (ROLL, HITS)),
    )
    SHAPES = {
        PLACE: (4,),
        NUDGE: (4,),
        DIAL: (2,),
        FIRST: (1,),
        MOVE: (1, 2),
        CLEAR: (0,),
        OFF: (0,),
        FIRE: (1, 2),
        PASS: (0,),
        HITS: (1,),
    }

    # build: overlay engine.jets.rare
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._set_out()

    # build: overlay engine.jets.rare
    def _set_out(self) -> None:
        if not self.tracked:
            self._settle()

    def dice_due(self) -> int:
        if self.phase == INITIATIVE:
            return len(self.rollers)
        return self._attack_dice_due() if self.phase in (ATTACKING, DEFENDING) else 0

    def choices(self) -> list[Action]:
        phase, active = self.phase, self.active
        if phase == DEPLOYING:
            return [action for piece in self.ready() for action in self._offer_place(piece)]
        if phase == DIALLING:
            return [(DIAL, own, turn) for own in self.ready() for turn in self.fighters[own].dial]
        if phase == ACTIVATING:
            moves: list[Action] = []
            for own in self.ready():
                named: list[Action] = [(MOVE, own, turn) for turn in self.fighters[own].dial]
                moves += named if self.names_maneuver(own) else [(MOVE, own)]
            return moves
        if phase == CALLING:
            crashes: list[Action] = [(COLLIDE, other) for other in self.pieces() if other != active]
            return [(CLEAR,)] + crashes + [(OFF,)]
        return self._shots() if phase == AIMING else []

    def planners(self) -> list[int]:
        if self.phase != DIALLING:
            return []
        return sorted({self.owners[piece] for piece in self.waiting})

    def plan(self, player: int, action: Action | None) -> Action:
        if action is None:
            own = [piece for piece in self.waiting if self.owners[piece] == player]
            return DIAL, own[0], UNKNOWN
        if action[0] != DIAL or action[2] == UNKNOWN:
            raise Refused("the match waits for " + self.awaited())
        self._check_flying(action[1])
        if self.author(action) != player:
            raise Refused(f"{self.names[action[1]]} is another player's fighter")
        return action if action[1] in self.waiting else (REDIAL,) + action[1:]

    # build: overlay engine.jets.rare
    def is_foregone(self, action: Action) -> bool:
        if not self.planners():
            return False
        return action[2] == UNKNOWN or len(self.fighters[action[1]].dial) == 1

    def author(self, action: Action) -> int:
        return self.owners[action[1]] if action[0] in (DIAL, REDIAL) else self.turn

    def conceal(self, action: Action, player: int) -> Action:
        is_secret = action[0] in (DIAL, REDIAL) and self.author(action) != player
        return action[:2] + (UNKNOWN,) if is_secret else action

    def view(self, player: int) -> Self:
        view = self.copy()
        dials, owners, concealed = view.dials, self.owners, self.concealed
        for piece in range(len(dials)):
            if dials[piece] != UNKNOWN and owners[piece] != player and piece != self.active:
                dials[piece] = UNKNOWN
                concealed |= 1 << piece
        if concealed:
            view.concealed = concealed
        return view

    # build: overlay engine.jets.rare
    def _offer_place(self, piece: int) -> list[Action]:
        from engine.jets.deployment import places

        for pose in places(self, piece):
            if not self.misplaced(piece, pose):
                return [(PLACE, piece) + pose]
        return []

    def _check_ready(self, piece: int, done: str) -> None:
        self._check_flying(piece)
        if piece not in self.waiting:
            raise Refused(f"{self.names[piece]} has already {done}")
        if self.phase != DIALLING and self.owners[piece] != self.turn:
            raise Refused(f"it is {self.players[self.turn]}'s turn")

    # build: overlay engine.jets.rare
    def _place(self, piece: int, x: int, y: int, heading: int) -> None:
        self._check_ready(piece, "been placed")
        self.check_place(piece, (x, y, heading))
        self._stand(piece, (x, y, heading))
        self.waiting.remove(piece)
        self.turn += 1

    def _dial(self, piece: int, maneuver: int) -> None:
        self._check_ready(piece, "set its dial")
        self._turn_dial(piece, maneuver)
        self.waiting.remove(piece)

    # build: overlay engine.jets.rare
    def _redial(self, piece: int, maneuver: int) -> None:
        self._check_flying(piece)
        if piece in self.waiting:
            raise Refused(f"{self.names[piece]} has not set its dial")
        self._turn_dial(piece, maneuver)

    def _turn_dial(self, piece: int, maneuver: int) -> None:
        if maneuver != UNKNOWN:
            self._check_on_dial(piece, maneuver)
        self.dials[piece] = maneuver
        self._say(events.DIALLED, piece)

    def _check_on_dial(self, piece: int, maneuver: int) -> None:
        if maneuver not in list(self.fighters[piece].dial):
            raise Refused(f"that maneuver is not on {self.names[piece]}'s dial")

    def _move(self, piece: int, named: int | None = None) -> None:
        self._check_ready(piece, "moved this round")
        if named is not None:
            if self.dials[piece] != UNKNOWN:
                raise Refused(f"the device already holds {self.names[piece]}'s dial")
            self._check_on_dial(piece, named)
            self.dials[piece] = named
        maneuver = self.dials[piece]
        if maneuver != UNKNOWN:
            self._say(events.FLEW, piece, maneuver)
        elif self.names_maneuver(piece):
            raise Refused(f"{self.names[piece]}'s dial was never revealed, so name its maneuver")
        else:
            self._say(events.MOVED, piece)
        self.waiting.remove(piece)
        self.active, self.phase = piece, CALLING
        if not self.tracked:
            return
        x, y, heading = pose = self.destination(piece, maneuver)
        x = max(-_MOST_PAST_EDGE, min(x, self.width + _MOST_PAST_EDGE))
        y = max(-_MOST_PAST_EDGE, min(y, self.depth + _MOST_PAST_EDGE))
        self._put(piece, (x, y, heading))
        if self.overruled:
            return
        if not self.on_table(pose):
            self._leave(pose)
            return
        met = self.touched(self.base(piece), piece)
        self._land(met)
        if self._measuring and not met:
            self._call_shot(piece)

    def _leave(self, pose: Pose) -> None:
        self._off()
        past = overhang(self.base_at(pose), 0, 0, self.width, self.depth)
        self._say(events.PAST_THE_EDGE, max(1, to_mm(past)))

    def _call_shot(self, piece: int) -> None:
        if piece in self.shaken:
            self._say(events.RAMMED, piece)
            return
        kind, enemy = events.CAN_HIT, self.first_target(piece)
        if enemy == NOBODY:
            kind, enemy = events.NO_SHOT, self.nearest_enemy(piece)
        self._say(kind, piece, enemy)
        self._say(*self.measure_shot(piece, enemy))

    def _clear(self) -> None:
        self._say(events.FLEW_CLEAR, self.active)
        self._land([])

    def _collide(self, *others: int) -> None:
        self._check_met(self.active, others)
        self._land(list(others))

    def _off(self) -> None:
        self.hp[self.active] = 0
        self._say(events.FLEW_OFF, self.active)

    def _land(self, met: list[int]) -> None:
        self._crash_into(self.active, met)
        if met:
            self.shaken += [piece for piece in met + [self.active] if piece not in self.shaken]
            if self.tracked and self.hp[self.active] and self.setup["bump"] == "back":
                from engine.jets.bumping import bump_back

                self._events += bump_back(self, self.active)
        self.phase = AIMING

    # build: overlay engine.jets.rare
    def _first(self, player: int) -> None:
        self._check_player(player)
        if player not in self.rollers:
            raise Refused(f"{self.players[player]} is not rolling for the initiative")
        self.rollers = [player]

    def _roll(self, *faces: int) -> None:
        if self.phase != INITIATIVE:
            self._roll_attack_dice(faces)
            return
        for player, face in zip(self.rollers, faces):
            self._say(events.ROLLED, player, face)
            self._say(events.FACES, player, face)
        self.rollers = [player for player, face in zip(self.rollers, faces) if face == max(faces)]

    def _activation_goes_on(self) -> bool:
        active = self.active
        if not self.flying[active]:
            return False
        if self.phase != AIMING:
            return self.phase == CALLING or bool(self.flying[self.target])
        if active in self.shaken:
            return False
        if not self.makes_calls:
            return True
        if self._measuring and (call := find(self._events, events.CAN_HIT, events.NO_SHOT)):
            return call[0] == events.CAN_HIT
        return self.first_target(active) != NOBODY

    def _pass_turn_to_waiting(self) -> bool:
        """Give the turn to the first player, from `turn` on, who has a fighter waiting."""
        owners, count = self.owners, len(self.players)
        for _ in range(count):
            self.turn = turn = self.turn % count
            for piece in self.waiting:
                if owners[piece] == turn:
                    return True
            self.turn, self.overruled = turn + 1, 0
        self.turn = 0
        return False

    def _remove_destroyed(self) -> None:
        for piece, flying in enumerate(self.flying):
            if flying and not self.hp[piece]:
                self.flying[piece] = 0
                self._say(events.DESTROYED, piece)
        self.waiting = [piece for piece in self.waiting if self.flying[piece]]
        self._end_if_one_side_is_left()

    def _settle(self) -> None:
        for event in self._events:
            if event[0] in _LOSSES:
                self._remove_destroyed()
                break
        if self.phase > ACTIVATING and not self._activation_goes_on():
            self._end_activation()
        if self.phase == DEPLOYING and not self.tracked:
            self.waiting = []
        if self.phase in (DEPLOYING, ACTIVATING) and not self._pass_turn_to_waiting():
            self._start_round()
        if self.phase == DIALLING and not self._pass_turn_to_waiting():
            self.phase, self.rollers, self.waiting = INITIATIVE, [], self.movers()
        if self.phase == INITIATIVE:
            standing = self.standing()
            self.rollers = [player for player in self.rollers if player in standing] or standing
            if len(self.rollers) == 1:
                self.phase, self.turn = ACTIVATING, self.rollers.pop()
                self._say(events.STARTS, self.turn)

    def _start_round(self) -> None:
        if self.round and self.round == self.setup["rounds"]:
            self._say(events.TIME_UP, self.round)
            self._end_on_points()
            return
        self.round += 1
        self.phase, self.shaken = DIALLING, []
        self.dials = [UNKNOWN] * len(self.names)
        self.waiting = self.movers() if self.setup["dials"] == "device" else []
        self._say(events.NEW_ROUND, self.round)

    HANDLERS = {
        PLACE: _place,
        DIAL: _dial,
        REDIAL: _redial,
        ROLL: _roll,
        FIRST: _first,
        HITS: Combat._key_hits,
        OVERRULE: Combat._overrule,
        MOVE: _move,
        CLEAR: _clear,
        COLLIDE: _collide,
        OFF: _off,
        FIRE: Combat._fire,
        PASS: Combat._pass,
    }

"""What a tracked match of Jets or Biplanes leaves on the table, gathered as it is refereed.

A point is a complex number of millimetres, x + yj.
"""

from __future__ import annotations

import cmath
import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from engine import events as kinds
from engine.game import find
from engine.geometry import MM
from engine.jets.arms import WEAPONS
from engine.jets.fighters import REVERSALS, speed_of, turn_of
from engine.jets.flight import BAND
from engine.jets.sky import Sky
from engine.planes import UNPLACED, Planes

if TYPE_CHECKING:
    from engine.game import Event
    from engine.geometry import Pose

_CURVE_STEPS = 16
_MOVES = (kinds.FLEW, kinds.SWUNG, kinds.BARREL_ROLLED)


@dataclass
class Leg:
    piece: int
    round: int
    points: list[complex]
    is_flown: bool  # or else the piece was nudged, or slid clear of a collision


@dataclass
class Shot:
    piece: int
    start: complex
    end: complex
    is_weapon: bool = False
    damage: int = 0


@dataclass
class Flights:
    legs: list[Leg] = field(default_factory=list)
    shots: list[Shot] = field(default_factory=list)
    bumps: list[complex] = field(default_factory=list)
    fates: dict[int, str] = field(default_factory=dict)  # of those out of the match
    wrecks: list[int] = field(default_factory=list)
    reason: str = ""  # why the match ended, unless it was fought out
    _blows: dict[int, str] = field(default_factory=dict)  # what last hurt each piece

    def note(self, before: Planes, events: list[Event], after: Planes) -> None:
        """Take in one action. Once the tracking stops, only fates are known."""
        if after.tracked:
            self._note_moves(before, find(events, *_MOVES), after)
        for event in events:
            self._note_blow(before, event, after)
            self._note_ending(before, event, after)

    def _note_moves(self, before: Planes, move: Event, after: Planes) -> None:
        for piece in before.pieces():
            if before.heading[piece] == UNPLACED:
                continue
            at, end = point(before.pose(piece)), point(after.pose(piece))
            if move and move[1] == piece:
                self.legs.append(Leg(piece, before.round, _path(before, move, end), True))
                at = self.legs[-1].points[-1]
            if abs(end - at) > 1:
                self.legs.append(Leg(piece, before.round, [at, end], False))

    def _note_blow(self, before: Planes, event: Event, after: Planes) -> None:
        kind, names = event[0], before.names
        if kind in (kinds.FIRED, kinds.SHOT_AT):
            self._blows[event[2]] = "Shot down by " + names[event[1]]
            if after.tracked:
                self.shots.append(
                    Shot(event[1], point(after.pose(event[1])), point(after.pose(event[2])))
                )
        elif kind == kinds.USED_WEAPON:
            self._blows[after.target] += f"'s {WEAPONS[event[2]].name}"
            if after.tracked:
                self.shots[-1].is_weapon = True
        elif kind == kinds.ATTACKED and after.tracked and self.shots:
            self.shots[-1].damage = before.hp[before.target] - after.hp[before.target]
        elif kind == kinds.COLLIDED:
            for piece, other in (event[1:], event[:0:-1]):
                self._blows[piece] = "Collided with " + names[other]
            if after.tracked:
                flown = [leg for leg in self.legs[-2:] if leg.is_flown and leg.piece == event[1]]
                mover = flown[-1].points[-1] if flown else point(after.pose(event[1]))
                self.bumps.append((mover + point(after.pose(event[2]))) / 2)
        elif kind in _MISHAPS:
            self._blows[event[1]] = _MISHAPS[kind]

    def _note_ending(self, before: Planes, event: Event, after: Planes) -> None:
        kind, when = event[0], f"round {max(1, before.round)}"
        for piece in before.pieces():
            if before.hp[piece] and not after.hp[piece]:  # a biplane flies on, and may be hit again
                self.fates[piece] = f"{self._blows.get(piece, 'Went down')}, {when}"
            elif after.hp[piece] and after.flying[piece]:
                self.fates.pop(piece, None)
        if kind in (kinds.DESTROYED, kinds.CRASHED) and after.tracked:
            self.wrecks.append(event[1])
        elif kind == kinds.ESCAPED:
            self.fates[event[1]] = "Escaped, " + when
        elif kind == kinds.CONCEDED:
            for piece in set(before.pieces()) - set(after.pieces()):
                self.fates.setdefault(piece, "Conceded, " + when)
        elif kind == kinds.TIME_UP:
            self.reason = self.reason or "at the round limit"
        elif kind == kinds.GOAL_MET and event[3:]:  # the quarry's own line says what became of it
            self.reason = "with no quarry left"
        elif kind == kinds.GOAL_MET:
            self.reason = ("by destroying its quarry", "by escaping", "by holding out")[event[2]]


_MISHAPS = {
    kinds.FLEW_OFF: "Flew off the table",
    kinds.HIT_PEAK: "Hit a peak",
    kinds.HP_SET: "Taken off by the players",
}


def point(pose: Pose) -> complex:
    return complex(pose[0], pose[1]) / MM


def facing(heading: float) -> complex:
    return 1j * cmath.exp(-1j * math.radians(heading))


def _path(state: Planes, move: Event, end: complex) -> list[complex]:
    """Return a move's points, from the base's centre along its template to where it lands."""
    kind, piece, how = move
    start, heading = point(state.pose(piece)), state.heading[piece]
    ahead = facing(heading)
    nose = start + ahead * state.half_base / MM
    steps = [step / _CURVE_STEPS for step in range(_CURVE_STEPS + 1)]
    if kind == kinds.BARREL_ROLLED:
        way = (end - start) / ahead
        eased = [complex(way.real * t, way.imag * t * t * (3 - 2 * t)) for t in steps]
        return [start + ahead * offset for offset in eased]
    if not isinstance(state, Sky):
        return [start, nose, end]
    end, turn = point(state.destination(piece, how)), 0 if how in REVERSALS else turn_of(how)
    if not (turn and state.curved):
        return [start, nose, end]
    centre = nose - 1j * ahead * speed_of(how) * BAND / MM / math.radians(turn)
    arc = [centre + (nose - centre) * facing(heading + turn * t) / ahead for t in steps]
    return [start, *arc, end]

"""Biplanes on the page: the swing of a template, the line of fire, and red and green dice."""

from __future__ import annotations

from engine.actions import FIRE
from engine.biplanes.odds import COLOURS
from engine.biplanes.rules import AIMING, ATTACKING, BARREL, COLOUR, DEPLOYING, FLY, MOVING
from engine.events import ATTACKED, SHOWED, SWUNG
from phones.asks import Ask
from phones.games.planes import CRASH, PILE_UP, Move, OnTable, in_mm, mm
from phones.games.presenter import find, odds_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.biplanes.rules import State
    from engine.game import Action, Event
    from engine.geometry import Pose
    from phones.asks import Earlier, Json
    from phones.server import Steps

_TURN = 15  # degrees, by which a plane is turned as it is deployed
_ANGLES = sorted(range(-165, 181, _TURN), key=abs)  # for a swing to start on, straightest first


def _shot_odds() -> Json:
    from engine.biplanes.odds import shot_ways

    return odds_of("A shot", shot_ways())


class Biplanes(OnTable):
    state: State

    def name_of(self, piece: int) -> str:
        return self.table.name(piece)

    def named(self) -> State:
        view = super().named()
        view.names = view.players
        return view

    def scene(self) -> Json:
        return dict(super().scene(), unit="barrels")

    def describe(self, piece: int) -> Json:
        return dict(super().describe(piece), shape="biplane")

    def view(self) -> Json:
        state, view = self.state, super().view()
        if state.phase > DEPLOYING:
            view["active"] = state.turn
        if state.tracked and state.phase >= AIMING:
            view["line"] = in_mm(state.line_of_fire(state.pose(state.turn)))
        return view

    def odds(self) -> Steps[list[Json]]:
        yield False
        return [_shot_odds()] if self.state.phase >= AIMING else []

    def call(self, event: Event) -> Json:
        if event[0] != SHOWED:
            return {}
        _, _, colour, face = event
        return {"colour": COLOURS[colour], "dice": [face] if face else None}

    def step(self, before: State, action: Action, events: list[Event], after: State) -> Json:
        step = super().step(before, action, events, after)
        if find(events, ATTACKED):
            step["shot"] = self.shot(before, before.turn, after)
        return step

    def flight(self, before: State, move: Event) -> list[Pose]:
        kind, piece, how = move
        return self._path(before, piece, (FLY if kind == SWUNG else BARREL, how))

    def _path(self, state: State, piece: int, move: Action) -> list[Pose]:
        start = state.pose(piece)
        end = state.destination(start, move)
        return [start, state.nose(start) + (end[2] if move[0] == FLY else start[2],), end]

    def ask(self, earlier: Earlier) -> Steps[Ask]:
        state = self.state
        piece, name = state.turn, self.name_of(state.turn)
        if state.phase == MOVING:
            return (yield from self._ask_move())
        if state.phase == DEPLOYING:
            ask, offered = Ask(f"Place {name}'s plane", piece=piece), state.choices()
            pose = offered[0][2:] if offered else (state.width // 2, state.depth // 2, 0)
            self.offer_place(ask, piece, pose, (0, 0, state.width, state.depth), _TURN)
            return ask
        move = Move(state, piece, (), ())
        if earlier in ((CRASH,), (PILE_UP,)):
            return self.ask_crash(move) if earlier == (CRASH,) else self.ask_pile_up(move)
        prompt = f"Fly {name}'s plane, then say what happened" if move.endings else "Any shot?"
        ask = Ask(prompt, piece=piece)
        for shot in move.landed.choices():
            if shot[0] == FIRE:
                label = "Fire at " + self.name_of(shot[1])
                ask.offer(label, move.clear_then(shot), target=shot[1], odds=_shot_odds())
        self.finish_report(ask, move)
        return ask

    def _ask_move(self) -> Steps[Ask]:
        state, piece = self.state, self.state.turn
        pose, angle = state.pose(piece), 0
        ask = Ask(f"Fly {self.name_of(piece)}'s plane", piece=piece)
        for tried in _ANGLES:
            yield True
            if state.on_table(state.destination(pose, (FLY, tried))):
                angle = tried
                if not state.collisions(piece, (FLY, tried)):
                    break
        swing: Json = {
            "kind": "swing",
            "pivot": in_mm(state.nose(pose)),
            "heading": pose[2],
            "angle": angle,
            "least": -180,
            "most": 180,
            "length": mm(state.length),
            "width": mm(state.breadth),
            "reach": mm(state.length + state.half_base),
            "line": mm(2 * state.line_of_fire(pose)[4]),
        }
        ghost = in_mm(state.destination(pose, (FLY, angle)))
        ask.offer_free("Fly", 1, lambda to: (FLY, to), piece=piece, ghost=ghost, free=swing)
        for side, way in enumerate(("left", "right")):
            yield True
            foreseen = self.try_out((BARREL, side))
            if not foreseen.get("refusal"):
                path = list(map(in_mm, self._path(state, piece, (BARREL, side))))
                foreseen.update({"piece": piece, "ghost": path[-1], "path": path})
                ask.offer("Barrel-roll " + way, [(BARREL, side)], **foreseen)
        return ask

    def ask_dice(self) -> Ask:
        state, is_attack = self.state, self.state.phase == ATTACKING
        name = self.name_of(state.turn if is_attack else state.target)
        ask = Ask(
            f"{name}: roll to {'hit' if is_attack else 'dodge'}. Which colour shows?",
            detail=None if is_attack else f"{name} needs {COLOURS[state.colour]}.",
        )
        for colour in (1, 0):
            label, faces = COLOURS[colour], list(range(2 - colour, 7, 2))
            ask.offer(label[0].upper() + label[1:], [(COLOUR, colour)], dice=faces)
        return ask

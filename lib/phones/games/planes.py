"""What Jets and Biplanes share on the page: pieces on a table, deploying, and a real crash."""

from __future__ import annotations

from engine.actions import CLEAR, COLLIDE, FIRE, PASS, PLACE
from engine.events import BARREL_ROLLED, CAN_HIT, COLLIDED, FLEW, SWUNG
from engine.game import NOBODY
from engine.geometry import MM
from engine.planes import UNPLACED
from phones.asks import Ask, Form, follow_up, labels
from phones.games.presenter import Presenter, find

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.game import Action, Event
    from engine.geometry import Pose
    from engine.planes import Planes
    from phones.asks import Deed, Earlier, Json

# The questions about a move on a real table. The open one is last in the earlier answers.
REPORT, CRASH, PILE_UP, SIGHTING = range(4)


def in_mm(place: tuple[int, ...]) -> list[int]:
    """Convert a pose or a box to the page's units."""
    return [number if at == 2 else mm(number) for at, number in enumerate(place)]


def mm(length: int) -> int:
    return (length + MM // 2) // MM


class Move:
    """A move on a real table, whose outcome the players have yet to report."""

    def __init__(self, state: Any, piece: int, made_by: Deed, earlier: Earlier) -> None:
        """Take the state after the move.

        `made_by` holds any actions that the referee still needs to reach that state, and `earlier`
        the answers that chose the move.
        """
        self.state, self.piece = state, piece
        self._made_by, self._earlier = list(made_by), earlier
        self.endings = [each for each in state.choices() if each[0] not in (CLEAR, FIRE, PASS)]
        self.landed, self._clear = state, [(CLEAR,)] * bool(self.endings)
        if self.endings:
            self.landed = state.copy()
            self.landed.perform((CLEAR,))
        self.may_shoot = PASS in self.landed.PHASES[self.landed.phase][1]

    def ending_in(self, crash: Action) -> Deed:
        return self._made_by + [crash]

    def clear_then(self, shot: Action) -> Deed:
        return self._made_by + self._clear + [shot] * self.may_shoot

    def turn_to(self, question: int) -> Deed:
        return follow_up(*self._earlier + (question,))


class OnTable(Presenter):
    state: Planes

    def name_of(self, piece: int) -> str:
        return self.state.names[piece]

    def flight(self, before: Any, move: Event) -> list[Pose]:
        """List the poses of a piece along its template, from where it stood to where it lands."""
        raise NotImplementedError

    def describe_ending(self, ending: Action) -> str:
        """Say how a move ended, or return "" for an ending that `ask_pile_up` covers."""
        return "It hit " + self.name_of(ending[1])

    def obstacles(self, move: Move) -> list[tuple[int, str]]:
        """List what a move can have met, each by its number in COLLIDE and its name."""
        return [(one, self.name_of(one)) for one in move.state.pieces() if one != move.piece]

    # Watching

    def scene(self) -> Json:
        state, setup = self.state, self.state.setup
        table: Json = {"width": mm(state.width), "depth": mm(state.depth), "base": setup["base"]}
        table.update(self.describe_table())
        return {"rounds": setup["rounds"], "table": table if setup["mode"] == "tracked" else None}

    def describe_table(self) -> Json:
        return {"terrain": [], "key": {}, "exits": []}

    def describe(self, piece: int) -> Json:
        owner, full = self.state.owners[piece], self.state.full_hp[piece]
        return {"name": self.name_of(piece), "owner": owner, "full": full}

    def pieces(self, state: Any) -> list[Json]:
        pieces: list[Json] = []
        for piece, hp in enumerate(state.hp):
            is_there = state.tracked and state.heading[piece] != UNPLACED
            at = in_mm(state.pose(piece)) if is_there else None
            pieces.append({"at": at, "hp": hp, "flying": bool(state.flying[piece])})
        return pieces

    def view(self) -> Json:
        state, standing = self.state, self.state.standing()
        out = [seat for seat in range(len(state.players)) if seat not in standing]
        return {"out": out, "target": None if state.target == NOBODY else state.target}

    def step(self, before: Any, action: Action, events: list[Event], after: Any) -> Json:
        if not after.tracked:
            return {}
        flown, moves, step = find(events, FLEW, SWUNG, BARREL_ROLLED), [], {}
        for piece in before.pieces():
            at, end = before.pose(piece), after.pose(piece)
            if flown and flown[1] == piece:
                path = self.flight(before, flown)
                moves.append({"piece": piece, "flown": True, "path": list(map(in_mm, path))})
                at = path[-1]
                if met := find(events, COLLIDED):
                    other = after.pose(met[2])
                    step["bump"] = [mm((at[axis] + other[axis]) // 2) for axis in (0, 1)]
            if at != end and at[2] != UNPLACED:
                moves.append({"piece": piece, "flown": False, "path": [in_mm(at), in_mm(end)]})
        return dict(step, moves=moves or None)

    def shot(self, before: Any, piece: int, after: Any, is_weapon: bool = False) -> Json:
        """Describe the shot that an action has settled."""
        target = before.target
        damage = before.hp[target] - after.hp[target]
        return {"piece": piece, "target": target, "damage": damage, "weapon": is_weapon}

    # Asking

    def forecast(self, events: list[Event]) -> Json:
        told = list(zip(events, self.words(events)))
        harms = [text for event, text in told if event[0] == COLLIDED]
        shots = [text for event, text in told if event[0] == CAN_HIT]
        return {"warning": ". ".join(harms) or None, "detail": ". ".join(shots) or None}

    def offer_place(
        self, ask: Ask, piece: int, pose: tuple[int, ...], zone: tuple[int, ...], turn: int
    ) -> None:
        """Offer to deploy a piece anywhere in a zone, starting from this pose."""
        ask.offer_free(
            "Place " + self.name_of(piece),
            3,
            lambda x, y, heading: (PLACE, piece, x * MM, y * MM, heading % 360),
            piece=piece,
            ghost=in_mm(pose),
            free={"kind": "place", "zone": list(map(mm, zone)), "turn": turn},
        )

    def finish_report(self, ask: Ask, move: Move) -> None:
        """Add the choices other than shots: no shot, and a crash."""
        ask.offer("No shot" if move.may_shoot else "Done", move.clear_then((PASS,)), usual=True)
        if move.endings:
            ask.offer("It crashed", move.turn_to(CRASH))

    def ask_crash(self, move: Move) -> Ask:
        ask = Ask(f"How did {self.name_of(move.piece)}'s move end?", piece=move.piece)
        for ending in move.endings:
            if label := self.describe_ending(ending):
                ask.offer(label, move.ending_in(ending))
        if self.obstacles(move)[1:]:
            ask.offer("It hit several things", move.turn_to(PILE_UP))
        ask.offer("Back", move.turn_to(REPORT))
        return ask

    def ask_pile_up(self, move: Move) -> Ask:
        obstacles, back = self.obstacles(move), move.turn_to(CRASH)

        def resolve(picks: list[int]) -> Deed:
            met = [obstacle[0] for obstacle, is_met in zip(obstacles, picks) if is_met]
            return move.ending_in((COLLIDE,) + tuple(met)) if met else back

        prompt = f"What did {self.name_of(move.piece)} hit?"
        form = Form(prompt, "Done", resolve, back, piece=move.piece)
        for _, name in obstacles:
            form.add_part(name, labels("Missed", "Hit"), chosen=0)
        return form

"""Jets on the page: its fighters and terrain, and which question each moment calls for."""

from __future__ import annotations

from engine.actions import COLLIDE, FIRE, MOVE
from engine.events import ATTACKED, COLLIDED, DESTROYED, FLEW, ROLLED, VOLLEY
from engine.game import NOBODY
from engine.jets.flight import BAND
from engine.jets.odds import SUCCESS
from engine.jets.phases import (
    A_PEAK,
    ACTIVATING,
    AIMING,
    ATTACKING,
    DEFENDING,
    DEPLOYING,
    ESCAPE,
    ESCAPED_OFF,
    FIRST,
    INITIATIVE,
    OFF,
    UNKNOWN,
)
from phones.asks import Ask
from phones.games import dials, shots, table_pilot
from phones.games.planes import CRASH, PILE_UP, REPORT, SIGHTING, Move, OnTable, in_mm, mm
from phones.games.presenter import find

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action, Event
    from engine.geometry import Pose
    from engine.jets.rules import State
    from phones.asks import Earlier, Json
    from phones.server import Steps

_TURN = 45  # degrees, by which a fighter is turned as it is deployed
_TERRAIN = ("cloud", "peak")
_KEY = ("Cloud: one more die to defend", "Peak: 1 damage, and no shot")
_FAR_EDGES = ((0, 1, 1, 1), (0, 0, 1, 0), (1, 0, 1, 1), (0, 0, 0, 1))  # in widths and depths
_FACING = {0: "away", 90: "right", 180: "the near edge", 270: "left"}
_ENDINGS: dict[Action, str] = {
    (OFF,): "It left the table",
    (ESCAPED_OFF,): "It escaped by the far edge",
    (COLLIDE, A_PEAK): "It hit a peak",
}


class Jets(OnTable):
    state: State

    def headline(self) -> str:
        return "Initiative" if self.state.phase == INITIATIVE else super().headline()

    def set_out(self) -> list[str]:
        state, setup = self.state, self.state.setup
        if not (setup.title or setup.terrain or setup.starts):
            return []
        lines = [
            f"Mark out a table {mm(state.width)} mm wide and {mm(state.depth)} mm deep. "
            f"{self.table.name(0)} sits at the near edge."
        ]
        where = "with its middle {} mm from the left and {} mm from the near edge."
        for kind, x, y, side in setup.terrain:
            lines.append(
                f"Lay a {_TERRAIN[kind]} {mm(side)} mm square, " + where.format(mm(x), mm(y))
            )
        for piece, x, y, heading in setup.starts:
            facing = _FACING.get(heading, f"{heading} degrees")
            lines.append(f"Put {state.names[piece]} facing {facing}, " + where.format(mm(x), mm(y)))
        if len(setup.starts) < len(state.names):
            rest = "the others" if setup.starts else "your fighters"
            lines.append(f"Take turns to put {rest} within {setup['zone']} mm of their own edges.")
        return lines

    # Watching

    def scene(self) -> Json:
        # The history comes next, and its first step has more to load than a key can wait for.
        import engine.jets.deployment  # noqa: F401

        return dict(super().scene(), unit="HP")

    def describe_table(self) -> Json:
        state, setup = self.state, self.state.setup
        size = mm(state.width), mm(state.depth)
        exits = []
        for goal in setup.goals:
            if goal[1] == ESCAPE:
                corners = _FAR_EDGES[state.owners[goal[2]]]
                edge = [share * length for share, length in zip(corners, size * 2)]
                exits.append({"piece": goal[2], "edge": edge})
        return {
            "arc": state.arc,
            "ranges": [mm(band * BAND) for band in (1, 2, 3)],
            "terrain": [
                {"kind": _TERRAIN[kind], "box": in_mm((x, y, 0, side // 2, side // 2))}
                for kind, x, y, side in sorted(setup.terrain)  # peaks last, over any cloud
            ],
            "key": {_TERRAIN[square[0]]: _KEY[square[0]] for square in setup.terrain},
            "exits": exits,
        }

    def describe_player(self, seat: int) -> Json:
        from engine.jets.objectives import ways_to_win

        setup, names = self.state.setup, self.state.names
        if not setup.goals:
            return {}
        return {"goal": ", or ".join(ways_to_win(setup, setup.teams[seat], names))}

    def describe(self, piece: int) -> Json:
        fighter, told = self.state.fighters[piece], super().describe(piece)
        told.update({"kind": fighter.name, "attack": fighter.attack, "defence": fighter.defence})
        told["shape"] = "jet" if fighter.dial else "balloon"
        if fighter.weapon or fighter.ability:
            told.update(shots.describe_arms(fighter))
        return told

    def pieces(self, state: State) -> list[Json]:
        pieces = super().pieces(state)
        if advanced := shots.as_advanced(state):
            from engine.jets.arms import ANY_NUMBER

            for piece, told in enumerate(pieces):
                if state.fighters[piece].weapon and advanced.ammo[piece] != ANY_NUMBER:
                    told["shots"] = advanced.ammo[piece]
                if piece == advanced.escaped:
                    told["escaped"] = True
        return pieces

    def view(self) -> Json:
        active = self.state.active
        return dict(super().view(), active=None if active == NOBODY else active)

    def odds(self) -> Steps[list[Json]]:
        state, chances = self.state, []
        if state.phase in (ATTACKING, DEFENDING):
            return [shots.declared_odds(state)]
        if state.phase == AIMING and state.makes_calls:
            for shot in state.choices():
                yield True
                if shot[0] == FIRE:
                    chances.append(shots.odds(state, shots.terms(state, shot)))
        return chances

    def call(self, event: Event) -> Json:
        if event[0] == FLEW:
            return {"maneuver": dials.shape(event[2])}
        return {"success": SUCCESS} if event[0] == VOLLEY else {}

    def advice(self, before: State, events: list[Event]) -> list[Json]:
        met = find(events, COLLIDED)
        if before.tracked or before.setup["bump"] != "back" or not met:
            return []
        is_down = (DESTROYED, met[1]) in events
        return [] if is_down else [{"text": f"Slide {before.names[met[1]]} back until clear"}]

    def step(self, before: State, action: Action, events: list[Event], after: State) -> Json:
        step = super().step(before, action, events, after)
        if attack := find(events, ATTACKED):
            advanced = shots.as_advanced(before)
            is_weapon = bool(advanced and advanced.weapon)
            step["shot"] = self.shot(before, before.active, after, is_weapon)
            step["odds"] = shots.odds_of_dice("That shot", attack[3:])
        return step

    def flight(self, before: State, move: Event) -> list[Pose]:
        return dials.path(before, move[1], move[2])

    # Asking

    def ask(self, earlier: Earlier) -> Steps[Ask]:
        state = self.state
        if state.phase == DEPLOYING:
            return (yield from self._ask_place())
        if state.phase != ACTIVATING:
            move = Move(state, state.active, (), ())
            return (yield from self.ask_report(move, earlier[0] if earlier else REPORT))
        if state.tracked or self.table.is_human(state.turn):
            return (yield from self._ask_mover())
        return (yield from table_pilot.ask(self, earlier))

    def _ask_place(self) -> Steps[Ask]:
        state, ask = self.state, Ask("Place a fighter")
        offered = {action[1]: action[2:] for action in state.choices()}
        yield True
        from engine.jets.deployment import places, zone

        for piece in state.ready():
            pose = offered.get(piece) or next(places(state, piece))
            self.offer_place(ask, piece, pose, zone(state, state.turn), _TURN)
        return ask

    def _ask_mover(self) -> Steps[Ask]:
        state = self.state
        moves = state.choices()
        is_printed = any(move[2:] for move in moves)
        ask = Ask("Turn over a dial. What does it show?" if is_printed else "Which fighter moves?")
        for move in moves:
            piece, name = move[1], state.names[move[1]]
            if move == (MOVE, piece):
                ask.offer("Move " + name, [move], piece=piece, detail=state.fighters[piece].name)
            else:
                yield True
                choice = dials.choice(state, piece, move[2])
                ask.offer(str(choice.pop("label")), [move], group=name + "'s dial shows", **choice)
        return ask

    def ask_report(self, move: Move, question: int) -> Steps[Ask]:
        """Ask one of the questions about a move that has been made."""
        if question in (CRASH, PILE_UP):
            return self.ask_crash(move) if question == CRASH else self.ask_pile_up(move)
        if question == SIGHTING:
            return (yield from table_pilot.ask_sighting(move))
        state, piece = move.state, move.piece
        maneuver, name = state.dials[piece], state.names[piece]
        ask = Ask(
            f"Fly {name}, then say what happened" if move.endings else f"{name}: any shot?",
            piece=piece,
            maneuver=None if maneuver == UNKNOWN else dials.shape(maneuver),
            detail=None if move.may_shoot else f"{name} was rammed, so it has no shot.",
        )
        if move.may_shoot and self.table.is_human(state.turn):
            yield from shots.offer_shots(ask, move)
        elif move.may_shoot:
            ask.offer("It has a target", move.turn_to(SIGHTING))
        self.finish_report(ask, move)
        return ask

    def describe_ending(self, ending: Action) -> str:
        if ending in _ENDINGS or ending[2:]:
            return _ENDINGS.get(ending, "")
        return super().describe_ending(ending)

    def obstacles(self, move: Move) -> list[tuple[int, str]]:
        has_peaks = (COLLIDE, A_PEAK) in move.endings
        return super().obstacles(move) + [(A_PEAK, "A peak")] * has_peaks

    def before_roll(self) -> str:
        state, news = self.state, self.referee.news
        if state.phase != INITIATIVE or state.setup["dials"] != "physical":
            return ""
        is_tie = news and find(news[2], ROLLED)
        return "" if is_tie else "Set your dials, and lay them all face down."

    def ask_dice(self) -> Ask:
        state = self.state
        if state.phase != INITIATIVE:
            return shots.ask_hits(state, self.table)
        ask = Ask("All roll a die. Who goes first?", detail=self.before_roll() or None)
        for player in state.rollers:
            ask.offer(self.table.name(player), [(FIRST, player)])
        return ask

    def ask_plan(self, seat: int, is_secret: bool) -> Steps[Ask | None]:
        return dials.ask(self.state, seat, is_secret)

    def forced_plan(self) -> Ask | None:
        return dials.forced(self.state, self.table)

    def standing_plan(self, seat: int) -> list[int]:
        return dials.standing(self.referee.view(seat), seat)

    def has_secrets(self, seat: int) -> bool:
        state = self.state
        return any(
            state.concealed >> piece & 1 and (state.planners() or piece in state.waiting)
            for piece in dials.fighters_of(state, seat)
        )

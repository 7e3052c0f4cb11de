"""A move that the players say has ended badly: what it met, and what that costs."""

from __future__ import annotations

from engine import events as kinds
from engine.actions import COLLIDE
from engine.game import find
from engine.jets.fighters import maneuver_name
from engine.jets.phases import A_PEAK, ESCAPED_OFF, OFF
from games.jets.pictures import CRASHES, flown_by
from games.table import HURT, UNHURT
from ui.canvas import BODY, FOOT, WIDTH
from ui.flows import wait_for
from ui.icons import KEY_A, KEY_B
from ui.keys import A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action, Event
    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow

_ENDINGS = (
    ("Off the table", (OFF,)),
    ("Escaped by the far edge", (ESCAPED_OFF,)),
    ("On a peak", (COLLIDE, A_PEAK)),
)


def ask_crash(table: Table[State], moved: State) -> Flow[Action | None]:
    """Ask what a fighter crashed into. Return the action, or None if the player backs out."""
    from ui.widgets import choose

    piece, offered = moved.active, moved.choices()
    # Each is its words, whether the pieces met are still to be asked, and its action.
    endings: list[tuple[str, bool, Action]] = [("Touching a piece", True, (COLLIDE,))]
    endings += [(label, False, action) for label, action in _ENDINGS if action in offered]
    if (COLLIDE, A_PEAK) in offered:
        endings.append(("Both a piece and a peak", True, (COLLIDE, A_PEAK)))
    labels = [label for label, _, _ in endings]
    chosen = yield from choose(table.canvas, flown_by(table, piece) + " ends up", labels)
    if chosen is None:
        return None
    _, has_met, action = endings[chosen]
    if not has_met:
        return action
    from games.planes.collisions import ask_collisions

    collision = yield from ask_collisions(table, piece)
    return collision and collision + action[1:]


def report_crash(table: Table[State], before: State, piece: int, events: list[Event]) -> Flow:
    """Show what a crash did, until A. If the device called it, B shows the move."""
    state, canvas, kind = table.state, table.canvas, find(events, *CRASHES)[0]
    is_called = before.makes_calls
    table.speaker.play(HURT if find(events, kinds.DAMAGED, kinds.FLEW_OFF) else UNHURT)
    while table.state is state:
        flew = f" {maneuver_name(find(events, kinds.FLEW)[2])}" if is_called else ""
        canvas.page(flown_by(table, piece) + flew, "No shot")
        canvas.banner(CRASHES[kind], BODY)
        lines = [_toll(before, state, events), _way_out(table, piece, events)]
        canvas.prose("\n".join(lines), 0, BODY + 17)
        if canvas.animates and not is_called and find(events, kinds.DESTROYED):
            from games.planes.explosion import explode

            yield from explode(canvas, WIDTH // 2, FOOT // 2 + 4)
        canvas.footer(f"{KEY_B} Moves" * is_called, KEY_A + " Next")
        if (yield from wait_for(A, B if is_called else A)) == A:
            return
        from games.jets.calls import show_moves

        yield from show_moves(table)


def _toll(before: State, state: State, events: list[Event]) -> str:
    """Say what a crash cost, in at most two lines."""
    hurt = [(state.names[at], hp) for at, hp in enumerate(state.hp) if hp < before.hp[at]]
    if len(hurt) > 3:
        return "HP left: " + ", ".join([f"{name} {hp}" for name, hp in hurt])
    tolls = [f"{name} has {hp} HP" if hp else f"{name} is down" for name, hp in hurt]
    held = {state.names[event[1]] for event in events if event[0] == kinds.ARMOUR_HELD}
    if held and len(tolls) < 3:
        tolls.append(" and ".join(sorted(held)) + "'s armour holds")
    return ", ".join(tolls)


def _way_out(table: Table[State], piece: int, events: list[Event]) -> str:
    """Say how far past the edge it went, or how the players are to slide its miniature."""
    state, name = table.state, table.state.names[piece]
    if past := find(events, kinds.PAST_THE_EDGE):
        _, distance = past
        return f"Past the edge by {distance} mm"
    if slid := find(events, kinds.SLID_BACK, kinds.SLID_ON):
        way, _, distance = slid
        return f"Slide {name} {'back' if way == kinds.SLID_BACK else 'forward'} {distance} mm"
    must_slide = table.setup["bump"] == "back" and state.flying[piece] and not state.tracked
    return f"Slide {name} back until clear" if must_slide and find(events, kinds.COLLIDED) else ""

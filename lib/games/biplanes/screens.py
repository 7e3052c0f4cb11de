"""Which screen each moment of Biplanes calls for."""

from __future__ import annotations

from engine import events as kinds
from engine.actions import CLEAR, COLLIDE, FIRE, PASS, PLACE, ROLL
from engine.biplanes import rules
from engine.biplanes.odds import COLOURS, shot_ways
from engine.game import find
from engine.wording import sentences
from games.biplanes.flying import choose_move
from games.biplanes.pictures import barrels, draw_barrels, draw_move, in_words, listed
from games.planes import accept_or_dispute, deploy, panel, show_placed
from games.radar import PANEL, Radar
from games.table import HURT, UNHURT
from ui.canvas import BODY, FOOT, LINE, WIDTH
from ui.dice import draw_die, tumble
from ui.icons import KEY_A
from ui.keys import A
from ui.odds import percent
from ui.widgets import Menu, message, wait_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.biplanes.rules import State
    from engine.game import Action, Event
    from games.table import Table
    from ui.keys import Flow


def decide(table: Table[State]) -> Flow:
    phase = table.state.phase
    if phase == rules.DEPLOYING:
        yield from deploy(table, 1)
    elif phase == rules.MOVING:
        yield from choose_move(table)
    else:
        yield from _call_and_aim(table)


def before_roll(table: Table[State]) -> Flow:
    yield from ()


def key_in(table: Table[State]) -> Flow[Action]:
    state = table.state
    attacking = state.phase == rules.ATTACKING
    name = table.name(state.turn if attacking else state.target)
    table.canvas.page(f"{name}: roll to " + ("hit" if attacking else "evade"))
    rows = (("Red", "1, 3, 5"), ("Green", "2, 4, 6"))
    return rules.COLOUR, 1 - (yield from Menu(table.canvas, rows, y=BODY + LINE).choice())


def report(table: Table[State], before: State, action: Action, events: list[Event]) -> Flow:
    verb = action[0]
    if verb in (ROLL, rules.COLOUR):
        yield from _report_roll(table, before, action, events)
    elif verb in before.MOVES and before.makes_calls:
        if not (yield from _report_move(table, before, action, events)):
            return
    elif verb == PLACE and not table.is_human(before.turn):
        yield from show_placed(table, action[1])
    elif verb == COLLIDE:
        table.device.play_notes(HURT)
        lines = sentences(before, events, kinds.LOST_BARREL)
        yield from message(table.canvas, "Collision!", "\n".join(lines))
    if crashes := sentences(before, events, kinds.CRASHED):
        table.device.play_notes(HURT)
        yield from message(table.canvas, f"End of round {before.round}", "\n".join(crashes))


def _call_and_aim(table: Table[State]) -> Flow:
    """One list for the whole of a turn that players call, so that a quiet one is one press."""
    state, canvas, piece = table.state, table.canvas, table.state.turn
    calling, ways = state.phase == rules.CALLING, shot_ways()
    title = table.name(piece) + (": fly, then say" if calling else ": fire?")
    canvas.page(title, f"R{state.round}")
    targets = state.targets(piece, state.pose(piece)) if state.makes_calls else state.enemies(piece)
    if state.makes_calls:
        pose = state.pose(piece)
        radar = Radar(canvas, state, [pose] + [state.pose(target) for target in targets])
        radar.ray(state.nose(pose), pose[2], 2 * state.length, 2)
    else:
        draw_barrels(canvas, state)
    actions: list[Action] = [(FIRE, target) for target in targets]
    odds = percent(ways[1], sum(ways))
    rows = [f"Fire at {state.names[target]}, {odds}" for target in targets]
    at = len(rows) if state.makes_calls else 0
    actions.insert(at, (PASS,))
    rows.insert(at, "Hold fire" if state.makes_calls else "No shot")
    chosen = yield from Menu(canvas, rows + ["Collided"] * calling, x=PANEL - 2).choice()
    if chosen < len(actions):
        if calling:
            table.decide((CLEAR,))
        table.decide(actions[chosen])
        return
    with table.borrow():
        from games.collisions import ask_collisions

        if collision := (yield from ask_collisions(table, piece)):
            table.decide(collision)


def _report_move(
    table: Table[State], before: State, move: Action, events: list[Event]
) -> Flow[bool]:
    canvas, piece = table.canvas, before.turn
    start, scene = before.pose(piece), before.copy()
    scene.x[piece], scene.y[piece], scene.heading[piece] = end = table.state.pose(piece)
    targets = [event[2] for event in events if event[0] == kinds.CAN_HIT]
    enemy = find(events, kinds.CAN_HIT, kinds.NO_SHOT)[2]
    met = [event[2] for event in events if event[0] == kinds.COLLIDED]
    call = f"Rams {listed(scene, met)}: a barrel each.\n" if met else ""
    if targets:
        call += f"On the line of fire: {listed(scene, targets)}"
    else:
        missed = find(events, kinds.OFF_THE_LINE)[1]
        call += f"No shot: {missed}mm from hitting {scene.names[enemy]}"
    if met:
        table.device.play_notes(HURT)
    canvas.page("Plane " + scene.names[piece], in_words(move))
    radar = Radar(canvas, scene, (start, end, scene.pose(enemy)))
    draw_move(radar, scene, start, move, end)
    panel(canvas, call)
    return (yield from accept_or_dispute(table, piece))


def _report_roll(table: Table[State], before: State, roll: Action, events: list[Event]) -> Flow:
    state, canvas, target = table.state, table.canvas, before.target
    defending, name = before.phase == rules.DEFENDING, before.names[target]
    if roll[0] == rules.COLOUR and not defending:
        return  # they have just read that die themselves
    fresh = canvas.holds != "attack die"
    if fresh:
        canvas.page(f"{before.names[before.turn]} fires at {name}")
        canvas.text(before.names[before.turn], 0, 16)
    y = 29 if defending else 12
    if defending and fresh:
        attack = table.latest(ROLL, skip=1) if roll[0] == ROLL else ()
        draw_die(canvas, 12, 12, attack[1] if attack else 0)
        canvas.text(COLOURS[before.colour].upper(), 32, 16)
    if defending:
        canvas.text(name, 0, y + 4)
    if roll[0] == ROLL:
        yield from tumble(table.device, 12, y, roll[1:])
    else:
        draw_die(canvas, 12, y, 0)
    colour = COLOURS[find(events, kinds.SHOWED)[2]]
    canvas.text(colour.upper(), 32, y + 4)
    canvas.show_part()
    canvas.fill(0, FOOT - 10, WIDTH, LINE, 0)
    canvas.holds = "attack die" * (not defending)
    if not defending:
        canvas.text(f"{name} needs {colour} to evade", 0, FOOT - 10)
        canvas.footer("", f"{KEY_A} {name} rolls")
    else:
        hit = find(events, kinds.LOST_BARREL)
        canvas.text("A hit!" if hit else "The same colour", 0, FOOT - 10)
        canvas.right(barrels(state, target), FOOT - 10)
        canvas.footer(name + (" loses a barrel" if hit else " evades"), KEY_A)
        table.device.play_notes(HURT if hit else UNHURT)
    yield from wait_for(A)

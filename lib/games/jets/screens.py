"""Which screen each moment of Jets calls for, and those of initiative and movement."""

from __future__ import annotations

from engine import load
from engine.actions import COLLIDE, MOVE, PLACE, ROLL
from engine.game import tell
from engine.jets import rules
from engine.jets.fighters import MANEUVERS
from engine.planes import COLLIDED
from games.jets import attack
from games.jets.dials import set_dials
from games.jets.pictures import called, draw_arc, draw_arrow, in_words
from games.jets.secrecy import hand_over, in_private
from games.planes import accept_or_dispute, panel
from games.radar import PANEL, Radar, nearest_enemy
from shell.table import HURT
from ui.canvas import FOOT, WIDTH
from ui.dice import tumble
from ui.icons import KEY_A
from ui.keys import A
from ui.widgets import Menu, message, wait_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action, Event
    from shell.table import Table
    from ui.keys import Flow


def decide(table: Table) -> Flow:
    phase, player = table.state.phase, table.state.turn
    if phase == rules.DEPLOYING:
        yield from table.visit("games.placing", "deploy", 45)
    elif phase == rules.DIALLING:
        yield from in_private(table, player, lambda: set_dials(table, player))
    elif phase == rules.ACTIVATING:
        yield from _activate(table)
    elif phase == rules.CALLING:
        yield from load("games.jets.at_table").call_move(table)
    else:
        yield from attack.aim(table)


def before_roll(table: Table) -> Flow:
    """The hand-over after the dials, which a tie for initiative does not repeat."""
    log = table.match.log
    tied = len(log) and log.verb(len(log) - 1) == ROLL and table.memory.pop("tie", 0)
    if table.state.phase != rules.INITIATIVE or tied:
        return
    if table.setup["dials"] == "physical":
        yield from hand_over(table, "Set dials", "Lay them face down.", "when all are set")
    elif table.humans() > 1:
        yield from hand_over(table, "Dials set", "Put me where all can see.", "to roll")


def key_in(table: Table) -> Flow:
    return load("games.jets.real_dice").key_in(table)


def report(table: Table, before: rules.State, action: Action, events: list[Event]) -> Flow:
    verb = action[0]
    if verb == ROLL and before.phase == rules.INITIATIVE:
        yield from _report_initiative(table, before, action[1:])
    elif verb == ROLL:
        yield from attack.report_roll(table, before, action[1:])
    elif verb == rules.HITS:
        yield from load("games.jets.real_dice").report_hits(table, before)
    elif verb == MOVE and before.makes_calls:
        yield from _report_move(table, before, action[1], events)
    elif verb == PLACE and not table.is_human(before.turn):
        yield from table.visit("games.placing", "show_placed", action[1])
    elif verb in (COLLIDE, rules.OFF):
        table.device.play_notes(HURT)
        lines = [tell(event) for event in events if event[0] in (rules.DAMAGED, rules.DESTROYED)]
        title = "Collision! No shot" if verb == COLLIDE else "Off the table"
        yield from message(table.canvas, title, "\n".join(lines))


def _report_initiative(table: Table, before: rules.State, faces: Action) -> Flow:
    state, canvas = table.state, table.canvas
    canvas.page(f"Round {state.round}", "Initiative")
    left = (WIDTH - len(faces) * 28) // 2 + 7
    for index, player in enumerate(before.rollers):
        canvas.centre(state.players[player], 14, left + index * 28 + 7)
    yield from tumble(table.device, left, 24, faces, max(faces), 28)
    if state.phase == rules.INITIATIVE:
        table.memory["tie"] = 1
        canvas.footer("A tie: roll again", KEY_A)
    else:
        canvas.footer(f"Player {state.players[state.turn]} goes first", KEY_A)
    yield from wait_for(A)


def _activate(table: Table) -> Flow:
    state, canvas = table.state, table.canvas
    ready, chosen = state.ready(), 0
    if len(ready) > 1:
        canvas.page("Player " + state.players[state.turn], "Move which?")
        if state.tracked:
            Radar(canvas, state, [state.pose(piece) for piece in state.pieces()])
        else:
            load("games.jets.at_table").draw_squads(canvas, state)
        canvas.right(KEY_A + " Reveal", FOOT)
        rows = [called(state, piece, 44) for piece in ready]
        chosen = yield from Menu(canvas, rows, x=PANEL, bottom=FOOT).pick(False)
    table.play((MOVE, ready[chosen]))


def _report_move(table: Table, before: rules.State, piece: int, events: list[Event]) -> Flow:
    """The radar after a tracked move, with the call and its reason."""
    canvas, maneuver = table.canvas, MANEUVERS.index(events[0][2])
    start = before.pose(piece)
    # Drawn from the state before, so that those it destroys are still there to be seen.
    scene = before.copy()
    scene.x[piece], scene.y[piece], scene.heading[piece] = end = table.state.pose(piece)
    enemy = nearest_enemy(scene, piece)
    met = [event[2] for event in events if event[0] == COLLIDED]
    if met:
        lost = [event[1] for event in events if event[0] == rules.DESTROYED]
        others = ", ".join(met) if len(met) < 4 else f"{len(met)} others"
        call = f"Collides with {others}. " + (
            f"{lost[0] if len(lost) == 1 else len(lost)} destroyed!" if lost else "1 HP each."
        )
    elif not table.state.flying[piece]:
        call = "Off the table: destroyed!"
    elif piece in before.shaken:
        call = "Was rammed: no shot"
    else:
        lead = "No shot at"
        for other in scene.enemies(piece):
            if scene.shot_range(piece, other):
                lead, enemy = "Can hit", other
                break
        call = f"{lead} {scene.names[enemy]}\n{scene.explain_shot(piece, enemy)}"
        if lead == "Can hit":
            call = call.replace(" mm", "mm")  # so that it keeps to one line
    if met or not table.state.flying[piece]:
        table.device.play_notes(HURT)
    canvas.page(called(scene, piece), in_words(maneuver))
    radar = Radar(canvas, scene, (start, end, scene.pose(enemy)))
    radar.line(start, end, 3)
    draw_arc(radar, scene, piece)
    panel(canvas, call)
    draw_arrow(canvas, 94, 54, maneuver, 5)
    yield from accept_or_dispute(table, piece)

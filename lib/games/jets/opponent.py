"""The computer's fighters at a real table. It cannot see, so it asks the players."""

from __future__ import annotations

from binascii import crc32

from engine.actions import CLEAR, FIRE, MOVE, PASS, ROLL
from engine.dice import PILOT_STREAM, seeded
from engine.geometry import rotate
from engine.jets.fighters import maneuver_name
from engine.jets.phases import CALLING
from engine.jets.pilots import table_pilot
from engine.packing import pack
from games.jets.at_table import reveal, take_report
from games.jets.pictures import as_advanced, called, flown_by, go_back, is_first_move
from games.jets.turns import GLYPHS
from ui.canvas import BODY, LINE
from ui.flows import wait_for
from ui.icons import JET, KEY_A, KEY_B, LEFT_RIGHT, UP_DOWN
from ui.keys import DOWN, LEFT, MORE, RIGHT, UP, A, B
from ui.widgets import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.game import Action
    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow

_PAD = (UP, RIGHT, DOWN, LEFT)  # clockwise, as are the next two
_QUARTERS = ("Ahead", "To its right", "Behind", "To its left")
_LEANS = ("A bit ahead", "A bit right", "A bit behind", "A bit left")
_SQUARELY = ("Dead ahead", "Square right", "Dead astern", "Square left")
_CLOCK_X, _CLOCK_Y, _RADIUS = 22, 36, 14
_WORDS_X = 52
_SMALL_INT = 0xFFFFFFF
# In table.notes, as the miniature may have moved by the time that the players leave a menu.
_ASKED_IN, _HOUR, _DISTANCE, _BLOCKED = "asked in", "hour", "distance", "blocked"


def fly(table: Table[State]) -> Flow:
    """Ask three questions, then show the pilot's maneuver.

    Right leads to its next best, and B starts again.
    """
    state, notes = table.state, table.notes
    piece = table_pilot.next_fighter(state)
    ranked = list(state.fighters[piece].dial)
    if len(ranked) == 1:
        key = yield from reveal(table, piece, ranked[0])
        yield from go_back(table) if key == B else take_report(table, key, (MOVE, piece, ranked[0]))
        return
    # Its whim comes of the position, so asking again, or a power cut, gives no fresh one.
    position = crc32(pack(state.pack() + list(table.latest(ROLL)))) & _SMALL_INT
    if notes.get(_ASKED_IN) != position:
        sighting = yield from _locate(table, piece)
        if not sighting:
            return
        notes[_HOUR], notes[_DISTANCE] = sighting
        notes[_ASKED_IN], notes[_BLOCKED] = position, 0
    whim = seeded(position, PILOT_STREAM)
    ranked = table_pilot.maneuvers(state, piece, notes[_HOUR], notes[_DISTANCE], whim)
    note = GLYPHS[RIGHT] + " Blocked?"
    while True:
        maneuver = ranked[notes[_BLOCKED] % len(ranked)]
        key = yield from reveal(table, piece, maneuver, note, RIGHT)
        if key == RIGHT:
            notes[_BLOCKED] += yield from _is_blocked(table, piece, maneuver)
        elif key == B or (yield from take_report(table, key, (MOVE, piece, maneuver))):
            del notes[_ASKED_IN]
            return


def _is_blocked(table: Table[State], piece: int, maneuver: int) -> Flow[bool]:
    """Ask before a maneuver is changed, as right may be the last answer, doubled."""
    canvas = table.canvas
    canvas.page(flown_by(table, piece), "Blocked?")
    canvas.banner(maneuver_name(maneuver), BODY + 2)
    canvas.prose("Would it leave the table, or land on something?", 0, BODY + 22)
    canvas.footer(KEY_B + " No, fly it", KEY_A + " Yes, another")
    return (yield from wait_for(A, B)) == A


def _locate(table: Table[State], piece: int) -> Flow[tuple[int, int] | None]:
    """Ask for the nearest enemy's hour on a clock, and its distance; or None for B."""
    answers = [(key, 3 * at, _QUARTERS[at]) for at, key in enumerate(_PAD)]
    runs = table_pilot.is_running(table.state, piece)
    question = "Where is its escape edge?" if runs else "Where is its nearest enemy?"
    hour = yield from _ask(table, piece, question, answers, is_first=True)
    if hour is None:
        yield from go_back(table)
        return None
    answers = [(_PAD[hour // 3], hour, _SQUARELY[hour // 3])]
    for lean in (-1, 1):
        toward = (hour // 3 + lean) % 4
        answers.append((_PAD[toward], hour + lean, _LEANS[toward]))
    hour = yield from _ask(table, piece, "Which way, more exactly?", answers)
    if hour is None:
        return None
    if runs:
        return hour % 12 or 12, table_pilot.FAR_OFF
    answers = [(key, at, table_pilot.DISTANCES[at]) for at, key in enumerate(_PAD)]
    distance = yield from _ask(table, piece, "How far, base to base?", answers, hour)
    return None if distance is None else (hour % 12 or 12, distance)


def _ask(
    table: Table[State],
    piece: int,
    question: str,
    answers: Sequence[tuple[int, int, str]],
    enemy_at: int | None = None,
    is_first: bool = False,
) -> Flow[int | None]:
    """Ask one question about the enemy.

    Each answer is a key, a number and its words; until `enemy_at` is known, the numbers are hours.
    """
    canvas = table.canvas
    canvas.page(flown_by(table, piece) + " first" * is_first_move(table), "Be its eyes")
    canvas.text(question, 0, BODY - 1)
    canvas.stamp(JET, _CLOCK_X, _CLOCK_Y)
    marks = {hour % 12: GLYPHS[key] for key, hour, _ in answers}
    if enemy_at is not None:
        marks = {enemy_at % 12: "x"}
    for hour in range(12):
        x, y = rotate(0, _RADIUS, 30 * hour)
        if hour in marks:
            canvas.stamp(marks[hour], _CLOCK_X + x, _CLOCK_Y - y)
        else:
            canvas.fill(_CLOCK_X + x, _CLOCK_Y - y, 1, 1)
    for row, (key, _, words) in enumerate(answers):
        canvas.stamp(GLYPHS[key], _WORDS_X, BODY + 11 + row * LINE)
        canvas.text(words, _WORDS_X + 7, BODY + 8 + row * LINE)
    canvas.footer(
        LEFT_RIGHT + UP_DOWN + f" Answer  {KEY_B} " + ("Back" if is_first else "Start again")
    )
    table.keys.let_go()
    numbers = {key: number for key, number, _ in answers}
    return numbers.get((yield from wait_for(B, *numbers)))


def ask_targets(table: Table[State], state: State) -> Flow[Action | None]:
    """Ask the range of each enemy that the pilot could shoot at. Return its choice, or None."""
    canvas, piece = table.canvas, state.active
    landed = state.copy()
    if state.phase == CALLING:
        landed.perform((CLEAR,))
    enemies, offered = state.enemies(piece), landed.choices()
    sightings = [_sightings(landed, enemy, offered) for enemy in enemies]
    canvas.page(flown_by(table, piece), "Who is in its arc?")
    rows = [(called(state, enemy, 38), "no shot") for enemy in enemies]
    menu = Menu(canvas, rows)
    while True:
        shots = [shot for ring in sightings for shot in ring[0][1]]
        canvas.footer(
            f"{LEFT_RIGHT} Range  {KEY_B} Back", KEY_A + (" Done" if shots else " No shot")
        )
        key = yield from menu.keys()
        if key == B:
            return None
        if key == A:
            return (yield from _choose_shot(table, landed, shots))
        if key in MORE:
            ring = sightings[menu.cursor]
            sightings[menu.cursor] = ring = ring[MORE[key] :] + ring[: MORE[key]]
            rows[menu.cursor] = rows[menu.cursor][0], ring[0][0]
            menu.redraw_row()


def _choose_shot(table: Table[State], state: State, shots: list[Action]) -> Flow[Action]:
    shot = table_pilot.best_shot(state, shots) if shots else (PASS,)
    if shots and shot == (PASS,):
        table.canvas.page(flown_by(table, state.active))
        table.canvas.banner("Holds its fire", 24)
        table.canvas.footer("", KEY_A + " Next")
        yield from wait_for(A)
    return shot


def _sightings(state: State, enemy: int, offered: list[Action]) -> list[tuple[str, list[Action]]]:
    """List what the players could say of an enemy, each with the shots that it would allow."""
    shots = [shot for shot in offered if shot[:2] == (FIRE, enemy)]
    found: list[tuple[str, list[Action]]] = [("no shot", [])]
    if advanced := as_advanced(state):
        from games.jets.shooting.weapons import sightings

        return found + sightings(advanced, shots)
    return found + [(f"range {shot[-1]}", [shot]) for shot in shots]

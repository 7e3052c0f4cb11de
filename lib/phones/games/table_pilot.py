"""The computer's fighters at a real table. It cannot see, so the page asks the players.

The earlier answers are the enemy's hour, its distance, how many maneuvers were blocked, and which
question about the move is open.
"""

from __future__ import annotations

from binascii import crc32

from engine.actions import FIRE, MOVE, PASS, ROLL
from phones.asks import Ask, Form, follow_up, labels
from phones.games import shots
from phones.games.planes import REPORT, Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action
    from engine.jets.rules import State
    from phones.asks import Deed, Earlier
    from phones.games.jets import Jets
    from phones.server import Steps

_HOURS = (12, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11)
_SMALL_INT = 0xFFFFFFF


def ask(jets: Jets, earlier: Earlier) -> Steps[Ask]:
    """Ask where the enemy is, then show the pilot's maneuver and ask what came of it."""
    yield True  # the first time, the pilot's code takes a step to load
    from engine.jets.pilots.table_pilot import next_fighter

    state = jets.state
    piece = next_fighter(state)
    yield True
    ranked = list(state.fighters[piece].dial)
    has_choice = len(ranked) > 1
    if has_choice and len(earlier) < 2:
        return _ask_distance(state, piece, earlier[0]) if earlier else _ask_hour(state, piece)
    hour, distance, blocked, question = (earlier + (0, 0, 0, REPORT)[len(earlier) :])[:4]
    if has_choice:
        yield True
        ranked = _rank(jets, piece, hour, distance)
    yield True
    moved, action = state.copy(), (MOVE, piece, ranked[blocked % len(ranked)])
    moved.perform(action)
    move = Move(moved, piece, [action], (hour, distance, blocked))
    asked = yield from jets.ask_report(move, question)
    if has_choice and question == REPORT:
        asked.offer("Blocked: try another", follow_up(hour, distance, blocked + 1))
        asked.offer("Start again", follow_up())
    return asked


def _ask_hour(state: State, piece: int) -> Ask:
    from engine.jets.pilots.table_pilot import FAR_OFF, is_running

    runs = is_running(state, piece)
    question = Ask(
        f"Where is {state.names[piece]}'s {'escape edge' if runs else 'nearest enemy'}?",
        detail="Be its eyes. 12 o'clock is dead ahead of it.",
        piece=piece,
    )
    for hour in _HOURS:
        deed = follow_up(hour, FAR_OFF) if runs else follow_up(hour)
        question.offer(f"{hour} o'clock", deed, hour=hour)
    return question


def _ask_distance(state: State, piece: int, hour: int) -> Ask:
    from engine.jets.pilots.table_pilot import DISTANCES

    question = Ask(f"How far is it from {state.names[piece]}, base to base?", piece=piece)
    for distance, words in enumerate(DISTANCES):
        question.offer(words, follow_up(hour, distance))
    question.offer("Back", follow_up())
    return question


def _rank(jets: Jets, piece: int, hour: int, distance: int) -> list[int]:
    """List the pilot's maneuvers, best first, just as the handheld's own screens would."""
    from engine.dice import PILOT_STREAM, seeded
    from engine.jets.pilots.table_pilot import maneuvers
    from engine.packing import pack

    # The position seeds its chance, so asking again, or a power cut, gives the same answer.
    position = crc32(pack(jets.state.pack() + list(jets.table.latest(ROLL)))) & _SMALL_INT
    return maneuvers(jets.state, piece, hour, distance, seeded(position, PILOT_STREAM))


def ask_sighting(move: Move) -> Steps[Ask]:
    """Ask the range of each enemy that the pilot could shoot at. It then chooses its shot."""
    state, offered = move.landed, move.landed.choices()
    allowed: list[list[list[Action]]] = []  # by enemy, and then by what is said of it

    def resolve(picks: list[int]) -> Deed:
        from engine.jets.pilots.table_pilot import best_shot

        possible = [shot for by_answer, pick in zip(allowed, picks) for shot in by_answer[pick]]
        return move.clear_then(best_shot(state, possible) if possible else (PASS,))

    prompt = f"Who is in {state.names[move.piece]}'s arc?"
    form = Form(prompt, "Done", resolve, move.turn_to(REPORT), piece=move.piece)
    for enemy in state.enemies(move.piece):
        yield True
        sightings = _sightings(state, [shot for shot in offered if shot[:2] == (FIRE, enemy)])
        allowed.append([[]] + [possible for _, possible in sightings])
        choices = labels("No shot", *[words for words, _ in sightings])
        form.add_part(state.names[enemy], choices, piece=enemy, chosen=0)
    return form


def _sightings(state: State, at_one_enemy: list[Action]) -> list[tuple[str, list[Action]]]:
    """Group shots by what the players would say of their target: its cloud, arc and range."""
    from engine.jets.arms import WEAPONS

    found: dict[tuple[int, int, int], list[Action]] = {}
    for shot in at_one_enemy:
        _, band, weapon, cloud = shots.terms(state, shot)
        for is_aside in range(1 + WEAPONS[weapon].all_round):
            found.setdefault((cloud, is_aside, band), []).append(shot)
    return [
        (f"Range {band}" + ", out of arc" * aside + ", in cloud" * cloud, found[cloud, aside, band])
        for cloud, aside, band in sorted(found)
    ]

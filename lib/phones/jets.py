"""Jets for the page: the fighters, the odds, and one seat's dials with where each would end."""

from __future__ import annotations

from engine.actions import FIRE
from engine.jets.phases import AIMING, ATTACKING, DEFENDING, INITIATIVE
from phones.calls import shape
from phones.scenes import in_mm, odds, planes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.geometry import Pose
    from engine.jets.advanced import State as Advanced
    from engine.jets.rules import State
    from phones.calls import Json
    from phones.planning import Planning
    from phones.server import Steps


def scene(state: State) -> Steps[Json]:
    view = _fighters(state)
    if state.phase == INITIATIVE:
        view.update({"headline": "Initiative", "turn": None})
    chances = []
    for shot in _shots(state):
        yield True
        chances.append(_odds(state, *shot))
    view["odds"] = chances
    return view


def dials(planning: Planning, seat: int, is_withheld: bool) -> Steps[Json]:
    """Return a seat's own dials, the only secrets that a page is ever told."""
    state, is_open = planning.referee.public, planning.awaited()
    secrets = {} if is_withheld else planning.secrets(seat)
    fighters: list[Json] = []
    for piece in planning.fighters(seat):
        yield True
        dial = [_choice(state, piece, each, bool(is_open)) for each in state.fighters[piece].dial]
        fighters.append({"piece": piece, "set": secrets.get(piece), "dial": dial})
    return {"open": bool(is_open and fighters), "fighters": fighters}


def _advanced(state: State) -> Advanced | None:
    return state if state.advanced else None  # type: ignore[return-value]


def _choice(state: State, piece: int, maneuver: int, has_ghost: bool) -> Json:
    choice = shape(maneuver)
    choice["id"] = maneuver
    if has_ghost and state.tracked:
        end = state.destination(piece, maneuver)
        choice["end"], choice["warning"] = in_mm(end), _warning(state, piece, end)
    return choice


def _warning(state: State, piece: int, end: Pose) -> str:
    advanced = _advanced(state)
    if not state.on_table(end):
        return "escapes" if advanced and advanced.escapes(piece, end) else "off the table"
    return "hits a peak" if advanced and advanced.on_peak(end) else ""


def _fighters(state: State) -> Json:
    from engine.geometry import to_mm
    from engine.jets.flight import BAND

    pieces, table = planes(state)
    for piece, fighter in zip(pieces, state.fighters):
        piece.update({"kind": fighter.name, "attack": fighter.attack, "defence": fighter.defence})
    if table:
        table.update({"arc": state.arc, "ranges": [to_mm(band * BAND) for band in (1, 2, 3)]})
    view: Json = {"pieces": pieces, "table": table, "active": state.active, "target": state.target}
    view["rounds"] = state.setup["rounds"]
    if advanced := _advanced(state):
        for index, piece in enumerate(pieces):
            piece.update(_arms(advanced, index))
        view["goals"] = _goals(state)
        view["clouds"] = [in_mm(box) for box in advanced.clouds]
        view["peaks"] = [in_mm(box) for box in advanced.peaks]
    return view


def _arms(state: Advanced, piece: int) -> Json:
    from engine.jets.arms import ABILITIES, WEAPONS
    from engine.jets.blurbs import describe_ability, describe_weapon

    weapon, ability = state.fighters[piece].weapon, state.fighters[piece].ability
    arms: Json = {"isTarget": state.is_target(piece), "escaped": piece == state.escaped}
    if weapon:
        row, shots = WEAPONS[weapon], state.ammo[piece]
        arms["weapon"] = {"name": row.name, "text": describe_weapon(weapon), "shots": shots}
        arms["allRound"] = row.furthest if row.all_round and shots else 0
    if ability:
        arms["ability"] = {"name": ABILITIES[ability].name, "text": describe_ability(ability)}
    return arms


def _goals(state: State) -> list[tuple[int, str]]:
    """List the goals, each with its side."""
    from engine.jets.objectives import ways_to_win

    sides = sorted(set(state.sides)) if state.setup.goals else []
    return [(side, ", or ".join(ways_to_win(state.setup, side, state.names))) for side in sides]


def _shots(state: State) -> list[tuple[int, int, int, int]]:
    """List the shots on offer, or the one being rolled, by target, range, weapon and cloud."""
    advanced = _advanced(state)
    if state.phase in (ATTACKING, DEFENDING):
        arms = (advanced.weapon, advanced.clouded) if advanced else (0, 0)
        return [(state.target, state.band) + arms]
    shots = [each for each in state.choices() if each[0] == FIRE] if state.phase == AIMING else []
    if advanced:
        return [advanced.terms(shot) for shot in shots]
    return [
        (shot[1], shot[2] if shot[2:] else state.shot_range(state.active, shot[1]), 0, 0)
        for shot in shots
    ]


def _odds(state: State, target: int, band: int, weapon: int, cloud: int) -> Json:
    piece, advanced, per_hit = state.active, _advanced(state), 1
    title = f"{state.names[piece]} at {state.names[target]}, range {band}"
    if advanced:
        from engine.jets.arms import WEAPONS

        title += f", {WEAPONS[weapon].name}" + ", in cloud" * cloud
        dice, per_hit = advanced.pools(piece, target, band, weapon, cloud), WEAPONS[weapon].damage
    else:
        dice = state.pools(piece, target, band)
    attack, defence = dice if state.phase == AIMING else state.declared_pools()
    return shot_odds(title, (attack, defence, per_hit, state.hp[target]), state.hp[target])


def shot_odds(title: str, terms: tuple[int, ...], hp: int = 0) -> Json:
    """Return a shot's odds. `terms` are those of an ATTACKED event."""
    from engine.jets.odds import damage_ways

    return odds(f"{title}: {terms[0]} v {terms[1]} dice", damage_ways(*terms), hp)

"""The table or the card, and the odds, as the engine has them. Lengths are in millimetres."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.baron.rules import State as Duel
    from engine.biplanes.rules import State as Biplanes
    from engine.cubes import Cubes
    from engine.planes import Planes
    from phones.calls import Json


def in_mm(place: tuple[int, ...]) -> list[int]:
    """Convert a pose or a box to the page's units."""
    from engine.geometry import to_mm

    return [number if at == 2 else to_mm(number) for at, number in enumerate(place)]


def odds(title: str, ways: list[int], hp: int = 0) -> Json:
    """Return the odds of `ways`, which are by damage.

    With the target's `hp`, there is a chance to kill too.
    """
    from ui.odds import percent

    total = sum(ways)
    facts = ["Hit " + percent(total - ways[0], total)]
    if hp:
        facts.append("Kill " + percent(sum(ways[hp:]), total))
    return {"title": title, "ways": ways, "facts": facts}


def planes(state: Planes) -> tuple[list[Json], Json | None]:
    """Describe the pieces, and the play area if it is tracked."""
    from engine.geometry import to_mm
    from engine.planes import UNPLACED

    pieces: list[Json] = []
    for piece, name in enumerate(state.names):
        is_there = state.tracked and state.flying[piece] and state.heading[piece] != UNPLACED
        pieces.append(
            {
                "name": name,
                "owner": state.owners[piece],
                "hp": state.hp[piece],
                "full": state.full_hp[piece],
                "flying": state.flying[piece],
                "at": in_mm(state.pose(piece)) if is_there else None,
            }
        )
    size: Json = {"width": to_mm(state.width), "depth": to_mm(state.depth)}
    size["base"] = state.setup["base"]
    return pieces, size if state.tracked else None


def biplanes(state: Biplanes) -> Json:
    from engine.biplanes.odds import shot_ways
    from engine.biplanes.rules import AIMING

    pieces, table = planes(state)
    is_shooting = state.phase >= AIMING
    if table and is_shooting:
        table["line"] = in_mm(state.line_of_fire(state.pose(state.turn)))
    return {"pieces": pieces, "table": table, "odds": [odds("A shot", shot_ways())] * is_shooting}


def card(state: Cubes) -> Json:
    from engine.card import LABELS, MARKS
    from engine.cubes import GOAL

    scene: Json = {"score": state.score, "goal": GOAL, "hand": getattr(state, "hand", None)}
    if state.setup.game == "baron":
        scene.update(_duel(state))  # type: ignore[arg-type]
    if state.tracked:
        card = state.card
        spaces = zip(card.names, card.labels, card.sides, card.x, card.y)
        scene["card"] = {
            "spaces": [(name, LABELS[label], side, x, y) for name, label, side, x, y in spaces],
            "paths": [
                (start, end, MARKS[mark])
                for start, ends in enumerate(card.links)
                for end, mark in zip(ends, card.marks[start])
                if start < end
            ],
            "at": state.at,
        }
    return scene


def _duel(state: Duel) -> Json:
    from engine.actions import FIRE
    from engine.baron.odds import shot_ways
    from engine.baron.rules import DECLARING, EVADING, SHOOTING

    distances = [state.distance] if state.phase in (SHOOTING, EVADING) else []
    if state.phase == DECLARING:
        shots = [action for action in state.choices() if action[0] == FIRE]
        distances = [shot[1] if shot[1:] else state.shot_distance() for shot in shots]
    return {
        "mover": state.mover,
        "reserve": state.reserve,
        "odds": [odds(f"A shot at distance {far}", shot_ways(far)) for far in distances],
    }

"""A finished match in a few lines: the kills, the best shot, the luck, and what to own up to."""

from __future__ import annotations

from engine.actions import FIRE
from engine.game import EXACT
from engine.luck import BEST_DAMAGE, BEST_PLAYER, COUNTS, DEALT, EXPECTED, FIRST_FACE, KILLS
from menus.match.luck import mean_roll, tenths
from ui.canvas import WIDTH
from ui.flows import counted
from ui.font import fit, width

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.table import Table


def story(table: Table, luck: list[int]) -> list[str]:
    """Sum up the match in lines that fit the screen, leaving out those with nothing to say."""
    state = table.state
    names = [table.name(seat) for seat in range(len(state.players))]
    dealt, expected = _column(luck, DEALT), _column(luck, EXPECTED)
    lines = []
    if hasattr(state, "score"):
        lines.append(_tally("Score", names, state.score))
    else:
        lines.append(_tally("Kills", names, _column(luck, KILLS)))
    if luck[BEST_DAMAGE] > 1:
        lines.append(_credit("Best shot", names[luck[BEST_PLAYER]], f"{luck[BEST_DAMAGE]} at once"))
    elif any(dealt):  # all hits were alike, so the best shot is whoever made the most
        most = max(dealt)
        leader = names[dealt.index(most)] if dealt.count(most) == 1 else "a tie"
        lines.append(_credit("Best shot", leader, counted(most, "hit")))
    if any(expected):
        lines.append(_luckiest(names, dealt, expected))
    elif not hasattr(state, "score"):
        lines.append("No shot could hurt" if table.latest(FIRE) else "No shot was fired")
    elif any(faces := [sum(_column(luck, face)) for face in range(FIRST_FACE, COUNTS)]):
        lines.append(mean_roll(faces))
    return [line for line in lines if line]


def _column(luck: list[int], count: int) -> list[int]:
    return [luck[at] for at in range(count, len(luck) + BEST_DAMAGE, COUNTS)]


def confession(undos: int, corrections: int, looks: int) -> str:
    """Count the undos, corrections and looks in words, or return "" if there were none."""
    for one, many in (("correction", ""), ("fix", "fixes")):
        parts = (counted(undos, "undo"), counted(corrections, one, many), counted(looks, "look"))
        line = ", ".join([part for part in parts if part[0] != "0"])
        if width(line) <= WIDTH:
            break
    return line


def _tally(what: str, names: list[str], figures: list[int]) -> str:
    """List the players' figures, the greatest first and as many as fit."""
    ranked = sorted([(-figure, seat) for seat, figure in enumerate(figures)])
    parts = [f"{names[seat]} {-figure}" for figure, seat in ranked if figure or len(names) == 2]
    while width(line := f"{what}: " + ", ".join(parts)) > WIDTH:
        parts.pop()
    return line if any(figures) else ""


def _credit(what: str, name: str, figure: str) -> str:
    room = WIDTH - 3 - width(f"{what}: , {figure}")
    return f"{what}: {fit(name, room)}, {figure}"


def _luckiest(names: list[str], dealt: list[int], expected: list[int]) -> str:
    """Name whoever most beat the odds of their own attacks; if none did, whoever fell furthest
    short.
    """
    margins = [damage * EXACT - mean for damage, mean in zip(dealt, expected)]
    is_lucky = 20 * max(margins) >= EXACT
    margin = max(margins) if is_lucky else min(margins)
    if 20 * abs(margin) < EXACT:
        return "Luck: just as the odds said"
    figure = ("+" if is_lucky else "-") + tenths(abs(margin), EXACT) + " hits"
    return _credit("Luckiest" if is_lucky else "Unluckiest", names[margins.index(margin)], figure)

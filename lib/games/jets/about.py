"""A fighter, and a match's goals, in words: for setup, a briefing and Status."""

from __future__ import annotations

from engine.jets.fighters import REVERSALS, maneuver_name
from engine.jets.objectives import ways_to_win
from ui.font import plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.jets.fighters import Fighter
    from engine.setup import Setup


def about_fighter(fighter: Fighter, is_advanced: bool, points: int = 0) -> str:
    if not fighter.dial:
        return f"HP {fighter.hp}, Def {fighter.defence}. A target: it never moves or fires."
    lines = [f"HP {fighter.hp}, Atk {fighter.attack}, Def {fighter.defence}"]
    lines[0] += f", {points} pts" * bool(points)
    dial = [maneuver for maneuver in fighter.dial if is_advanced or maneuver not in REVERSALS]
    lines += about_arms([fighter]) if is_advanced else []
    lines.append("Dial: " + " ".join([maneuver_name(maneuver) for maneuver in dial]))
    return "\n".join(lines)


def about_arms(fighters: Sequence[Fighter]) -> list[str]:
    """Say what each weapon and ability among these does."""
    weapons = sorted({fighter.weapon for fighter in fighters if fighter.weapon})
    abilities = sorted({fighter.ability for fighter in fighters if fighter.ability})
    if not (weapons or abilities):
        return []
    from engine.jets.arms import ABILITIES, WEAPONS
    from engine.jets.blurbs import describe_ability, describe_weapon

    lines = [f"{WEAPONS[row].name}: {describe_weapon(row)}" for row in weapons]
    lines += [f"{ABILITIES[row].name}: {describe_ability(row)}" for row in abilities]
    return [line[0].upper() + line[1:] for line in lines]


def arms_of(fighter: Fighter, shots: int = -1) -> str:
    """Name a fighter's weapon, with this many shots unless they have no limit, and its ability."""
    from engine.jets.arms import ABILITIES, WEAPONS

    if not fighter.dial:
        return "a target"
    arms = WEAPONS[fighter.weapon].name + f" {shots}" * bool(fighter.weapon and shots >= 0)
    return f"{arms}, {ABILITIES[fighter.ability].name}" if fighter.ability else arms


def about_squad(setup: Setup, player: int) -> str:
    lines = []
    for rank, fighter in enumerate(setup.squads[player]):
        line = f"{_called(setup, player, rank)}, {fighter.hp} HP"
        lines.append(f"{line}, {arms_of(fighter)}" if setup.is_advanced() else line)
    return "\n".join(lines)


def about_goals(setup: Setup, names: Sequence[str]) -> str:
    """Describe each side's goals, and then the ways that any can win. `names` are the players'."""
    pieces = [
        _called(setup, at, rank)
        for at, squad in enumerate(setup.squads)
        for rank in range(len(squad))
    ]
    sides = sorted(set(setup.teams[: len(names)]))
    ways = [ways_to_win(setup, side, pieces) for side in sides]
    shared, lines = [way for way in ways[0] if all(way in own for own in ways)], []
    for side, own in zip(sides, ways):
        allies = " & ".join([name for name, team in zip(names, setup.teams) if team == side])
        if goals := [way for way in own if way not in shared]:
            lines.append(f"{allies}: " + ", or ".join(goals) + ".")
    return "\n".join(lines + ["Any side: " + ", or ".join(shared) + "."])


def _called(setup: Setup, player: int, rank: int) -> str:
    return f"{'ABCD'[player]}{rank + 1} {plain(setup.squads[player][rank].name)}"

"""What a weapon or an ability does, in a sentence that is made from its row."""

from __future__ import annotations

from engine.jets.arms import ABILITIES, ANY_NUMBER, FAST, GUNS_AT_2, WEAPONS, WOUNDED

_WHEN = {
    GUNS_AT_2: "with guns at range 2",
    WOUNDED: "at half HP or less",
    FAST: "after flying at speed 3",
}


def describe_ranges(weapon: int) -> str:
    row = WEAPONS[weapon]
    return f"range {row.nearest}" + (f"-{row.furthest}" if row.furthest > row.nearest else "")


def describe_weapon(weapon: int) -> str:
    row = WEAPONS[weapon]
    parts = [f"{row.dice or 'Atk'} dice at {describe_ranges(weapon)}"]
    if row.all_round:
        parts.append("all round")
    if row.damage > 1:
        parts.append(f"{row.damage} HP a hit")
    if row.shots != ANY_NUMBER:
        parts.append(f"{row.shots} shot{'s' * (row.shots > 1)}")
    return ", ".join(parts) + "."


def describe_ability(ability: int) -> str:
    """Describe an ability, or return an empty string for none."""
    row, parts = ABILITIES[ability], []
    if row.attack_when:
        parts.append(f"+1 attack die {_WHEN[row.attack_when]}.")
    if row.defence_when:
        parts.append(f"+1 defence die {_WHEN[row.defence_when]}.")
    if row.unseen_at:
        parts.append(f"Cannot be attacked at range {row.unseen_at}.")
    if row.armoured:
        parts.append("Loses no HP to collisions or peaks.")
    return " ".join(parts)

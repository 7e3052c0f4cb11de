"""The weapons and abilities of Advanced Jets as rows of data, and the dice that they give a shot.

Saves hold a row's index: add at the end.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.jets.fighters import Fighter

ANY_NUMBER = -1  # of shots
ATTACK, DEFENCE = range(2)  # the pools of dice

# A shot's situation, as bits. The first two describe the attacker, and the next two its target.
WOUNDED = 1  # it has at most half its starting HP
REVERSED = 2  # in this round
FAST = 4  # it has flown at speed 3 in this round
CLOUDED = 8
GUNS_AT_1, GUNS_AT_2, GUNS_AT_3 = 16, 32, 64


class Weapon:
    """A weapon. `damage` is HP for each unblocked hit. With 0 `dice` it rolls the fighter's Atk."""

    def __init__(
        self,
        name: str,
        dice: int,
        ranges: tuple[int, int],
        all_round: bool = False,
        damage: int = 1,
        shots: int = ANY_NUMBER,
    ) -> None:
        self.name, self.dice, self.all_round = name, dice, all_round
        self.nearest, self.furthest = ranges
        self.damage, self.shots = damage, shots


class Ability:
    """An ability adds a die to a shot whose situation matches `attack_when` or `defence_when`.

    `unseen_at` is a range at which it cannot be attacked. Armour stops collision and peak damage.
    """

    def __init__(
        self,
        name: str,
        attack_when: int = 0,
        defence_when: int = 0,
        unseen_at: int = 0,
        armoured: bool = False,
    ) -> None:
        self.name, self.attack_when, self.defence_when = name, attack_when, defence_when
        self.unseen_at, self.armoured = unseen_at, armoured


GUNS, MISSILE, ROCKETS, CANNON, TURRET = range(5)
WEAPONS = (
    Weapon("guns", 0, (1, 3)),
    Weapon("missile", 4, (2, 3), shots=2),
    Weapon("rockets", 6, (1, 1), shots=1),
    Weapon("cannon", 2, (1, 2), damage=2),
    Weapon("turret", 2, (1, 2), all_round=True),
)

MARKSMAN, DEFIANT, NIMBLE, STEALTH, ARMOURED = range(1, 6)
ABILITIES = (
    Ability("none"),
    Ability("marksman", attack_when=GUNS_AT_2),
    Ability("defiant", attack_when=WOUNDED),
    Ability("nimble", defence_when=FAST),
    Ability("stealth", unseen_at=3),
    Ability("armoured", armoured=True),
)

# Why a pool has a die more or fewer: the first four hold for everyone, and the abilities follow.
_POINT_BLANK, _REVERSAL, _LONG_RANGE, _CLOUD, _FIRST_ABILITY = range(5)
REASONS = ("range 1", "reversal", "range 3", "cloud") + tuple([row.name for row in ABILITIES])


def reaches(weapon: int, defender: Fighter, band: int) -> bool:
    """Return whether a weapon may fire at this range, given that its target is in arc."""
    row = WEAPONS[weapon]
    return row.nearest <= band <= row.furthest and band != ABILITIES[defender.ability].unseen_at


def extra_dice(
    attacker: Fighter, defender: Fighter, band: int, weapon: int = GUNS, situation: int = 0
) -> list[tuple[int, int, int]]:
    """Return each die that a shot gains or loses: its pool, 1 or -1, and an index into REASONS."""
    if weapon == GUNS:
        situation |= GUNS_AT_1 << band >> 1
    extras = []
    if situation & GUNS_AT_1:
        extras.append((ATTACK, 1, _POINT_BLANK))
    if situation & ABILITIES[attacker.ability].attack_when:
        extras.append((ATTACK, 1, _FIRST_ABILITY + attacker.ability))
    if situation & REVERSED and (WEAPONS[weapon].dice or attacker.attack) + len(extras) > 1:
        extras.append((ATTACK, -1, _REVERSAL))  # but never the last die
    if situation & GUNS_AT_3:
        extras.append((DEFENCE, 1, _LONG_RANGE))
    if situation & ABILITIES[defender.ability].defence_when:
        extras.append((DEFENCE, 1, _FIRST_ABILITY + defender.ability))
    if situation & CLOUDED:
        extras.append((DEFENCE, 1, _CLOUD))
    return extras


def pools(
    attacker: Fighter, defender: Fighter, band: int, weapon: int = GUNS, situation: int = 0
) -> tuple[int, int]:
    """Return the attack and defence dice of a shot."""
    dice = [WEAPONS[weapon].dice or attacker.attack, defender.defence]
    for pool, change, _ in extra_dice(attacker, defender, band, weapon, situation):
        dice[pool] += change
    return dice[ATTACK], dice[DEFENCE]

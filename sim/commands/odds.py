"""`tallyho odds`: the exact odds of a shot, as the handheld shows them."""

import argparse
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from engine.baron import odds as baron
from engine.biplanes import odds as biplanes
from engine.jets import arms
from engine.jets import odds as jets
from engine.jets.blurbs import describe_ranges
from engine.jets.fighters import STAT_LIMITS, Fighter
from sim.errors import BadInput

_BAR = 40  # characters for a certainty
_WEAPONS = [weapon.name for weapon in arms.WEAPONS]
# What gives or takes a die: the ability that it needs, if any, and what must be so of the shot.
_CIRCUMSTANCES = {
    "marksman": (arms.MARKSMAN, 0, 0, "the attacker is a marksman"),
    "defiant": (arms.DEFIANT, 0, arms.WOUNDED, "the attacker is defiant, at half its HP or less"),
    "reversal": (0, 0, arms.REVERSED, "the attacker has flown a reversal"),
    "nimble": (0, arms.NIMBLE, arms.FAST, "the target is nimble, and has flown at speed 3"),
    "cloud": (0, 0, arms.CLOUDED, "the target touches a cloud"),
}


@dataclass
class Odds:
    title: str
    damage: list[Fraction]  # the chance of 0, 1, 2...
    kill: Fraction | None = None

    @property
    def hit(self) -> Fraction:
        return 1 - self.damage[0]

    @property
    def mean(self) -> Fraction:
        return sum((amount * chance for amount, chance in enumerate(self.damage)), Fraction())


def configure(parser: argparse.ArgumentParser) -> None:
    hp, attack, defence = (_whole(least, most) for _, least, most in STAT_LIMITS)
    games = parser.add_subparsers(metavar="GAME", required=True)

    game = games.add_parser("jets", help="one fighter's shot at another")
    game.add_argument("attack", type=attack, metavar="ATK", help="the attacker's Atk")
    game.add_argument("defence", type=defence, metavar="DEF", help="the target's Def")
    game.add_argument(
        "--range", type=_whole(1, 3), metavar="N", help="2 by default, or 1 for rockets"
    )
    game.add_argument("--hp", type=hp, metavar="N", help="the target's HP: the most it can lose")
    advanced = game.add_argument_group("the advanced rules")
    advanced.add_argument(
        "--weapon",
        type=str.lower,
        choices=_WEAPONS,
        default=_WEAPONS[arms.GUNS],
        metavar="NAME",
        help=f"{', '.join(_WEAPONS[1:])}: its dice take the place of ATK",
    )
    one_ability = advanced.add_mutually_exclusive_group()
    for name, (ability, _, _, meaning) in _CIRCUMSTANCES.items():
        group = one_ability if ability else advanced
        group.add_argument(f"--{name}", action="store_true", help=meaning)
    game.set_defaults(odds=_jets)

    games.add_parser("biplanes", help="red and green dice").set_defaults(odds=_biplanes)

    game = games.add_parser("baron", help="a shot in the duel")
    game.add_argument("distance", type=_whole(0, baron.REACH), metavar="DISTANCE", help="in paths")
    game.set_defaults(odds=_baron)

    for each in (parser, *games.choices.values()):
        each.add_argument(
            "--json", action="store_true", default=argparse.SUPPRESS, help="print exact fractions"
        )


def run(args: argparse.Namespace) -> None:
    odds = args.odds(args)
    print(_as_json(odds) if "json" in args else _as_table(odds))


def _jets(args: argparse.Namespace) -> Odds:
    weapon = _WEAPONS.index(args.weapon)
    row = arms.WEAPONS[weapon]
    band = args.range or min(2, row.furthest)
    attacker, target = Fighter("", 1, args.attack, 0, [0]), Fighter("", 1, 1, args.defence, [0])
    if not arms.reaches(weapon, target, band):
        raise BadInput(
            f"the {row.name} cannot fire at range {band}: only at {describe_ranges(weapon)}"
        )
    situation = 0
    for name, (attackers, targets, bit, _) in _CIRCUMSTANCES.items():
        if getattr(args, name):
            attacker.ability |= attackers
            target.ability |= targets
            situation |= bit
    attack, defence = arms.pools(attacker, target, band, weapon, situation)
    shot = f"{row.name}, range {band}" if weapon else f"range {band}"
    title = f"Jets, {shot}: attack dice {attack}, defence dice {defence}"
    hp = args.hp or attack * row.damage
    odds = Odds(title, _chances(jets.damage_ways(attack, defence, row.damage, hp)))
    if row.damage > 1:
        odds.title += f", {row.damage} HP a hit"
    if args.hp:
        odds.title += f", target's HP {args.hp}"
        odds.kill = sum(odds.damage[args.hp :], Fraction())
    return odds


def _biplanes(args: argparse.Namespace) -> Odds:
    return Odds("Biplanes: one die each; the same colour evades", _chances(biplanes.shot_ways()))


def _baron(args: argparse.Namespace) -> Odds:
    title = f"Beagle and Baron: a shot at distance {args.distance}"
    return Odds(title, _chances(baron.shot_ways(args.distance)))


def _chances(ways: Sequence[int]) -> list[Fraction]:
    return [Fraction(count, sum(ways)) for count in ways]


def _as_json(odds: Odds) -> str:
    fields = {"damage": odds.damage, "hit": odds.hit, "mean": odds.mean, "kill": odds.kill}
    return json.dumps({key: got for key, got in fields.items() if got is not None}, default=str)


def _as_table(odds: Odds) -> str:
    def row(label: object, chance: Fraction, bar: str = "") -> str:
        return f"{label!s:>6}  {float(chance):6.1%}  {chance!s:>11}  {bar}".rstrip()

    lines = [odds.title, "", "Damage  Chance      Exactly"]
    for amount, chance in enumerate(odds.damage):
        lines.append(row(amount, chance, "#" * round(chance * _BAR)))
    lines += ["", row("Hit", odds.hit)]
    if odds.kill is not None:
        lines.append(row("Kill", odds.kill))
    lines.append(f"  Mean  {float(odds.mean):6.2f}  {odds.mean!s:>11}")
    return "\n".join(lines)


def _whole(least: int, most: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if text.strip() not in map(str, range(least, most + 1)):
            raise argparse.ArgumentTypeError(
                f"must be a whole number from {least} to {most}, not {text!r}"
            )
        return int(text)

    return convert

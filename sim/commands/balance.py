"""`tallyho balance`: how fair and how hard a card is, or how fair a roster's points are."""

import argparse
import json
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from engine.card import Card
from engine.cubes import BEAGLE
from engine.setup import Setup
from sim.errors import BadInput
from sim.inputs.files import add_card_option, load_card, load_roster, warn_of_unknown_arms
from sim.study import points_report
from sim.study.arena import ROUND_LIMIT, Tally, load_pilot, match_seed, play


class Trial(NamedTuple):
    game: str
    level: str | None
    pilot: str  # in the duel, on both sides
    title: str


TRIALS = {
    "duel_ace": Trial("baron", None, "ace", "Duel, two aces"),
    "duel_rookie": Trial("baron", None, "rookie", "Duel, two rookies"),
    "solo_normal_ace": Trial("solo", "normal", "ace", "Solo normal, best line"),
    "solo_medium_ace": Trial("solo", "medium", "ace", "Solo medium, best line"),
    "solo_hard_ace": Trial("solo", "hard", "ace", "Solo hard, best line"),
    "solo_normal_random": Trial("solo", "normal", "random", "Solo normal, at random"),
    "solo_hard_random": Trial("solo", "hard", "random", "Solo hard, at random"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    add_card_option(parser)
    parser.add_argument(
        "--roster", action="store_true", help="measure the Jets fighters' points, and not a card"
    )
    parser.add_argument("--fighters", type=Path, metavar="FILE", help="the same, for your roster")
    parser.add_argument(
        "--matches", metavar="N", type=int, default=400,
        help="how many to play for each figure (%(default)s)",
    )  # fmt: skip
    parser.add_argument("--seed", metavar="S", type=int, default=0, help="(%(default)s)")
    parser.add_argument("--json", action="store_true", help="print the results as JSON")


def run(args: argparse.Namespace) -> None:
    if args.matches < 1:
        raise BadInput(f"--matches must be 1 or more, not {args.matches}")
    if args.roster or args.fighters:
        if args.card:
            raise BadInput("measure either a --card or a roster, not both")
        roster = load_roster(args.fighters)
        warn_of_unknown_arms(roster, args.fighters)
        measured = points_report.measure(roster, args.matches, args.seed)
        print(json.dumps(measured) if args.json else points_report.in_words(measured))
        return
    card = load_card(args.card)
    report = {"matches": args.matches, "seed": args.seed, "round_limit": ROUND_LIMIT}
    with tqdm(total=args.matches * len(TRIALS), unit="match", leave=False, mininterval=0.5) as bar:
        for name, trial in TRIALS.items():
            report[name] = _measure(trial, card, args, bar)
    print(json.dumps(report) if args.json else _in_words(report))


def _measure(trial: Trial, card: Card, args: argparse.Namespace, bar: tqdm) -> dict[str, Any]:
    """Play one trial's matches, and return the Beagle's results."""
    setup = Setup(trial.game)
    setup.card = card
    if trial.level:
        setup["level"] = trial.level
    pilots, tally = [load_pilot(trial.game, trial.pilot)] * 2, Tally()
    for index in range(args.matches):
        tally.add(play(setup, pilots, match_seed(args.seed, index)), BEAGLE)
        bar.update()
    return {
        "wins": tally.wins,
        "losses": tally.losses,
        "unfinished": tally.unfinished,
        "share": tally.share,
        "interval": tally.interval,
        "median_rounds": tally.median_rounds,
    }


def _in_words(report: dict[str, Any]) -> str:
    row = "{:<24}{:>12}{:>18}{:>15}{:>12}".format
    lines = [
        f"{report['matches']} matches each, seed {report['seed']}, "
        f"stopped after round {report['round_limit']}; shares are of decided matches",
        row("", "Beagle wins", "95% interval", "median rounds", "unfinished"),
    ]
    for name, trial in TRIALS.items():
        results = report[name]
        share = interval = "-"
        if results["share"] is not None:
            share = f"{results['share']:.1%}"
            interval = "{:.1%} to {:.1%}".format(*results["interval"])
        rounds = f"{results['median_rounds']:g}"
        lines.append(row(trial.title, share, interval, rounds, results["unfinished"]))
    return "\n".join(lines)

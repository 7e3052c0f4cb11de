"""`tallyho arena`: computer pilots against each other, or a roster's fighters."""

import argparse
import itertools
import json
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tqdm import tqdm

from engine import GAMES, Refused
from engine.jets.fighters import Fighter
from engine.jets.settings import MAX_SQUAD
from engine.setup import Setup
from sim.errors import BadInput
from sim.inputs.files import (
    add_file_options,
    load_card,
    load_roster,
    warn_of_unknown_arms,
    warn_of_unused_files,
)
from sim.inputs.missions import find_mission, load_mission
from sim.study.arena import (
    PILOTS,
    ROUND_LIMIT,
    Tally,
    load_pilot,
    match_seed,
    pilots_of,
    series,
    sorties,
)


def _positive(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text)):
        raise argparse.ArgumentTypeError(f"must be a whole number, 1 or more, not {text!r}")
    return int(text)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game", metavar="GAME", type=str.lower, choices=GAMES, help="jets, biplanes or baron"
    )
    parser.add_argument(
        "--pilots", nargs=2, metavar="PILOT", type=str.lower, choices=PILOTS,
        help="two of %(choices)s (ace rookie; with --roster, ace ace)",
    )  # fmt: skip
    parser.add_argument(
        "--matches", metavar="N", type=_positive, default=400,
        help="how many to play; with --roster, at least so many for each fighter (%(default)s)",
    )  # fmt: skip
    parser.add_argument("--seed", metavar="S", type=int, default=0, help="(%(default)s)")
    parser.add_argument(
        "--rounds", metavar="N", type=_positive, default=ROUND_LIMIT,
        help="stop a match, as unfinished, after this round (%(default)s)",
    )  # fmt: skip
    parser.add_argument(
        "--roster", action="store_true", help="Jets: play each fighter against the rest"
    )
    parser.add_argument(
        "--squad", metavar="N", type=int, choices=range(1, MAX_SQUAD + 1),
        help="Jets: fighters a side, taken from the top of the roster (2)",
    )  # fmt: skip
    parser.add_argument(
        "--rules", type=str.lower, choices=("basic", "advanced"), help="Jets: the rules (basic)"
    )
    parser.add_argument(
        "--mission", type=Path, metavar="FILE",
        help="Jets: play this mission, or a built-in one by title; the first pilot has A's side",
    )  # fmt: skip
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    add_file_options(parser)


def run(args: argparse.Namespace) -> None:
    if args.game == "solo":
        raise BadInput("solo has one player, so no pilots can meet: try jets, biplanes or baron")
    if args.game != "jets" and (args.roster or args.squad or args.rules or args.mission):
        raise BadInput(f"--roster, --squad, --rules and --mission are for jets, not {args.game}")
    if args.mission and (args.roster or args.squad or args.rules):
        raise BadInput("a mission has its own fighters and rules: drop --roster, --squad, --rules")
    args.pilots = args.pilots or ["ace", "ace" if args.roster else "rookie"]
    for name in args.pilots:
        if name not in pilots_of(args.game):
            raise BadInput(f"{args.game} has no {name}: try {', '.join(pilots_of(args.game))}")
    args.squad = args.squad or 2
    roster, card = load_roster(args.fighters), load_card(args.card)
    warn_of_unused_files(args)
    if args.rules == "advanced":
        warn_of_unknown_arms(roster, args.fighters)
    report = {
        "game": args.game,
        "pilots": args.pilots,
        "seed": args.seed,
        "round_limit": args.rounds,
    }
    if args.roster:
        report |= _play_roster(roster, args)
    elif args.mission:
        setup = _tracked_mission(args)
        if setup.is_advanced():
            warn_of_unknown_arms(itertools.chain(*setup.squads), args.fighters)
        try:
            report |= {"mission": setup.title} | _play_pilots(setup, args)
        except Refused as refusal:
            raise BadInput(f"{args.mission}: {refusal}") from refusal
    elif args.game == "jets":
        squad = list(itertools.islice(itertools.cycle(roster), args.squad))
        report |= _play_pilots(_jets([squad, squad], args), args)
    else:
        setup = Setup(args.game)
        if args.game == "baron":
            setup.card = card
        report |= _play_pilots(setup, args)
    print(json.dumps(report) if args.json else _in_words(report))


def _jets(squads: list[list[Fighter]], args: argparse.Namespace) -> Setup:
    setup = Setup("jets")
    setup["rules"], setup.squads = args.rules or "basic", squads
    try:
        setup.start()
    except Refused as refusal:
        raise BadInput(f"{args.fighters}: {refusal}") from refusal
    return setup


def _tracked_mission(args: argparse.Namespace) -> Setup:
    """Load the mission in tracked mode, whatever it says, since pilots need to see."""
    setup = load_mission(find_mission(args.mission), args.fighters).setup
    try:
        if setup.game != "jets":
            raise Refused(f"it is a mission for {setup.game}")
        setup["mode"] = "tracked"
        setup.check()
    except Refused as refusal:
        raise BadInput(f"{args.mission}: {refusal}") from refusal
    return setup


def _progress(total: int) -> tqdm:
    return tqdm(total=total, unit="match", leave=False, mininterval=0.5)


def _play_pilots(setup: Setup, args: argparse.Namespace) -> dict[str, Any]:
    pilots = [load_pilot(args.game, name) for name in args.pilots]
    tally, matches = Tally(), sorties if args.mission else series
    with _progress(args.matches) as progress:
        for outcome, seat in matches(setup, pilots, args.matches, args.seed, args.rounds):
            tally.add(outcome, seat)
            progress.update()
    return _results(tally) | _how_matches_went(tally, args.game)


def _play_roster(roster: Sequence[Fighter], args: argparse.Namespace) -> dict[str, Any]:
    """Play a squad of each fighter against a squad of each other, equally from both seats."""
    if len(roster) < 2:
        raise BadInput(f"{args.fighters}: --roster needs at least two fighters")
    if args.pilots[0] != args.pilots[1]:
        raise BadInput("--roster compares fighters, so both --pilots must be the same")
    pilots = [load_pilot("jets", name) for name in args.pilots]
    pairings = list(itertools.permutations(roster, 2))
    each = math.ceil(args.matches / (2 * (len(roster) - 1)))
    tallies, overall = {fighter: Tally() for fighter in roster}, Tally()
    with _progress(each * len(pairings)) as progress:
        for index, pairing in enumerate(pairings):
            setup = _jets([[fighter] * args.squad for fighter in pairing], args)
            for outcome, _ in series(
                setup, pilots, each, match_seed(args.seed, index), args.rounds
            ):
                for seat, fighter in enumerate(pairing):
                    tallies[fighter].add(outcome, seat)
                overall.add(outcome, 0)
                progress.update()
    fighters = {
        fighter.name: _results(tally) | _how_matches_went(tally, "jets")
        for fighter, tally in tallies.items()
    }
    course = _how_matches_went(overall, "jets") | {
        "flew_off": sum(t.flew_off for t in tallies.values())
    }
    return {"matches": len(overall.rounds), "fighters": fighters} | course


def _results(tally: Tally) -> dict[str, Any]:
    return {
        "matches": len(tally.rounds),
        "wins": tally.wins,
        "losses": tally.losses,
        "draws": tally.draws,
        "unfinished": tally.unfinished,
        "share": tally.share,
        "interval": tally.interval,
    }


def _how_matches_went(tally: Tally, game: str) -> dict[str, Any]:
    course: dict[str, Any] = {"median_rounds": tally.median_rounds}
    if game == "jets":
        course |= {
            "collision_share": tally.collision_share,
            "flew_off": tally.flew_off,
            "own_collisions": tally.own_collisions,
        }
    return course


def _share(results: dict[str, Any]) -> str:
    if results["share"] is None:
        return "none decided"
    low, high = results["interval"]
    return f"{results['share']:.1%} (95% interval {low:.1%} to {high:.1%})"


def _in_words(report: dict[str, Any]) -> str:
    first, second = report["pilots"]
    seats = f"{first} on A's side" if "mission" in report else "seats swapped"
    lines = [
        f"{report.get('mission') or report['game']}: {first} against {second}, "
        f"{report['matches']} matches, seed {report['seed']}, {seats}, "
        f"stopped after round {report['round_limit']}"
    ]
    counts = ("wins", "losses", "draws", "unfinished")
    if "fighters" in report:
        width = max(map(len, [*report["fighters"], "fighter"]))
        lines.append("  ".join(["fighter".ljust(width), *counts, "share of decided matches"]))
        for name, results in report["fighters"].items():
            cells = [str(results[count]).rjust(len(count)) for count in counts]
            lines.append("  ".join([name.ljust(width), *cells, _share(results)]))
    else:
        lines.append(f"{first}: " + ", ".join(f"{count} {report[count]}" for count in counts))
        lines.append(f"Share of decided matches: {_share(report)}")
    lines.append(f"Rounds at the median: {report['median_rounds']:g}")
    if report["game"] == "jets":
        who = "a squad" if "fighters" in report else first
        lines.append(f"Damage from collisions: {report['collision_share']:.1%}")
        lines.append(f"Matches in which {who} flew off the table: {report['flew_off']}")
        lines.append(f"Matches in which a player's own pieces collided: {report['own_collisions']}")
    return "\n".join(lines)

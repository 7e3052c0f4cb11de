"""`tallyho balance --roster`: whether a roster's points are fair, and its equipment any use."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from tqdm import tqdm

from engine.jets import squads
from engine.jets.fighters import Fighter
from sim.study import points
from sim.study.arena import Tally, match_seed

_MEAN_FIGHTERS = sum(map(sum, points.SIZES)) / len(points.SIZES)  # in a match


def measure(roster: Sequence[Fighter], matches: int, seed: int) -> dict[str, Any]:
    """Play about `matches` matches for each figure, and return the report."""
    count = round(matches * max(1, len(roster) / _MEAN_FIGHTERS))
    items = list(dict.fromkeys(item for fighter in roster for item in points.equipment(fighter)))
    by_fighter: dict[Fighter, Tally] = defaultdict(Tally)
    by_item: dict[str, Tally] = defaultdict(Tally)
    outnumbered, bouts = Tally(), []
    total = 2 * count + matches * len(items)
    with tqdm(total=total, unit="match", leave=False, mininterval=0.5) as progress:
        for bout in points.even_bouts(roster, count, match_seed(seed, 0)):
            for seat, squad in enumerate(bout.squads):
                for fighter in set(squad) - set(bout.squads[1 - seat]):
                    by_fighter[fighter].add(bout.outcome, seat)
                if len(squad) < len(bout.squads[1 - seat]):
                    outnumbered.add(bout.outcome, seat)
            bouts.append(bout)
            progress.update()
        for bout in points.uneven_bouts(roster, count, match_seed(seed, 1)):
            bouts.append(bout)
            progress.update()
        for item in items:
            for bout, seat in points.stripped_bouts(roster, item, matches, match_seed(seed, 2)):
                by_item[item].add(bout.outcome, seat)
                progress.update()
    fighters = [
        {"name": fighter.name, "points": squads.points([fighter]), "fair_points": round(fair, 1)}
        | _results(by_fighter[fighter])
        for fighter, fair in zip(roster, points.fair_points(roster, bouts), strict=True)
    ]
    return {
        "matches": total,
        "seed": seed,
        "fighters": fighters,
        "two_against_three": _results(outnumbered),
        "equipment": {item: _results(by_item[item]) for item in items},
    }


def _results(tally: Tally) -> dict[str, Any]:
    return {"decided": tally.decided, "share": tally.share, "interval": tally.interval}


def in_words(report: dict[str, Any]) -> str:
    width = max(len(name) for name in ["2 against 3", *(row["name"] for row in report["fighters"])])

    def line(name: str, results: dict[str, Any], listed: object = "", fair: object = "") -> str:
        share = "none decided"
        if results["share"] is not None:
            low, high = results["interval"]
            share = f"{results['share']:.1%} ({low:.1%} to {high:.1%}) of {results['decided']}"
        return f"{name:<{width}}{listed!s:>8}{fair!s:>8}  {share}"

    return "\n".join(
        [
            f"{report['matches']} matches between aces, seed {report['seed']}, advanced rules",
            f"{'':<{width}}  points    fair  wins in squads of equal points (95% interval)",
            *(
                line(row["name"], row, row["points"], row["fair_points"])
                for row in report["fighters"]
            ),
            line("2 against 3", report["two_against_three"]),
            *(["A pair with it, against the same pair without:"] if report["equipment"] else []),
            *(line(item, results) for item, results in report["equipment"].items()),
        ]
    )

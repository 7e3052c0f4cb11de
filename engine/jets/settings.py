"""What players may change in Jets. Saves hold settings in this order: add at the end."""

from __future__ import annotations

from engine import Refused
from engine.setup import MODE, Setting, Setup

MAX_SQUAD, MAX_FIGHTERS = 4, 8

SETTINGS = (
    MODE,
    Setting("players", 2, range(2, 5)),
    Setting("table width", 900, range(400, 2001)),
    Setting("table depth", 900, range(400, 2001)),
    Setting("zone", 100, range(30, 501)),
    Setting("base", 40, range(20, 81)),
    Setting("arc", 90, range(30, 181, 2)),
    Setting("range", "limited", ("limited", "unlimited")),
    Setting("turns", "curved", ("curved", "pivot")),
    Setting("dials", "device", ("device", "physical")),
    Setting("rounds", 0, range(100), optional=True),
    Setting("bump", "stay", ("stay", "back"), optional=True),
    Setting("rules", "basic", ("basic", "advanced"), optional=True),
)
SEAT_KINDS = ("human", "rookie", "ace")  # pilots from the weakest
FIRST_CHOICES: dict[str, str] = {"bump": "back"}  # for a handheld's first match


def check(setup: Setup) -> None:
    least, most = setup["base"] + 10, min(setup["table width"], setup["table depth"]) // 4
    if not least <= setup["zone"] <= most:
        raise Refused(f"with this base and table, zone must be from {least} to {most}")
    sizes = [len(squad) for squad in setup.squads]
    if len(sizes) != setup["players"] or min(sizes) < 1 or max(sizes) > MAX_SQUAD:
        raise Refused(f"each of {setup['players']} players needs 1 to {MAX_SQUAD} fighters")
    if sum(sizes) > MAX_FIGHTERS:
        raise Refused(f"at most {MAX_FIGHTERS} fighters can fly, not {sum(sizes)}")
    if setup.is_advanced():
        from engine.jets.scenario import check_scenario

        check_scenario(setup)
        return
    for squad in setup.squads:
        for fighter in squad:
            if not fighter.basic().dial or setup.terrain or setup.starts or setup.goals:
                raise Refused("targets, terrain, fixed starts and goals need the advanced rules")

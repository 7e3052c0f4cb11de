"""Seeded random setups with house rules, on tables small enough that things happen."""

from engine import Refused
from engine.geometry import MM
from engine.jets.arms import ABILITIES, WEAPONS
from engine.jets.fighters import REVERSALS, Fighter
from engine.jets.phases import DESTROY, ESCAPE, HOLD
from engine.jets.scenario import make_target
from engine.setup import Setup

KINDS = [
    (kind, mode) for kind in ("advanced", "basic", "biplanes") for mode in ("table", "tracked")
]


def house_setup(rng, kind, mode):
    while True:
        setup = Setup("biplanes" if kind == "biplanes" else "jets")
        setup["mode"], setup["players"] = mode, rng.randint(2, 4)
        setup["table width"] = setup["table depth"] = 600
        setup["rounds"] = rng.choice([0, 3, 6])
        setup.team_up(rng.sample(range(setup["players"]), rng.randint(1, 2)))
        if kind == "biplanes":
            setup.barrels[rng.randrange(setup["players"])] = rng.randint(1, 8)
        else:
            setup["rules"], setup["bump"] = kind, rng.choice(["stay", "back", "back"])
            setup["dials"] = rng.choice(["device", "device", "physical"])
            setup.squads = [[_fighter(rng)] * rng.randint(1, 2) for _ in range(setup["players"])]
        if kind == "advanced":
            _add_scenario(rng, setup)
        try:
            setup.check()
        except Refused:
            continue
        return setup


def _fighter(rng):
    dial = rng.sample([*range(15), *REVERSALS], rng.randint(4, 10))
    stats = rng.randint(2, 6), rng.randint(1, 3), rng.randint(0, 2)
    equipment = rng.randrange(len(WEAPONS)), rng.randrange(len(ABILITIES)), rng.randrange(40)
    return Fighter("Test", *stats, dial, *equipment)


def _add_scenario(rng, setup):
    def point():
        return rng.randint(150 * MM, 450 * MM), rng.randint(150 * MM, 450 * MM)

    rng.choice(setup.squads).append(make_target("Balloon", rng.randint(1, 4), rng.randint(0, 1)))
    pieces = [(player, one) for player, squad in enumerate(setup.squads) for one in squad]
    setup.terrain = [(kind, *point(), rng.randint(40, 120) * MM) for kind in (0, 0, 1)]
    setup.starts = [
        (piece, *point(), rng.randrange(360))
        for piece, (_, one) in enumerate(pieces)
        if not one.dial or rng.random() < 0.5
    ]
    runner, quarry = rng.randrange(len(pieces)), rng.randrange(len(pieces))
    goals = [
        (pieces[runner][0], ESCAPE, runner),
        (rng.randrange(setup["players"]), DESTROY, quarry),
        (rng.randrange(setup["players"]), HOLD),
    ]
    setup.goals = rng.sample(goals, rng.randint(0, 3))
    setup.title = rng.choice(["", 'The "Über" Run #1'])

"""Random keys, holds, idle spells and power cuts, and what must stay true under them."""

import random
from collections.abc import Iterator

from sim.handheld.machine import KEYS, Machine
from sim.handheld.player import TITLES, Player, Stuck

_WEIGHTS = {"a": 34, "b": 6, "up": 7, "down": 14, "left": 5, "right": 16, "hold-b": 3}
_WEIGHTS |= {f"hold-{key}": 1 for key in KEYS if key != "b"}
_EPISODE = 400  # keys before another game is started, so that each gets its share
_SLEEP_MS = 301_000


class Flaw(Exception):
    """Something that no user should meet."""


def fuzz(keys: int, seed: int, draws: bool = False) -> Iterator[int]:
    """Press about this many keys, yielding how many after each episode; raises Flaw."""
    chance = random.Random(seed)
    with Machine(settings={"TALLYHO_SEED": seed}, draws=draws) as machine:
        player = Player(machine, seed)
        while len(player.keys) < keys:
            pressed = len(player.keys)
            try:
                _start_something(player, chance)
                for _ in range(_EPISODE):
                    _do_anything(player, chance)
                    if machine.transcript.flaws:
                        raise Stuck(machine.transcript.flaws[0])
                _find_the_way_home(player)
            except Stuck as stuck:
                where = f"seed {seed}, after {len(player.keys)} keys, at this screen:"
                raise Flaw(f"{stuck}\n{where}\n{machine.text()}") from None
            yield len(player.keys) - pressed


def _start_something(player: Player, chance: random.Random) -> None:
    game = chance.choice(list(TITLES))
    settings: dict[str, str | int] = {"Mode": chance.choice(("table", "tracked", "tracked"))}
    if game in ("jets", "biplanes"):
        settings["Players"] = chance.randint(2, 4 if game == "jets" else 6)
    if game != "solo" and settings["Mode"] == "tracked":
        seat = {"jets": "Player B", "biplanes": "Plane B", "baron": "Baron"}[game]
        settings[seat] = chance.choice(("human", "human", "rookie", "ace"))
    settings["Dice"] = chance.choice(("device", "device", "real"))
    player.start(game, settings)


def _do_anything(player: Player, chance: random.Random) -> None:
    machine, luck = player.machine, chance.random()
    if luck < 0.004:
        player.press("power")
    elif luck < 0.008:
        machine.flash.power_fails_after = chance.randrange(4)
    elif luck < 0.0083:
        machine.run(_SLEEP_MS)
    else:
        player.press(*chance.choices(list(_WEIGHTS), list(_WEIGHTS.values())))
    if not machine.running:
        player.press("power")
    if not machine.text():
        raise Stuck("a blank screen")


def _find_the_way_home(player: Player) -> None:
    """No dead end: from anywhere, holding B and answering leads to the home screen."""
    player.machine.flash.power_fails_after = None
    for _ in range(30):
        if player.sees("TALLYHO") and player.machine.oled.lit:
            return
        if player.sees("Match menu"):
            player.pick("Quit to home")
        else:
            player.press("hold-b")
    raise Stuck("no way home")

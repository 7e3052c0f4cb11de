"""Random keys, holds, idle spells and power cuts, and what must stay true under them.

Keys alone seldom finish a match or get three menus deep. So a run is a series of errands: each
steers from the home screen to some part of the device, and presses random keys there.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import cycle

from sim.handheld.machine import Machine
from sim.handheld.player import TITLES, Stuck
from sim.study.monkey import ANYWHERE, NEARBY, Flaw, Interrupted, Monkey
from sim.study.setups import start_match, start_mission

_STINT = 300  # keys in one match before the next errand, so that each game gets its share
_NAPS_MS = (0,) + (50,) * 11  # polling as often as a board does would be half of a key's cost
_FREE_HEAPS = (6_000, 20_000, 100_000)  # the less there is, the more the firmware unloads
_MATCH_ROWS = ["Hint", "Undo", "Corrections"] * 3
_MATCH_ROWS += ["Status", "My dials", "History", "Luck", "Rules", "Table tools", "Settings"]
_WIDEST_LETTERS = "MWmw"
_ALPHABET = 64  # letters in the editor


@dataclass
class Reach:
    """What a run has met so far."""

    titles: set[str] = field(default_factory=set)
    cuts: int = 0
    torn_writes: int = 0
    erases: int = 0
    cut_erases: int = 0
    most_saved: int = 0  # matches on offer at once


def fuzz(keys: int, seed: int, draws: bool = False, reach: Reach | None = None) -> Iterator[int]:
    """Press about this many keys, yielding how many after each errand. Raise Flaw at a fault."""
    reach = reach or Reach()
    with Machine(settings={"TALLYHO_SEED": seed}, draws=draws) as machine:
        monkey = Monkey(machine, seed)
        errands = _errands(monkey)
        while len(monkey.keys) < keys:
            pressed = len(monkey.keys)
            machine.shortest_nap_ms = monkey.chance.choice(_NAPS_MS)
            machine.free_heap = monkey.chance.choice(_FREE_HEAPS)
            if monkey.chance.random() < 0.5:
                monkey.doom_an_erase()
            try:
                with suppress(Interrupted):
                    next(errands)(monkey)
                _find_the_way_home(monkey)
            except (Flaw, Stuck) as flaw:
                where = f"seed {seed}, after {len(monkey.keys)} keys, at this screen:"
                raise Flaw(f"{flaw}\n{where}\n{machine.text()}") from None
            reach.titles, reach.erases = monkey.titles, machine.flash.erases
            reach.cut_erases = machine.flash.cut_erases
            reach.cuts, reach.torn_writes = monkey.cuts, monkey.torn_writes
            reach.most_saved = max(reach.most_saved, machine.text().count("Resume"))
            yield len(monkey.keys) - pressed


def _errands(monkey: Monkey) -> Iterator[Callable[[Monkey], None]]:
    """Yield errands from shuffled decks, so that even a short run has them all."""
    harmless = [_names, _logbook, _tray, _counters, _tool, _settings]  # to the saved matches
    mixed = harmless + [_new_match, _short_match, _mission] * 3 + [_setup, _squads, _wander]
    for deck in cycle((mixed, harmless + [_long_match] * 14, mixed)):
        yield from monkey.chance.sample(deck, len(deck))


def _find_the_way_home(monkey: Monkey) -> None:
    """Check for a dead end: holding B and answering must lead to the home screen."""
    flash, monkey.has_mishaps = monkey.machine.flash, False
    flash.power_fails_after = flash.power_fails_in_erase = None
    for _ in range(30):
        if _is_home(monkey):
            monkey.has_mishaps = True
            return
        if monkey.sees("Match menu"):
            monkey.press("up")
            monkey.pick("Quit to home")
        elif monkey.sees("Quit anyway"):
            monkey.pick("Quit anyway")
        else:
            monkey.press("hold-b")
    raise Flaw("no way home")


def _is_home(monkey: Monkey) -> bool:
    return monkey.sees("TALLYHO") and monkey.machine.oled.lit


def _turn_to(monkey: Monkey, label: str) -> bool:
    """Point at a row, if the list has it."""
    first = monkey.machine.transcript.selected()
    for _ in range(20):
        if (monkey.machine.transcript.selected() or "").startswith(label):
            return True
        monkey.press("down")
        if monkey.machine.transcript.selected() == first:
            break
    return False


def _play(monkey: Monkey, wildness: float, may_end: bool = True) -> None:
    """Move a match on with sensible answers, and between them the menu and random keys."""
    chance, end = monkey.chance, len(monkey.keys) + _STINT
    while len(monkey.keys) < end:
        # After a cut or a stray key, the first row of the home screen resumes.
        with suppress(Interrupted, Stuck):
            if monkey.finished and may_end:
                _after_the_match(monkey)
                return
            if monkey.finished:
                monkey.menu("Undo")
                monkey.press(*["up"] * chance.randrange(12), "a")
                monkey.pick(*["Undo"] * monkey.sees("All agreed?"))
            elif chance.random() >= wildness:
                monkey.answer()
            elif chance.random() < 0.5:
                monkey.mash(chance.randrange(1, 40), ANYWHERE)
            else:
                _use_the_menu(monkey, chance.choice(_MATCH_ROWS))


def _use_the_menu(monkey: Monkey, row: str) -> None:
    monkey.press("hold-b")
    if not monkey.sees("Match menu"):
        return
    if _turn_to(monkey, row):
        monkey.press("a")
        if row == "Corrections":  # any of them, and past the "no" on which its question opens
            monkey.press(*["down"] * monkey.chance.randrange(5), "a", "down")
        monkey.mash(monkey.chance.randrange(2, 14))
    for _ in range(4):  # out of the menus, if the keys have left it there
        if not monkey.sees("Match menu"):
            monkey.press("hold-b")
    monkey.press("b")


def _after_the_match(monkey: Monkey) -> None:
    if monkey.chance.random() < 0.3:
        monkey.menu("Undo")
        monkey.commit()
    else:
        monkey.press("down", "down", "a")  # its luck
    monkey.mash(monkey.chance.randrange(12))


def _new_match(monkey: Monkey) -> None:
    start_match(monkey, monkey.chance.choice(list(TITLES)))
    _play(monkey, 0.4)


def _mission(monkey: Monkey) -> None:
    start_mission(monkey)
    _play(monkey, monkey.chance.choice((0.02, 0.4)))


def _long_match(monkey: Monkey) -> None:
    """Prolong a match of each game, until the store must shrink them."""
    unsaved = [game for game, title in TITLES.items() if not monkey.sees(f"Resume  {title}")]
    if unsaved:
        start_match(monkey, monkey.chance.choice(unsaved), is_large=True)
    else:
        monkey.press(*["down"] * monkey.chance.randrange(len(TITLES)), "a")
    _play(monkey, 0.02, may_end=False)


def _short_match(monkey: Monkey) -> None:
    """Play a match to its end, so that it reaches the logbook."""
    start_match(monkey, monkey.chance.choice(list(TITLES)))
    with suppress(Stuck):
        monkey.play(monkey.chance.choice((3, 20, 150)))
        for _ in range(5):
            if not monkey.finished:
                monkey.menu("Corrections", "Concede")
                monkey.press("down")
                monkey.commit()
                monkey.play(2)
        _after_the_match(monkey)


def _setup(monkey: Monkey) -> None:
    monkey.pick(monkey.chance.choice(list(TITLES.values())))
    monkey.mash(60)
    _start_from_here(monkey)


def _squads(monkey: Monkey) -> None:
    monkey.pick("Jets", "Squads")
    for _ in range(monkey.chance.randrange(3)):  # long names, which begin alike
        monkey.press("a")
        monkey.pick("Name")
        _spell(monkey, [_WIDEST_LETTERS] * len(_letters(monkey)))
        monkey.press("down")
        if not monkey.sees("Swap"):  # it has left the fighters
            break
    monkey.mash(60)
    _start_from_here(monkey)


def _names(monkey: Monkey) -> None:
    game = monkey.chance.choice(list(TITLES))
    monkey.pick(TITLES[game])
    if game in ("jets", "biplanes"):
        monkey.pick("More settings")
        monkey.point_at("Names", "up")
    monkey.pick("Names")
    if monkey.sees("Rename"):
        monkey.press(*monkey.chance.choices(("down", "left", "right"), k=6), "a")
        _spell_anything(monkey)
    monkey.mash(30)
    _start_from_here(monkey)


def _start_from_here(monkey: Monkey) -> None:
    """Back out to the setup, and start: the seats keep their names only then."""
    for _ in range(4):
        if _is_home(monkey):
            return
        if monkey.machine.text().startswith(tuple(TITLES.values())):
            break
        monkey.press("b")
    if _turn_to(monkey, "Start"):
        monkey.commit()
        monkey.mash(10)


def _spell_anything(monkey: Monkey) -> None:
    """Enter a stray change, one of the widest names, or a name that may be refused."""
    chance, length = monkey.chance, len(_letters(monkey))
    if chance.random() < 0.3:
        monkey.press("left", "a")  # Clear all
    luck = chance.random()
    if luck < 0.4:
        monkey.press(*chance.choices(("up", "down", "left", "right", "hold-up"), k=12))
        monkey.press(*["left"] * monkey.sees("* Clear all"))
        monkey.commit()
    elif luck < 0.75:
        _spell(monkey, [_WIDEST_LETTERS] * length)
    else:
        _spell(monkey, list(chance.choice(("", "ACE", "BLUE", "GOLD")).ljust(length)))


def _spell(monkey: Monkey, choices: list[str]) -> None:
    """Turn each place until it shows one of its choices."""
    for place, wanted in enumerate(choices):
        for _ in range(_ALPHABET):
            if _letters(monkey)[place] in wanted:
                break
            monkey.press("up")
        monkey.press("right")
    monkey.press("left")  # off Clear all
    monkey.commit()


def _letters(monkey: Monkey) -> list[str]:
    return [run.text for run in sorted(monkey.machine.transcript.runs) if len(run.text) == 1]


def _logbook(monkey: Monkey) -> None:
    monkey.pick("Logbook")
    if monkey.sees("Won - lost"):
        monkey.press("up", "a", "down", "b", "down")  # the best solo wins come last
        if monkey.chance.random() < 0.5:
            monkey.press("a", "a", "down")
            monkey.commit()
    monkey.mash(25)


def _tray(monkey: Monkey) -> None:
    monkey.pick("Table tools", "Dice tray")
    monkey.press(*[monkey.chance.choice(("left", "right"))] * monkey.chance.randrange(10))
    for _ in range(3):
        monkey.press("up", *["right"] * monkey.chance.randrange(6), "down", "a", "down", "a")
        monkey.mash(20, NEARBY | {"b": 0, "hold-b": 0})


def _counters(monkey: Monkey) -> None:
    monkey.pick("Table tools", "Counters")
    monkey.press(*monkey.chance.choices(("down", "right", "left", "hold-right"), k=12))
    if monkey.sees("[A] Name"):
        monkey.press("a")
        _spell_anything(monkey)
    if monkey.chance.random() < 0.5:
        monkey.pick("Set all to 0")
        monkey.press("down")
        monkey.commit()
    monkey.mash(40)


def _tool(monkey: Monkey) -> None:
    monkey.pick("Table tools", monkey.chance.choice(("Odds", "Arc", "Are the dice", "Rules")))
    monkey.mash(30)


def _settings(monkey: Monkey) -> None:
    monkey.pick("Settings")
    monkey.mash(25)


def _wander(monkey: Monkey) -> None:
    for _ in range(_STINT):
        with suppress(Interrupted):
            monkey.mash(1, ANYWHERE)

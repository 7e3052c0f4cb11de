"""Setups, fighters and the start of a match, as the store keeps them."""

# build: joins saves.matches

from __future__ import annotations

from binascii import crc32

from engine import GAMES, Refused
from engine.packing import numbers_in, pack
from engine.setup import BARRELS, SEATS, Setup, first_setup
from saves.store import FIRST_FIGHTER, LAST_SETUP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from engine.card import Card
    from engine.jets.fighters import Fighter
    from engine.match import Log

    Records = dict[int, bytes]  # by kind

_REAL_DICE, _NAMED, _HOUSE_RULES = 1, 2, 4  # flags
_ELSEWHERE = 0  # in place of a fighter's HP: the number of its record follows


def fingerprint(card: Card | None) -> int:
    """Return a CRC of what the rules see of a card, not its names or layout; 0 for no card."""
    if card is None:
        return 0
    crc = crc32(bytes(card.labels) + bytes(card.sides) + bytes(card.starts))
    for links, marks in zip(card.links, card.marks):
        crc = crc32(pack(sorted([end * 3 + mark for end, mark in zip(links, marks)])) + b"\0", crc)
    return crc % 0xFFFFFF + 1


def _counted(numbers: Sequence[int]) -> list[int]:
    return [len(numbers)] + list(numbers)


def _take_counted(numbers: Iterator[int]) -> list[int]:
    return [next(numbers) for _ in range(next(numbers))]


def pack_fighter(fighter: Fighter) -> bytes:
    numbers = [fighter.hp, fighter.attack, fighter.defence] + _counted(fighter.dial)
    extras = [fighter.weapon, fighter.ability, fighter.points]
    stats = pack(numbers + extras if max(extras) else numbers)
    return bytes((len(stats),)) + stats + fighter.name.encode()


def pack_house_rules(setup: Setup) -> list[int]:
    """Return a setup's teams, handicaps, scenario and title as numbers, if it has any."""
    is_even = len(set(setup.teams)) == len(setup.teams) and set(setup.barrels) == {BARRELS}
    if is_even and not (setup.terrain or setup.starts or setup.goals or setup.title):
        return []
    numbers = []
    words = [setup.title.encode(), setup.mission.encode(), setup.tip_rounds]
    if setup.source:
        words.append([setup.source])
    for rows in ([setup.teams, setup.barrels], setup.terrain, setup.starts, setup.goals, words):
        numbers.append(len(rows))
        for row in rows:
            numbers += _counted(row)
    return numbers


def _unpack_house_rules(numbers: Iterator[int], setup: Setup) -> None:
    sides, setup.terrain, setup.starts, setup.goals, words = [
        [tuple(_take_counted(numbers)) for _ in range(next(numbers))] for _ in range(5)
    ]
    setup.teams, setup.barrels = list(sides[0]), list(sides[1])
    setup.title, setup.mission = bytes(words[0]).decode(), bytes(words[1]).decode()
    setup.tip_rounds = words[2]
    setup.source = words[3][0] if words[3:] else 0


def pack_setup(setup: Setup, card: int, kind_of: Callable[[bytes], int]) -> list[int]:
    """Return it as numbers. `card` is a fingerprint; `kind_of` numbers a fighter's record."""
    house_rules = pack_house_rules(setup)
    flags = _NAMED | _REAL_DICE * setup.real_dice | _HOUSE_RULES * bool(house_rules)
    numbers = [GAMES.index(setup.game), card, flags]
    numbers += _counted([SEATS.index(seat) for seat in setup.seats]) + _counted(setup.names)
    numbers.append(len(setup.settings))
    for setting in setup.settings:
        value = setup[setting.name]
        numbers.append(setting.values.index(value) if isinstance(setting.values, tuple) else value)
    numbers.append(len(setup.squads))
    for squad in setup.squads:
        numbers.append(len(squad))
        for fighter in squad:
            numbers += [_ELSEWHERE, kind_of(pack_fighter(fighter)) - FIRST_FIGHTER]
    return numbers + house_rules


def unpack_setup(numbers: Iterator[int], records: Records) -> tuple[Setup, int]:
    """Return the setup without its card, and that card's fingerprint."""
    setup = Setup(GAMES[next(numbers)])
    card, flags = next(numbers), next(numbers)
    setup.real_dice = bool(flags & _REAL_DICE)
    setup.seats = [SEATS[seat] for seat in _take_counted(numbers)]
    if flags & _NAMED:
        setup.names = _take_counted(numbers)
    for setting, value in zip(setup.settings, _take_counted(numbers)):
        setup[setting.name] = setting.values[value] if isinstance(setting.values, tuple) else value
    made: dict[
        bytes, Fighter
    ] = {}  # by their records: equal fighters are one object, to spare the heap
    for _ in range(next(numbers)):
        setup.squads.append([_take_fighter(numbers, records, made) for _ in range(next(numbers))])
    if flags & _HOUSE_RULES:
        _unpack_house_rules(numbers, setup)
    return setup, card


def _take_fighter(numbers: Iterator[int], records: Records, made: dict[bytes, Fighter]) -> Fighter:
    from engine.jets.fighters import Fighter  # only Jets has squads

    hp = next(numbers)
    if hp != _ELSEWHERE:  # version 1 wrote it out in each place
        attack, defence, dial = next(numbers), next(numbers), _take_counted(numbers)
        return Fighter(
            "".join([chr(code) for code in _take_counted(numbers)]), hp, attack, defence, dial
        )
    record = records[FIRST_FIGHTER + next(numbers)]
    if record not in made:
        made[record] = _unpack_fighter(record)
    return made[record]


def _unpack_fighter(record: bytes) -> Fighter:
    from engine.jets.fighters import Fighter

    stats, name = numbers_in(record[1 : 1 + record[0]]), record[1 + record[0] :].decode()
    hp, attack, defence, dial = next(stats), next(stats), next(stats), _take_counted(stats)
    if dial:
        return Fighter(name, hp, attack, defence, dial, *list(stats)[:3])
    from engine.jets.scenario import make_target

    return make_target(name, hp, defence)


def last_setup(records: Records, game: str) -> Setup | None:
    return setup_in(records.get(LAST_SETUP + GAMES.index(game), b""), records)


def usual_setup(records: Records, game: str) -> Setup:
    """Return the last setup that the players made, or else the game's first."""
    last = last_setup(records, game)
    if last and not last.title:
        terrain = last.terrain  # so that the next match is dealt the same kinds
        last.drop_mission()  # a record that was taken up may have had goals or targets
        last.terrain = terrain
        return last
    setup = first_setup(game)
    if last:  # a mission, whose players are still the same people
        setup.names, setup.real_dice = last.names, last.real_dice
    return setup


def setup_in(packed: bytes, records: Records) -> Setup | None:
    try:
        return unpack_setup(numbers_in(packed), records)[0] if packed else None
    except (LookupError, Refused):  # damage took a fighter, or only a later version knows a choice
        return None


def pack_log_start(log: Log) -> list[int]:
    """Return what follows the setup in a MATCH block: all of a log but its actions."""
    numbers = [log.undos, log.corrections] + _counted(list(log.redeal)) + _counted(log.origin)
    return numbers + ([log.looks] + log.luck if log.origin else [])


def unpack_log_start(numbers: Iterator[int], log: Log) -> None:
    log.undos, log.corrections = next(numbers), next(numbers)
    log.redeal, log.origin = bytes(_take_counted(numbers)), _take_counted(numbers)
    rest = list(numbers) or [0]
    log.looks, log.luck = rest[0], rest[1:]

"""A setup as numbers, and the MATCH block that starts with one."""

from __future__ import annotations

from binascii import crc32

from engine import GAMES
from engine.packing import pack
from engine.setup import SEATS, Setup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from engine.card import Card
    from engine.match import Log


def fingerprint(card: Card | None) -> int:
    """Tells one card from another by what the rules see: not by names or layout. Never 0."""
    if card is None:
        return 0
    crc = crc32(bytes(card.labels) + bytes(card.sides) + bytes(card.starts))
    for links, marks in zip(card.links, card.marks):
        crc = crc32(pack(sorted([end * 3 + mark for end, mark in zip(links, marks)])) + b"\0", crc)
    return crc % 0xFFFFFF + 1


def _counted(numbers: Sequence[int]) -> list[int]:
    return [len(numbers)] + list(numbers)


def _take(numbers: Iterator[int]) -> list[int]:
    return [next(numbers) for _ in range(next(numbers))]


def pack_setup(setup: Setup) -> list[int]:
    numbers = [GAMES.index(setup.game), fingerprint(setup.card), int(setup.real_dice)]
    numbers += _counted([SEATS.index(seat) for seat in setup.seats])
    numbers.append(len(setup.settings))
    for setting in setup.settings:
        value = setup[setting.name]
        numbers.append(setting.values.index(value) if isinstance(setting.values, tuple) else value)
    numbers.append(len(setup.squads))
    for squad in setup.squads:
        numbers.append(len(squad))
        for fighter in squad:
            numbers += [fighter.hp, fighter.attack, fighter.defence]
            numbers += _counted(fighter.dial) + _counted([ord(letter) for letter in fighter.name])
    return numbers


def unpack_setup(numbers: Iterator[int]) -> tuple[Setup, int]:
    """The setup, without its card, and that card's fingerprint."""
    setup = Setup(GAMES[next(numbers)])
    card, setup.real_dice = next(numbers), bool(next(numbers))
    setup.seats = [SEATS[seat] for seat in _take(numbers)]
    for setting, value in zip(setup.settings, _take(numbers)):
        setup[setting.name] = setting.values[value] if isinstance(setting.values, tuple) else value
    for _ in range(next(numbers)):
        from engine.jets.fighters import Fighter  # only Jets has squads

        squad = []
        for _ in range(next(numbers)):
            hp, attack, defence, dial = next(numbers), next(numbers), next(numbers), _take(numbers)
            name = "".join([chr(code) for code in _take(numbers)])
            squad.append(Fighter(name, hp, attack, defence, dial))
        setup.squads.append(squad)
    return setup, card


def pack_start(setup: Setup, log: Log) -> bytes:
    """A MATCH block's payload: all that a log needs besides its actions."""
    counts = [log.undos, log.corrections]
    return pack(pack_setup(setup) + counts + _counted(log.redeal) + _counted(log.origin))


def unpack_start(numbers: Iterator[int], log: Log) -> None:
    """Fill a log from the numbers that follow the setup."""
    log.undos, log.corrections = next(numbers), next(numbers)
    log.redeal, log.origin = _take(numbers), _take(numbers)

"""A few screens of rules for each game, read from lib/data as they are needed."""

from __future__ import annotations

import data
from engine import GAMES
from games.catalogue import about
from ui.widgets import choose, message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow


def any_rules(device: Device) -> Flow:
    titles, cursor = [about(game).TITLE for game in GAMES], 0
    while (chosen := (yield from choose(device.canvas, "Rules", titles, cursor))) is not None:
        cursor = chosen
        yield from rules(device, GAMES[chosen])


def rules(device: Device, game: str) -> Flow:
    """Each line of a rules file is a topic: its heading, a colon, and its text."""
    path = data.path(f"rules-{game}.txt")
    with open(path) as file:
        topics = [line.partition(":")[0] for line in file]
    title, cursor = about(game).TITLE, 0
    while (chosen := (yield from choose(device.canvas, title, topics, cursor))) is not None:
        with open(path) as file:
            for _ in range(chosen + 1):
                line = file.readline()
        yield from message(device.canvas, topics[chosen], line.partition(":")[2].strip())
        cursor = (chosen + 1) % len(topics)

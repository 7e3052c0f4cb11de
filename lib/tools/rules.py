"""Each game's rules, and what each setting means, read from lib/data as they are needed.

Each line of those files is a topic: its heading, a colon, and its text.
"""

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
    name = f"rules-{game}.txt"
    with open(data.path(name)) as file:
        topics = [line.partition(":")[0] for line in file]
    title, cursor = about(game).TITLE, 0
    while (chosen := (yield from choose(device.canvas, title, topics, cursor))) is not None:
        yield from message(device.canvas, topics[chosen], _look_up(name, topics[chosen]))
        cursor = (chosen + 1) % len(topics)


def explain(device: Device, setting: str) -> Flow:
    text = _look_up("settings.txt", setting) or "Left and right change it."
    yield from message(device.canvas, setting, text)


def _look_up(name: str, topic: str) -> str:
    with open(data.path(name)) as file:
        for line in file:
            if line.startswith(topic + ":"):
                return line[len(topic) + 1 :].strip()
    return ""

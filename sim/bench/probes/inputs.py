"""What the desktop sent to a probe. On the drive this is inputs.py."""

from __future__ import annotations

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.setup import Setup


def read() -> Any:
    with open("probe.json") as file:
        return json.load(file)


def answer(result: Any) -> None:
    print("@@answer", json.dumps(result))


def make_setup(given: Any) -> Setup:
    """The reverse of `sim.bench.matches.describe`. It loads only what this game needs."""
    from engine.setup import Setup

    setup = Setup(given["game"])
    for name, value in given["settings"].items():
        setup[name] = value
    for squad in given["squads"]:
        from engine.jets.fighters import Fighter

        setup.squads.append([Fighter(*stats) for stats in squad])
    if given["card"]:
        from engine.card import Card

        card = setup.card = Card()
        for space in given["card"]["spaces"]:
            card.add_space(*space)
        card.links = [bytes(links) for links in given["card"]["links"]]
        card.marks = [bytes(marks) for marks in given["card"]["marks"]]
        card.starts = given["card"]["starts"][:]
    return setup

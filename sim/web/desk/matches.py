"""Every match that the browser has kept: in a list, as a record, and for the table to show."""

from __future__ import annotations

import json
import os
from collections.abc import Generator
from pathlib import Path
from typing import Any

from engine.card import CARDS, OWN
from engine.referee import Referee
from games.catalogue import about
from games.seat_names import name_seats
from games.table import Table
from phones.history import History
from phones.play import Play
from phones.seats import SharedScreen
from phones.views import scene
from saves.setups import fingerprint
from sim.handheld.flash import FILE_NAME, Flash
from sim.inputs.files import built_in_card, load_card
from sim.saves.listing import list_line, record_text
from sim.saves.past import PastMatch, read_past
from sim.saves.spare import kept_stores

OLD_CARDS = "cards"  # a folder of every card that was ever added, as matches were played on them
_UNUSED: Any = None  # a past match takes no keys, rolls no dice and draws on no canvas
_matches: list[PastMatch] = []


def count_matches() -> int:
    """Read them all afresh, newest first. The other jobs go by their places in that order."""
    folder, current = Path("."), Flash(Path(FILE_NAME)).image
    cards = [(name, built_in_card(name)) for name in CARDS[2:]] + [(OWN, load_card(None))]
    if Path(OLD_CARDS).is_dir():
        cards += [(OWN, load_card(Path(OLD_CARDS, name))) for name in os.listdir(OLD_CARDS)]
    known = {fingerprint(card): (name, card) for name, card in reversed(cards)}
    _matches[:] = read_past([*kept_stores(folder, current), current], known).matches
    return len(_matches)


def describe_match(index: int) -> dict[str, object]:
    past = _matches[index]
    game = past.setup.game
    return {
        "game": game,
        "title": about(game).TITLE,
        "line": list_line(past)[len(game) :].strip(),
        "canOpen": not past.lacks_card,
        "isTracked": past.setup["mode"] == "tracked",
    }


def write_record(index: int) -> str:
    return record_text(_matches[index])


def retell_match(index: int) -> dict[str, object]:
    """Return what `/scene` and each `/history` would give for a match."""
    past = _matches[index]
    match = past.match()
    match.catch_up()
    referee: Referee = Referee(match, _UNUSED, _UNUSED)
    names = name_seats(past.names, match.state, len(about(past.setup.game).SEATS))
    table = Table(referee, names, _UNUSED, _UNUSED, _UNUSED, _UNUSED, _UNUSED)
    play, history = Play(table, referee, SharedScreen(), "past"), History()
    chapters = [_reply(history.tell(play, 0))]
    while chapters[-1]["to"] < referee.length:
        chapters.append(_reply(history.tell(play, chapters[-1]["to"])))
    return {"scene": _reply(scene(play)), "chapters": chapters}


def _reply(steps: Generator[Any, None, list[bytes]]) -> Any:
    try:
        while True:
            next(steps)
    except StopIteration as done:
        return json.loads(b"".join(done.value))

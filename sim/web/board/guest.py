"""What the page calls to run the firmware. Only text and numbers cross between them."""

from __future__ import annotations

import json

import as_a_board  # noqa: F401

# isort: split
from state_files import written
from web_board import WebBoard, news

from shell.hosted import Hosted

_running: list[tuple[WebBoard, Hosted]] = []


def start(mission: int) -> None:
    """Switch on, or off and on again."""
    if _running:
        _running.pop()[1].main_loop.close()
    board = WebBoard()
    news["isLit"], news["hertz"] = True, 0
    _running.append((board, Hosted(board, mission)))


def step() -> int:
    """Take one step of the main loop. Return how many milliseconds it would then sleep."""
    return next(_running[0][1].main_loop)


def switch(key: int, is_closed: bool, when: int) -> None:
    _running[0][0].key_events.append((key, is_closed, when))


def call(method: str, target: str) -> str:
    """Return a reply of the phones' protocol: three digits of status, and then its text."""
    status, text = _running[0][1].answer_page(method, target)
    return str(status) + text


def take_news() -> str:
    """Return as JSON what there is to store and to show, or nothing."""
    if not (news or written):
        return ""
    news["written"], news["game"] = list(written), _running[0][1].game_in_play()
    text = json.dumps(news)
    news.clear()
    written.clear()
    return text

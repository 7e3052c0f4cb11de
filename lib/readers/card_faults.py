"""The words for what is wrong with a card."""

from __future__ import annotations

from readers import card
from readers.words import quote

_FORMS = {
    "side": "side front, or side back",
    "space": "space NAME LABEL, then X Y if you like",
    "path": "path SPACE SPACE, then a mark if you like",
    "start": "start SPACE SPACE",
}
_CAUSES = {
    card.LONG_LINE: "the line is too long",
    card.UNKNOWN_WORD: 'unknown word "{}": use side, space, path or start',
    card.NO_SIDE_YET: "write side front, or side back, before the spaces",
    card.NAME_TWICE: 'the name "{}" is used twice',
    card.LONG_NAME: f"a name has at most {card.MAX_NAME} characters",
    card.UNKNOWN_LABEL: 'unknown label "{}": use 1-6, C, R, EVEN or ODD',
    card.UNKNOWN_MARK: 'unknown mark "{}": use bone or mustache',
    card.UNKNOWN_SPACE: 'there is no space "{}"',
    card.FULL_SIDE: f"more than {card.MAX_SPACES} spaces on the {{}} side",
    card.FULL_SPACE: f'more than {card.MAX_PATHS} paths at "{{}}"',
    card.FULL_CARD: f"too many paths: at most {card.MAX_PATHS} at a space",
    card.ONE_SPACE: 'a {} needs two spaces, not "{}" twice',
    card.PATH_TWICE: 'a path already joins "{}" and "{}"',
    card.STARTS_APART: "the two start spaces must be on the same side",
    card.START_TWICE: "the {} side already has a start",
    card.NO_SPACES: "the {} side has no spaces",
    card.NO_NUMBER: "the {} side has no space labelled {}",
    card.NO_START: "the {} side has no start",
    card.NOT_CONNECTED: 'the {} side is not connected: no way from "{}" to "{}"',
}


def explain(fault: int, words: tuple[str, ...]) -> str:
    if fault == card.WRONG_FORM:
        return f"write {_FORMS[words[0]]}"
    return _CAUSES[fault].format(*[quote(word)[1:-1] for word in words])

"""The text of a title, brief or tip, which may hold quotes, inch marks and `#` as typed."""

from __future__ import annotations

from engine import Refused
from engine.record.words import CLOSERS, MAX_STATEMENT, SPACES

_QUOTES = '"“”„'
_BEFORE_AN_OPENER = SPACES + "([/"
_BEFORE_INCHES = "0123456789¼½¾"


def split_prose(line: str) -> list[str]:
    """Return the keyword, a tip's round, and the text. Refuse text that has two readings."""
    count = 2 if _trim(line)[:3].lower() == "tip" else 1
    words: list[str] = []
    text = _trim(line)
    while text and len(words) < count and text[0] not in CLOSERS:
        words.append(text.split(None, 1)[0])
        text = _trim(text[len(words[-1]) :])
    inside = _inside_quotes(text[:MAX_STATEMENT]) if text[:1] in CLOSERS else None
    if inside is not None:
        return words + [inside]
    if "#" in text[1:] or (text[:1] == "#" and text[1:2].strip()):
        raise Refused(f"'#' starts a comment: put the whole text of the {words[0]} in quotes")
    return words + text.partition("#")[0].split()


def _inside_quotes(text: str) -> str | None:
    """Return what is between the text's outer quotes, or None if they are part of the text."""
    opener, closer = text[0], CLOSERS[text[0]]
    end = text[1:].replace('""', "..").find(closer) + 1 if closer == '"' else text.find(closer)
    is_plain = end > 0 and opener not in text[1:end].replace('""', "") + text[end + 1 :]
    if not (is_plain and _is_last(text, end) and closer not in text[end + 1 :]):
        end = _find_end(text)
    if not end:
        return None
    inside = text[1:end]
    is_doubled = opener == '"' and '"' not in inside.replace('""', "")
    return inside.replace('""', '"') if is_doubled else inside


def _find_end(text: str) -> int:
    """Return where the text's last quote closes its first, past inch marks; 0 if it does not."""
    depth = end = 0
    may_open, before = True, ""
    for at, letter in enumerate(text):
        is_opener = False
        if letter in _QUOTES:
            is_opener = not at or (may_open and text[at + 1 : at + 2] not in SPACES)
            if is_opener:
                depth += 1
            elif depth > 1:
                depth -= 1
            elif _is_last(text, at):
                if end:
                    raise Refused('it is not clear which quote ends the text: write "" inside it')
                end = at
            elif not (end or before in _BEFORE_INCHES or '""' in text[at - 1 : at + 2]):
                return 0
        may_open, before = is_opener or letter in _BEFORE_AN_OPENER, letter
    if not any(quote in text[1:] for quote in _QUOTES):
        raise Refused("a quote is never closed")
    return end


def _is_last(text: str, at: int) -> bool:
    """Return whether nothing but a comment follows this place."""
    return _trim(text[at + 1 :])[:1] in ("", "#")


def _trim(text: str) -> str:
    """Return the text without leading spaces. A board's `lstrip` would cut letters apart."""
    while text and text[0] in SPACES:
        text = text[1:]
    return text

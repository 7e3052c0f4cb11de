"""The words and numbers of a statement, read leniently and written exactly."""

from __future__ import annotations

from engine import Refused
from engine.geometry import MM

MAX_STATEMENT = 2000  # characters, its comment aside
_MAX_DIGITS = 4  # before the point: more than any table, and too few to overflow the geometry
_DECIMALS = 5  # further ones are finer than the engine's unit

# A word processor's spaces, quotes and minus signs count as the plain ones.
SPACES = " \t\f\v\x1a\xa0\u2009\u200b\u202f\u3000\ufeff"
CLOSERS = {'"': '"', "\u201c": "\u201d", "\u201e": "\u201c"}
_MINUSES = "-\u2212\u2013"


def split(line: str) -> list[str]:
    """Return a line's words, up to its comment. Inside quotes, a doubled quote stands for one."""
    head = line.split(None, 1)
    is_prose = len(head) > 1 and head[0].lower() in ("title", "brief", "tip")
    if line and len(line) < MAX_STATEMENT and min(raw := line.encode()) >= 32 and max(raw) < 127:
        # A quick path for usual lines: on a board, going letter by letter takes ten times as long.
        start, _, quoted = line.partition('"')
        if start == line or "#" in start:
            if not (is_prose and "#" in line):
                return start.partition("#")[0].split()
        elif start[-1:] == " " and quoted and quoted.find('"') == len(quoted) - 1:
            words = start.split()
            if not is_prose or len(words) == 1 + (head[0].lower() == "tip"):
                return words + [quoted[:-1]]
    if is_prose:
        from engine.record.prose import split_prose

        return split_prose(line)
    return _split_by_letter(line)


# build: overlay engine.record.spelling_out
def _split_by_letter(line: str) -> list[str]:
    words = []
    word = None
    closer = closed = ""  # the quote that will end this word, and one that has just done so
    for count, letter in enumerate(line):
        if letter == "#" and not closer:
            break
        if count == MAX_STATEMENT:
            raise Refused(f"a statement may have at most {MAX_STATEMENT} characters")
        was_closed, closed = closed, ""
        if letter == closer:
            closer, closed = "", letter
        elif closer:
            word += letter  # type: ignore[operator]
        elif letter in SPACES:
            if word is not None:
                words.append(word)
            word = None
        elif word is None and letter in CLOSERS:
            word, closer = "", CLOSERS[letter]
        else:
            word = (word or "") + letter
            if letter == was_closed:
                closer = letter
    if closer:
        raise Refused("a quote is never closed")
    return words if word is None else words + [word]


# build: overlay engine.record.writing
def quote(name: str, always: bool = False) -> str:
    """Return the name as one word of a statement: in quotes if it needs them, or `always`."""
    name = name.replace("\r", " ").replace("\n", " ")
    needs_quotes = any(letter in SPACES or letter in CLOSERS or letter == "#" for letter in name)
    return '"' + name.replace('"', '""') + '"' if always or needs_quotes or not name else name


def cite(word: str) -> str:
    """Return the word as a message shows it: short, and with no control characters."""
    shown = "".join(["?" if letter < " " else letter for letter in word[:24]])
    return f"'{shown}...'" if len(word) > 24 else f"'{shown}'"


def _decimal(word: str, meaning: str) -> tuple[int, int, str]:
    """Return a number's sign, its whole part, and the digits of its fraction."""
    sign = -1 if word and word[0] in _MINUSES else 1
    digits = word[1:] if sign < 0 or word.startswith("+") else word
    whole, _, fraction = digits.partition(".")
    if not whole + fraction or any(digit not in "0123456789" for digit in whole + fraction):
        hint = " (write decimals with a point, and no commas)" if "," in word else ""
        raise Refused(f"{meaning} must be a number, not {cite(word)}{hint}")
    whole = whole.lstrip("0")
    if len(whole) > _MAX_DIGITS:
        raise Refused(f"{cite(word)} is far too large for {meaning}")
    return sign, int(whole or "0"), fraction.rstrip("0")


def read_whole(word: str, meaning: str, signed: bool = False) -> int:
    sign, whole, fraction = _decimal(word, meaning)
    if fraction:
        raise Refused(f"{meaning} must be a whole number, not {cite(word)}")
    if sign * whole < 0 and not signed:
        raise Refused(f"{meaning} cannot be negative")
    return sign * whole


def read_length(word: str, meaning: str) -> int:
    """Read millimetres, to the nearest of the engine's units."""
    sign, whole, fraction = _decimal(word, meaning)
    fraction = fraction[:_DECIMALS]
    scale = 10 ** len(fraction)
    return sign * (whole * MM + (int(fraction or "0") * MM + scale // 2) // scale)


# build: overlay engine.record.writing
def write_length(length: int) -> str:
    """Write millimetres, with the fewest decimals that read back as this length."""
    whole, part = divmod(abs(length), MM)
    text = ("-" if length < 0 else "") + str(whole)
    scale = 1
    while part:
        scale *= 10
        fraction = (part * scale + MM // 2) // MM
        if (fraction * MM + scale // 2) // scale == part:
            return text + "." + str(scale + fraction)[1:]
    return text

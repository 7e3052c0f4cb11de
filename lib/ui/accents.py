"""Letters that the font lacks, as the nearest that it has."""

from __future__ import annotations

# The plain letter for each of U+00C0 to U+017F.
_LATIN = (
    "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy"
    "AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHhHhIiIiIiIiIiIiJjKkkLlLlLlL"
    "lLlNnNnNnnNnOoOoOoOoRrRrRrSsSsSsSsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzs"
)
_OTHERS = {
    0xA0: " ",
    0xC6: "AE",
    0xDF: "ss",
    0xE6: "ae",
    0x152: "OE",
    0x153: "oe",
    0x2013: "-",
    0x2014: "-",
    0x2018: "'",
    0x2019: "'",
    0x201C: '"',
    0x201D: '"',
}


def plain(text: str) -> str:
    letters = []
    for character in text:
        code = ord(character)
        if code in _OTHERS:
            letters.append(_OTHERS[code])
        elif 0xC0 <= code < 0x180:
            letters.append(_LATIN[code - 0xC0])
        elif not 0x300 <= code < 0x370:  # an accent written apart from its letter
            letters.append(character if " " <= character <= "~" else "?")
    return "".join(letters)

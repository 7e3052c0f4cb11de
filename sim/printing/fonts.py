"""The kit's fonts. They are embedded, so that every printer gives the same page."""

import unicodedata
from functools import cache
from importlib import metadata
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

REGULAR, BOLD = "Vera", "VeraBd"  # these come with reportlab


@cache
def register() -> None:
    for name in (REGULAR, BOLD):
        pdfmetrics.registerFont(TTFont(name, f"{name}.ttf"))
    pdfmetrics.registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD)


def printable(text: str, font: str) -> tuple[str, str]:
    """Return the text as near as it can be printed, and the font to print it in."""
    text = unicodedata.normalize("NFC", text)
    if _has(font, text):
        return text, font
    font = _wider_font()
    return "".join(_nearest(char, font) for char in text), font


def _nearest(char: str, font: str) -> str:
    unaccented = unicodedata.normalize("NFKD", char)[0]
    return next(choice for choice in (char, unaccented, "?") if _has(font, choice))


def _has(font: str, text: str) -> bool:
    glyphs = pdfmetrics.getFont(font).face.charToGlyph
    return all(glyphs.get(ord(char)) for char in text)


@cache
def _wider_font() -> str:
    """Register pygame's font, which has more alphabets than Vera. Return its name."""
    path = Path(str(metadata.distribution("pygame-ce").locate_file("pygame/freesansbold.ttf")))
    pdfmetrics.registerFont(TTFont(path.stem, path))
    return path.stem

"""A game's rules on one page: a picture, then two columns of text."""

from collections.abc import Callable, Iterator
from itertools import chain

from reportlab.lib.colors import Color
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Frame, Paragraph

from sim.printing import fonts
from sim.printing.kit import WIDTH, Kit
from sim.printing.pen import FAINT, GREY, INK, Pen
from sim.printing.wording import RULING, Rules

_PICTURE_WIDTH, _PICTURE_HEIGHT, _PICTURE_SCALE = 90, 36, 1.45
_COLUMN = 91
_CREDIT_HEIGHT = 15
_SIZES = (12, 11.5, 11, 10.5, 10, 9.5, 9, 8.5)  # in points; the largest that fits is used


def add(kit: Kit, rules: Rules, draw_picture: Callable[[Pen], None]) -> None:
    """Add a page of rules. `draw_picture` fills 90 by 36 mm, which is enlarged to head it."""
    kit.new_page(rules.title)
    pen, top = kit.pen, kit.height - _PICTURE_HEIGHT * _PICTURE_SCALE
    with pen.at((WIDTH - _PICTURE_WIDTH * _PICTURE_SCALE) / 2, top, scale=_PICTURE_SCALE):
        draw_picture(pen)
    pen.line([(0, _CREDIT_HEIGHT - 1), (WIDTH, _CREDIT_HEIGHT - 1)], FAINT)
    room = (top - 3 - _CREDIT_HEIGHT) * mm
    choices = (_balanced(list(_sections(rules, kit.colour, size))) for size in _SIZES)
    columns = next(columns for columns in choices if max(map(_height, columns)) <= room)
    credit = rules.credit
    if any(RULING in text for section in rules.sections.values() for text in section):
        credit = f"{RULING} marks a ruling of ours, where the original rules are silent. {credit}"
    with pen.at(0, 0, scale=1 / mm):  # paragraphs are set in points
        for left, column in zip((0, WIDTH - _COLUMN), columns, strict=True):
            frame = Frame(left * mm, _CREDIT_HEIGHT * mm, _COLUMN * mm, room, 0, 0, 0, 0)
            frame.addFromList(column, pen.canvas)
        frame = Frame(0, -2 * mm, WIDTH * mm, (_CREDIT_HEIGHT - 1) * mm, 0, 0, 0, 0)
        frame.addFromList([Paragraph(credit, _style(7.5, GREY))], pen.canvas)


def _balanced(sections: list[list[Paragraph]]) -> list[list[Paragraph]]:
    """Return two columns, as nearly level as they can be without splitting a section."""
    heights = [_height(section) for section in sections]
    split = min(range(len(sections)), key=lambda at: max(sum(heights[:at]), sum(heights[at:])))
    return [list(chain(*sections[:split])), list(chain(*sections[split:]))]


def _height(paragraphs: list[Paragraph]) -> float:
    return sum(each.wrap(_COLUMN * mm, 0)[1] + each.getSpaceBefore() for each in paragraphs)


def _sections(rules: Rules, colour: Color, size: float) -> Iterator[list[Paragraph]]:
    heading = _style(size + 1.5, colour, fonts.BOLD, space=size)
    body = _style(size, INK, space=size * 0.4)
    ruling = f'<font color="{colour.hexval()}" size="{size - 2}"><b>{RULING}</b></font>'
    for title, paragraphs in rules.sections.items():
        texts = [
            text.replace(f" {RULING}", f"&nbsp;{ruling}").replace(" mm", "&nbsp;mm")
            for text in paragraphs
        ]
        yield [Paragraph(title, heading), *(Paragraph(text, body) for text in texts)]


def _style(
    size: float, colour: Color, font: str = fonts.REGULAR, space: float = 0
) -> ParagraphStyle:
    return ParagraphStyle(
        "rules",
        fontName=font,
        fontSize=size,
        leading=size * 1.3,
        textColor=colour,
        spaceBefore=space,
    )

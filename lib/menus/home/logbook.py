"""Reading the logbook: who has won what, and the best solo wins."""

from __future__ import annotations

from engine import GAMES
from games.catalogue import about
from saves.logbook import DRAWS, LOSSES, SHOT_DOWN, WINS, Logbook, clear_line
from saves.names import device_names
from ui.canvas import BODY, LINE
from ui.flows import counted
from ui.icons import KEY_A, KEY_B, UP_DOWN
from ui.keys import BACK, STEP, A
from ui.widgets import Menu, confirm, hints, message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.canvas import Canvas
    from ui.keys import Flow
    from ui.widgets import Row

    Line = tuple[str, list[int]]  # a label, and its figures
    Page = tuple[str, str, list[Line]]  # a title, a note, and its lines

_EMPTY = (
    "No matches yet. Play one to its end, and it is written here under the names picked at setup."
)
_LINES = 4  # on a page
_MOST = 999  # that a column has room for


def logbook(device: Device) -> Flow:
    canvas, names, cursor = device.canvas, device_names(device.saver), 0
    while True:
        book = Logbook(device.store)
        totals = [_overall(book, name) for name in range(len(names))]
        flown = [name for name in range(len(names)) if any(totals[name])]
        if not flown:
            yield from message(canvas, "Logbook", _EMPTY)
            return
        flown.sort(key=lambda name: (-totals[name][WINS], totals[name][LOSSES], name))
        rows: list[Row] = [(names[name], _tally(totals[name])) for name in flown]
        bests = _solo_pages(book, names)
        rows += ["Best solo wins"] * bool(bests)
        canvas.page("Logbook", "Won - lost")
        hints(canvas, "Open")
        chosen = yield from Menu(canvas, rows, min(cursor, len(rows) - 1)).pick()
        if chosen is None:
            return
        cursor = chosen
        if chosen == len(flown):
            yield from _read(canvas, bests, (("Baron got", 91), ("Rounds", 128)), "OK")
        else:
            yield from _open_line(device, book, flown[chosen], names[flown[chosen]])


def _overall(book: Logbook, name: int) -> list[int]:
    return [sum(column) for column in zip(*[book.totals(name, game) for game in GAMES])]


def _tally(totals: list[int]) -> str:
    return f"{totals[WINS]} - {totals[LOSSES]}"


def _open_line(device: Device, book: Logbook, name: int, called: str) -> Flow:
    canvas, draws = device.canvas, _overall(book, name)[DRAWS]
    lines = []
    for game in GAMES:
        totals = book.totals(name, game)
        if any(totals):
            lines.append((about(game).TITLE, [totals[WINS], totals[LOSSES], totals[SHOT_DOWN]]))
    if missions := book.missions_won(name):
        lines.append(("Jets missions", [missions]))
    if wins := book.random_wins(name):
        lines.append(("Random ones", [wins]))
    pages = _paged(called, counted(draws, "draw") * bool(draws), lines)
    if (yield from _read(canvas, pages, (("Won", 81), ("Lost", 104), ("Kills", 128)), "Clear..")):
        ask = f"Forget every win, loss and kill of {called}?"
        if (yield from confirm(canvas, "Clear a line", ask, "Keep them", "Clear them")):
            canvas.busy()
            clear_line(device.saver, name)


def _solo_pages(book: Logbook, names: list[str]) -> list[Page]:
    from engine.solo.settings import LEVELS, SETTINGS

    pages = []
    saved_order = [list(setting.values) for setting in SETTINGS if setting.name == "level"][0]
    for word in LEVELS:
        level = saved_order.index(word)
        marks = sorted([(book.best(name, level), name) for name in range(len(names))])
        pages += _paged(f"Best solo: {word}", "", [(names[at], mark) for mark, at in marks if mark])
    return pages


def _paged(title: str, note: str, lines: list[Line]) -> list[Page]:
    return [(title, note, lines[at : at + _LINES]) for at in range(0, len(lines), _LINES)]


def _read(
    canvas: Canvas, pages: list[Page], columns: tuple[tuple[str, int], ...], verb: str
) -> Flow[bool]:
    """Show pages of figures, under headings with their right edges. Return whether A ended it."""
    at = 0
    while True:
        title, note, lines = pages[at]
        canvas.page(title, f"{at + 1}/{len(pages)}" if len(pages) > 1 else note)
        for heading, edge in columns:
            canvas.right(heading, BODY, edge)
        for row, (label, figures) in enumerate(lines, 1):
            canvas.text(label, 0, BODY + row * LINE)
            for figure, (_, edge) in zip(figures, columns):
                canvas.right(str(min(figure, _MOST)), BODY + row * LINE, edge)
        canvas.footer(f"{UP_DOWN} Page  " * (len(pages) > 1) + KEY_B + " Back", f"{KEY_A} {verb}")
        key = yield
        if key == A or key in BACK:
            return key == A
        at = (at + STEP.get(key, 0)) % len(pages)

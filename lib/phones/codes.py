"""The QR codes: one for the network if it is our own, one for each seat, and one to watch by."""

from __future__ import annotations

from phones.seats import LETTERS
from ui.canvas import FOOT, HEIGHT, LINE, WIDTH
from ui.flows import wait_for
from ui.font import fit, width
from ui.icons import KEY_A, TICK, UP_DOWN
from ui.keys import BACK, DOWN, LEFT, RIGHT, A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from phones.service import Phones
    from ui.canvas import Canvas
    from ui.keys import Flow

_BYTES = (17, 32, 53, 78, 106)  # that each size of code holds; the library's own choice can fail
_MARGIN = 3  # pixels of light round a code, at the least
_PANEL = HEIGHT + 3
_NETWORK, _WATCH = -1, len(LETTERS)  # the pages before and after those of the seats


def draw_code(canvas: Canvas, text: str) -> None:
    """Draw a QR code, dark on light, in the square at the left of the screen."""
    from adafruit_miniqr import QRCode

    data = text.encode()
    code = QRCode(qr_type=1 + len([most for most in _BYTES if most < len(data)]))
    code.add_data(data)
    code.make()
    matrix, count = code.matrix, code.module_count
    scale = (HEIGHT - 2 * _MARGIN) // count
    corner = (HEIGHT - scale * count) // 2
    canvas.fill(0, 0, HEIGHT, HEIGHT)
    for row in range(count):
        for column in range(count):
            if matrix[row, column]:
                canvas.fill(corner + column * scale, corner + row * scale, scale, scale, 0)


def _wrap_address(address: str) -> list[str]:
    """Break an address into lines that fit beside a code. Add no hyphen, which might be typed."""
    lines = [""]
    for letter in address:
        if letter == ":" or width(lines[-1] + letter) > WIDTH - _PANEL:
            lines.append("")
        lines[-1] += letter
    return lines


class Codes:
    def __init__(self, phones: Phones, names: dict[int, str]) -> None:
        """Prepare the codes. `names` are those of the seats that phones may take."""
        self._phones, self._names, self._canvas = phones, names, phones.device.canvas
        self._pages = [_NETWORK] * bool(phones.own_network) + sorted(names) + [_WATCH]
        self._at = 0
        self._shown: list[int] = []  # the seats that had phones when the screen was drawn

    def show(self) -> Flow:
        """Show the codes, until the players leave or all have scanned and the match moves on."""
        if play := self._phones.play:
            play.has_moved_on = False
            play.release_locks()
        while not self._is_done():
            if (yield from self._phones.listen(self._page_through(), self._is_stale)):
                break
        if play:  # leafing through the codes does not take play back to the handheld
            play.is_led_by_pages = bool(self._claimed())

    def _is_done(self) -> bool:
        play = self._phones.play
        return bool(play and play.has_moved_on and len(self._claimed()) == len(self._names))

    def _is_stale(self) -> bool:
        return self._is_done() or self._claimed() != self._shown

    def _claimed(self) -> list[int]:
        return list(filter(self._phones.seats.has_phone, sorted(self._names)))

    def _page_through(self) -> Flow:
        while self._at < len(self._pages) and self._phones.device.phones:
            self._draw(self._pages[self._at])
            key = yield from wait_for(A, LEFT, RIGHT, DOWN, *BACK)
            if key in BACK:
                return
            if key == DOWN:
                yield from self._options()
            elif key == A:
                self._at += 1
            else:
                self._at = (self._at + (1 if key == RIGHT else -1)) % len(self._pages)

    def _draw(self, page: int) -> None:
        canvas, phones = self._canvas, self._phones
        if page == _WATCH:
            title, text = "To watch", phones.address
            lines = _wrap_address(text[len("http://") : -1])
        elif page == _NETWORK and phones.own_network:
            name, password = phones.own_network
            title, text = "Join Wi-Fi", f"WIFI:T:WPA;S:{name};P:{password};;"
            lines = [name, "Password:", password]
        else:
            title, text = self._names[page], phones.address_of(page)
            lines = ["Scan to play", "for seat " + LETTERS[page]]
            if phones.seats.has_phone(page):
                lines = [f"{TICK} Seat {LETTERS[page]}", "has a phone"]
        self._shown = self._claimed()
        canvas.clear()
        canvas.text(fit(title, WIDTH - _PANEL), _PANEL, 0)
        canvas.fill(_PANEL, LINE, WIDTH - _PANEL, 1)
        for row, line in enumerate(lines):
            canvas.text(line, _PANEL, (row + 1) * LINE + 4)
        canvas.text(UP_DOWN[1] + " Options", _PANEL, FOOT - LINE - 1)
        canvas.text(f"{self._at + 1}/{len(self._pages)}", _PANEL, FOOT)
        canvas.right(KEY_A + (" Done" if page == _WATCH else " Next"), FOOT)
        canvas.show()  # the code takes a while
        draw_code(canvas, text)

    def _options(self) -> Flow:
        from ui.widgets import choose

        claimed = self._claimed()
        rows = ["Back to the codes"] + [f"Free {self._names[seat]}'s seat" for seat in claimed]
        chosen = yield from choose(self._canvas, "Phones", rows + ["Turn phones off"])
        if chosen == len(rows):
            self._phones.turn_off()
        elif chosen:
            self._phones.free(claimed[chosen - 1])
            self._at = self._pages.index(claimed[chosen - 1])

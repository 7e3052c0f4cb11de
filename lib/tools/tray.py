"""The dice tray: 1 to 12 dice of one kind, some of which may be held."""

from __future__ import annotations

from tools.handful import Handful
from ui.canvas import LINE, WIDTH
from ui.dice import SIZE, draw_die
from ui.font import width, wrap
from ui.icons import KEY_A, KEY_B, LEFT_RIGHT, POINTER, UP_DOWN
from ui.keys import BACK, DOWN, LEFT, RIGHT, STEP, UP, A, B
from ui.widgets import message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow

_SIDES, _COUNT, _DICE, _LAST = range(4)  # where the pointer can be, from the top down
_ROW, _LEFT, _PITCH = 6, 7, 20
_TOP, _BOTTOM = 10, 48  # the first and last lines of text
_FRAMES, _FRAME_MS = 2, 20
_RATTLE = (900, 0, 1300, 0, 700)


def tray(device: Device) -> Flow:
    yield from _Tray(device).run()


def _with_its_sum(roll: str) -> str:
    """Write a roll with its sum, which alone on a line would pass for one more die."""
    lines = wrap(roll)
    if "=" not in lines[-1]:
        lines[-2:] = lines[-2][:-2], "= " + lines[-1]
    return "\n".join(lines)


class _Tray:
    def __init__(self, device: Device) -> None:
        self._device, self._canvas, self._dice = device, device.canvas, Handful()
        self._place, self._die = _COUNT, 0

    def run(self) -> Flow:
        dice = self._dice
        while True:
            self._draw()
            key = yield
            while self._place == _DICE and key in (LEFT, RIGHT):
                self._point_at((self._die + STEP[key]) % len(dice.faces))
                key = yield
            place = self._place
            if key == B and place == _DICE:
                self._place = _COUNT
            elif key in BACK:
                return
            elif key in (UP, DOWN):
                self._move(STEP[key])
            elif key == A and place == _DICE:
                dice.hold(self._die)
            elif key == A and place == _LAST:
                text = "\n".join(map(_with_its_sum, dice.last)) or "Nothing has been rolled yet."
                yield from message(self._canvas, "Last rolls, newest first", text)
            elif key == A and dice.free():
                dice.roll(self._device.dice)
                yield from self._tumble()
            elif key in STEP and place != _LAST:
                (dice.change_sides if place == _SIDES else dice.change_count)(STEP[key])

    def _move(self, step: int) -> None:
        count, row = len(self._dice.faces), self._die // _ROW + step
        if self._place == _DICE and 0 <= row * _ROW < count:
            self._die = min(count - 1, self._die + step * _ROW)
            return
        self._place = (self._place + step) % (_LAST + 1)
        if self._place == _DICE and not any(self._dice.faces):  # there is nothing to hold
            self._place += step
        self._die = 0 if step > 0 else (count - 1) // _ROW * _ROW

    def _corner(self, die: int) -> tuple[int, int]:
        y = 18 + die // _ROW * (SIZE + 1) if len(self._dice.faces) > _ROW else 30
        return _LEFT + die % _ROW * _PITCH, y

    def _point_at(self, die: int) -> None:
        x, y = self._corner(self._die)
        self._canvas.fill(x - 5, y, 4, SIZE, 0)
        self._die = die
        x, y = self._corner(die)
        self._canvas.text(POINTER, x - 5, y + 3)

    def _tumble(self) -> Flow:
        """Animate the dice. Any key skips to where they land."""
        self._device.speaker.play(_RATTLE)
        for frame in range(_FRAMES * self._device.canvas.animates):
            for die in self._dice.free():
                self._draw_die(die, (frame * 2 + die) % self._dice.sides + 1, False)
            if (yield _FRAME_MS) is not None:
                break

    def _draw(self) -> None:
        canvas, dice, place = self._canvas, self._dice, self._place
        faces, count = dice.faces, len(dice.faces)
        canvas.page(f"Dice tray: {count}d{dice.sides}", f"Sum {sum(faces)}" if all(faces) else "")
        rows = [(_SIDES, "Sides", f"d{dice.sides}"), (_COUNT, "How many", str(count))]
        if count > _ROW:  # a second row of dice leaves room for only one
            rows = [rows[min(place, _COUNT)]]
        for line, (own, label, value) in enumerate(rows):
            self._draw_row(own, label, _TOP + line * LINE)
            canvas.right(LEFT_RIGHT[0] + value + LEFT_RIGHT[1], _TOP + line * LINE, WIDTH - 5)
        is_holding = place == _DICE or any(dice.held)
        for die, face in enumerate(faces):
            is_hit = dice.sides == 6 and face >= 4
            self._draw_die(die, face, dice.held[die] if is_holding else is_hit)
        if place == _DICE:
            self._point_at(self._die)
        if dice.sides == 6 and all(faces) and place != _LAST:
            odd = sum([face % 2 for face in faces])
            canvas.text(f"4+: {len([face for face in faces if face >= 4])}", 0, _BOTTOM)
            canvas.right(f"Odd {odd}  Even {count - odd}", _BOTTOM)
        else:
            self._draw_row(_LAST, "Last rolls", _BOTTOM)
        self._draw_hints()

    def _draw_row(self, place: int, label: str, y: int) -> None:
        if place == self._place:
            self._canvas.text(POINTER, 0, y)
        self._canvas.text(label, _LEFT, y)

    def _draw_die(self, die: int, face: int, solid: bool) -> None:
        x, y = self._corner(die)
        has_pips = self._dice.sides == 6
        draw_die(self._canvas, x, y, face * has_pips, solid)
        if face and not has_pips:
            self._canvas.text(str(face), x + (SIZE - width(str(face))) // 2, y + 3, int(not solid))

    def _draw_hints(self) -> None:
        canvas, dice, free = self._canvas, self._dice, len(self._dice.free())
        if self._place == _DICE:
            canvas.footer(KEY_B + " Done", KEY_A + " Hold or free")
        elif self._place == _LAST:
            canvas.footer(KEY_B + " Back", KEY_A + " Show")
        else:
            roll = KEY_A + (f" Roll {free}" if any(dice.held) else " Roll")
            below = UP_DOWN[1] + " Hold, last rolls" if any(dice.faces) else KEY_B + " Back"
            canvas.footer(below, roll if free else "All held")

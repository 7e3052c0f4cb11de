"""A menu whose rows hold values, changed with left and right."""

from __future__ import annotations

from ui.canvas import BODY, FOOT, WIDTH
from ui.icons import KEY_A, KEY_B, LEFT_RIGHT
from ui.keys import BACK, DOWN, STEP, UP, A
from ui.widgets import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from shell.device import Device
    from ui.keys import Flow
    from ui.widgets import Row

    Value = Any  # a number or a word, as each field's own `values` are

_HINT_X = 88  # where the longest of A's hints starts


class Field:
    """A value from a sequence. With no values it is a button, and `value` is only a note.

    A `verb` says what A does here, in a form that leaves its hints to its fields.
    """

    def __init__(
        self,
        label: str,
        value: Value = "",
        values: Sequence[Value] = (),
        show: Callable[[Value], str] = str,
        verb: str = "",
    ) -> None:
        self.label, self.value, self.values, self.show = label, value, values, show
        self.verb = verb

    def step(self, steps: int) -> None:
        """Change the value by some steps. Words go round; numbers stop at their ends."""
        values = self.values
        if isinstance(values, range):
            self.value = max(values[0], min(values[-1], self.value + steps * values.step))
        else:
            self.value = values[(values.index(self.value) + steps) % len(values)]

    def row(self) -> Row:
        shown = self.show(self.value)
        return self.label, f"{LEFT_RIGHT[0]}{shown}{LEFT_RIGHT[1]}" if self.values else shown


class Form:
    def __init__(
        self,
        device: Device,
        fields: list[Field],
        cursor: int = 0,
        x: int = 0,
        y: int = BODY,
        bottom: int = FOOT,
    ) -> None:
        self._device, self.fields = device, fields
        self._rows = [field.row() for field in fields]
        self.menu = Menu(device.canvas, self._rows, min(cursor, len(fields) - 1), x, y, bottom)
        if verb := fields[self.menu.cursor].verb:
            device.canvas.footer(KEY_B + " Back", f"{KEY_A} {verb}")

    def edit(self) -> Flow[tuple[int, Field]]:
        """Wait until a value changes, or A or B is pressed.

        Return the key and the field at the pointer.
        """
        while True:
            key = yield
            field = self.fields[self.menu.cursor]
            if key in (UP, DOWN):
                self.menu.move(STEP[key])
                if (verb := self.fields[self.menu.cursor].verb) != field.verb:
                    self._hint(verb)
            elif key in STEP and field.values:
                field.step(STEP[key] * self._device.keys.stride(len(field.values) // 20 + 1))
                self._rows[self.menu.cursor] = field.row()
                self.menu.redraw_row()
                return key, field
            elif key == A or key in BACK:
                return key, field

    def pick(self) -> Flow[Field | None]:
        """Return the field on which A is pressed, or None for B."""
        while True:
            key, field = yield from self.edit()
            if key not in STEP:
                return field if key == A else None

    def fill_in(self) -> Flow[bool]:
        """Let the player edit until A or B. Return whether it was A."""
        return (yield from self.pick()) is not None

    def _hint(self, verb: str) -> None:
        canvas = self._device.canvas
        canvas.show_part()
        canvas.fill(_HINT_X, FOOT, WIDTH - _HINT_X, 8, 0)
        canvas.right(f"{KEY_A} {verb}", FOOT)


def explain(device: Device, label: str) -> Flow:
    """Show what the setting with this label means."""
    with device.memory.borrow():
        from tools.rules import explain

        yield from explain(device, label)

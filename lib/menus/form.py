"""A menu whose rows hold values, changed with left and right."""

from __future__ import annotations

from ui.canvas import BODY, FOOT
from ui.icons import LEFT_RIGHT
from ui.keys import BACK, STEP, A
from ui.widgets import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from shell.device import Device
    from ui.keys import Flow
    from ui.widgets import Row

    Value = Any  # a number or a word, as each field's own `values` are


class Field:
    """A value from a sequence. With no values it is a button, and `value` is only a note."""

    def __init__(
        self,
        label: str,
        value: Value = "",
        values: Sequence[Value] = (),
        show: Callable[[Value], str] = str,
    ) -> None:
        self.label, self.value, self.values, self._show = label, value, values, show

    def step(self, steps: int) -> None:
        """Words go round; numbers stop at their ends."""
        values = self.values
        if isinstance(values, range):
            self.value = max(values[0], min(values[-1], self.value + steps * values.step))
        else:
            self.value = values[(values.index(self.value) + steps) % len(values)]

    def row(self) -> Row:
        shown = self._show(self.value)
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

    def edit(self) -> Flow[tuple[int, Field]]:
        """Until a value changes, or A or B is pressed: (key, the field at the pointer)."""
        while True:
            key = yield from self.menu.keys()
            field = self.fields[self.menu.cursor]
            if key in STEP and field.values:
                field.step(STEP[key] * self._device.keys.stride(len(field.values) // 20 + 1))
                self._rows[self.menu.cursor] = field.row()
                self.menu.redraw_row()
                return key, field
            if key == A or key in BACK:
                return key, field

    def fill_in(self) -> Flow[bool]:
        """Until A or B; returns whether it was A."""
        while True:
            key, _ = yield from self.edit()
            if key not in STEP:
                return key == A

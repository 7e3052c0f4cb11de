"""The RP2040's deep sleep. It stops the program, and a key starts code.py again."""

from __future__ import annotations

import alarm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from boards.hardware import Board


def sleep_deeply(board: Board, note: Sequence[int]) -> None:
    """Sleep until a key is pressed. It never returns, and the next start finds `note`."""
    board.leave_note(note)
    board.key_source.release()
    # Edges, or a key that is held down in a bag would wake it again and again.
    keys = [alarm.pin.PinAlarm(pin, value=False, edge=True, pull=True) for pin in board.key_pins]
    alarm.exit_and_deep_sleep_until_alarms(*keys)

"""When nobody presses a key: the screen dims, then goes dark, and then the board powers down.

It is loaded only then, and does its waiting in the device's one loop.
"""

from __future__ import annotations

import displayio
from bitmaptools import blit

from shell.device import IDLE_STEP_MS, OFF_AFTER, SLEEP_AFTER
from ui.canvas import HEIGHT, WIDTH
from ui.keys import DOZE, MENU

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Naps

_WARNING_MS = 4000
_REMINDER_MS, _BETWEEN_REMINDERS_MS = 5000, 25_000  # mostly dark, or it would burn into an OLED
_CHIRP = (1320, 0, 990, 0, 660)


def rest(device: Device, idle: int) -> Naps[int | None]:
    """Dim and sleep, `idle` ms after the last key. Return what woke it, if that is to act."""
    sleep_at = device.preferences[SLEEP_AFTER] * IDLE_STEP_MS
    try:
        if idle < sleep_at:
            if (key := (yield from _warn_of_battery(device))) is not None:
                return _unless_pressed(device, key)
            device.set_brightness(1)  # never 0, at which some panels are black
            if (key := (yield from device.next_key(sleep_at - idle))) is not None:
                return key
        if device.canvas.is_secret:
            return DOZE
        key = yield from _sleep(device, max(idle, sleep_at))
    finally:
        device.set_brightness(device.brightness)
    if news := _unless_pressed(device, key):
        return news
    return _unless_pressed(device, (yield from _warn_of_battery(device)))


def _unless_pressed(device: Device, key: int | None) -> int | None:
    """Swallow a press, which only brings the screen back. Pass on news from elsewhere."""
    device.keys.let_go()
    return key if key and key > MENU else None


def _sleep(device: Device, idle: int) -> Naps[int]:
    """Keep the screen dark until a key comes, and return that key."""
    device.board.light(False)
    try:
        off_at = device.preferences[OFF_AFTER] * IDLE_STEP_MS
        key = yield from device.next_key(max(0, off_at - idle))
        while key is None:
            if _may_power_down(device):
                key = yield from _power_down(device)
            else:
                key = yield from device.next_key(IDLE_STEP_MS)
    except Exception:  # not `finally`, which the way out to a deep sleep would run too
        device.board.light(True)
        raise
    device.board.light(True)
    device.canvas.show()  # which mends an error on the bus before a key can act in the dark
    return key


def _may_power_down(device: Device) -> bool:
    """Return False if that would lose an unsaved match, or cut off a computer or phones."""
    is_needed = device.phones or (device.game and device.store.locked)
    return bool(device.preferences[OFF_AFTER]) and device.board.is_unplugged() and not is_needed


def _power_down(device: Device) -> Naps[int | None]:
    """Sleep deeply. Where the board cannot, ask to be switched off until a key comes."""
    board, key = device.board, None
    device.saver.flush()
    if board.can_sleep_deeply:
        from boards.deep_sleep import sleep_deeply
        from shell.restart import write_note

        sleep_deeply(board, write_note(device, device.game))
    with _Notice(device, "Switch off", "to spare the battery."):
        while key is None and _may_power_down(device):
            board.light(True)
            key = yield from device.next_key(_REMINDER_MS)
            if key is None:
                board.light(False)
                key = yield from device.next_key(_BETWEEN_REMINDERS_MS)
    return key


def _warn_of_battery(device: Device) -> Naps[int | None]:
    """Show a warning for a moment, if the battery is low. Return a key that came meanwhile."""
    if not device.board.is_battery_low():
        return None
    if not device.has_chirped:
        device.has_chirped = True
        device.speaker.play(_CHIRP)
    with _Notice(device, "Battery low", "Change or charge it soon."):
        return (yield from device.next_key(_WARNING_MS))


class _Notice:
    """A `with` block, during which a notice covers the screen."""

    def __init__(self, device: Device, heading: str, advice: str) -> None:
        self._canvas, self._holds = device.canvas, device.canvas.holds
        self._covered = displayio.Bitmap(WIDTH, HEIGHT, 2)
        self._heading, self._advice, self._is_saved = heading, advice, not device.store.locked

    def __enter__(self) -> None:
        canvas = self._canvas
        _copy(self._covered, canvas.bitmap)
        canvas.clear()
        canvas.banner(self._heading, 10)
        canvas.centre(self._advice, 32)
        if self._is_saved:
            canvas.centre("Everything is saved.", 48)
        canvas.show()

    def __exit__(self, *_: object) -> None:
        _copy(self._canvas.bitmap, self._covered)
        self._canvas.holds = self._holds
        self._canvas.show()


def _copy(to: displayio.Bitmap, source: displayio.Bitmap) -> None:
    blit(to, source, 0, 0, x1=0, y1=0, x2=WIDTH, y2=HEIGHT)

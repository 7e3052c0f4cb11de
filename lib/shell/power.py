"""When nobody presses a key: the screen dims, then goes dark, and then the board powers down.

It is loaded only then, and does its waiting in the device's one loop.
"""

from __future__ import annotations

import displayio
from bitmaptools import blit

from engine import GAMES
from shell.device import AT_HOME, IDLE_STEP_MS, IN_A_GAME, NAP_MS, OFF_AFTER, SLEEP_AFTER
from ui.canvas import HEIGHT, WIDTH
from ui.keys import DOZE, MENU

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device

_LONG_NAP_MS = 20
_WARNING_MS = 4000
_REMINDER_MS, _BETWEEN_REMINDERS_MS = 5000, 25_000  # mostly dark, or it would burn into an OLED
_CHIRP = (1320, 0, 990, 0, 660)


def rest(device: Device, idle: int) -> int | None:
    """Until something happens, after `idle` ms without a key. Returns the key, if it is to act."""
    sleep_at = device.preferences[SLEEP_AFTER] * IDLE_STEP_MS
    device.nap_ms = _LONG_NAP_MS
    try:
        if idle < sleep_at:
            if (key := _warn_of_battery(device)) is not None:
                return _unless_pressed(device, key)
            device.set_brightness(1)  # never 0, at which some panels are black
            if (key := device.next_key(sleep_at - idle)) is not None:
                return key
        if device.secret:
            return DOZE
        key = _sleep(device, max(idle, sleep_at))
    finally:
        device.nap_ms = NAP_MS
        device.set_brightness(device.brightness)
    return _unless_pressed(device, key) or _unless_pressed(device, _warn_of_battery(device))


def _unless_pressed(device: Device, key: int | None) -> int | None:
    """A key that only brings the screen back does nothing else. News from elsewhere still acts."""
    device.keys.let_go()
    return key if key and key > MENU else None


def _sleep(device: Device, idle: int) -> int:
    """In the dark, until a key comes."""
    device.board.light(False)
    try:
        key = device.next_key(max(0, device.preferences[OFF_AFTER] * IDLE_STEP_MS - idle))
        while key is None:
            key = _power_down(device) if _may_power_down(device) else device.next_key(IDLE_STEP_MS)
    except Exception:  # not `finally`, which the way out to a deep sleep would run too
        device.board.light(True)
        raise
    device.board.light(True)
    device.canvas.show()  # which mends an error on the bus before a key can act in the dark
    return key


def _may_power_down(device: Device) -> bool:
    """Not if that would lose a match that is not saved, or cut off a computer or phones."""
    is_needed = device.phones or (device.saver.match and device.store.locked)
    return bool(device.preferences[OFF_AFTER]) and device.board.is_unplugged() and not is_needed


def _power_down(device: Device) -> int | None:
    """Or, where the board cannot, ask to be switched off."""
    board, match, key = device.board, device.saver.match, None
    device.saver.flush()
    if board.can_sleep_deeply:
        from boards.deep_sleep import sleep_deeply

        sleep_deeply(board, IN_A_GAME + GAMES.index(match.setup.game) if match else AT_HOME)
    with _Notice(device, "Switch off", "to spare the battery."):
        while key is None and _may_power_down(device):
            board.light(True)
            key = device.next_key(_REMINDER_MS)
            if key is None:
                board.light(False)
                key = device.next_key(_BETWEEN_REMINDERS_MS)
    return key


def _warn_of_battery(device: Device) -> int | None:
    """For a moment, if it is low. Returns a key that came meanwhile."""
    if not device.board.is_battery_low():
        return None
    if not device.has_chirped:
        device.has_chirped = True
        device.play_notes(_CHIRP)
    with _Notice(device, "Battery low", "Change or charge it soon."):
        return device.next_key(_WARNING_MS)


class _Notice:
    """A `with` block, during which this covers the screen."""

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

"""Starting again in a fresh interpreter, and the note that tells it how to carry on.

CircuitPython keeps every name that it has loaded, and a used heap is splintered. Only a new start
mends both, so one follows each match. In a small heap one comes before it too, and after a menu.
"""

# build: joins shell.restarting

from __future__ import annotations

from engine import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device


def restart(device: Device, to_resume: str) -> None:
    """Go on at that game's match, or at home. Return instead if a restart would lose anything."""
    if device.can_restart():
        device.saver.flush()
        device.board.restart(write_note(device, to_resume))


def write_note(device: Device, to_resume: str) -> list[int]:
    """Return what the next start needs that the store lacks."""
    note = [(("",) + GAMES).index(to_resume), device.has_chirped, device.wants_rematch]
    note += list(device.mission_to_follow)
    return note + device.dice.pack() + device.cursors.pack() + device.pilots.pack()


def take_over(device: Device) -> str:
    """Carry on from the board's note. Return the game whose match it says to resume, if any."""
    device.keys.forget()  # the key that led here may still be down
    note = device.board.note
    device.has_chirped, device.wants_rematch = bool(note[1]), bool(note[2])
    device.mission_to_follow = note[3], note[4]
    size = (len(note) - 5) // 3
    for index, chance in enumerate((device.dice, device.cursors, device.pilots)):
        chance.unpack(note[5 + index * size : 5 + (index + 1) * size])
    to_resume = (("",) + GAMES)[note[0]]
    if to_resume not in device.store.open_games():
        return ""
    device.canvas.wait()
    return to_resume

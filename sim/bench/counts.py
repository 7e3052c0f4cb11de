"""Counts what needs no board: the bytes sent to the display, and those saved."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median

from engine.actions import UNDO
from saves.journal import Journal, entry
from sim.bench.recording import Press, Recording
from sim.handheld.flash import Flash


@dataclass(frozen=True)
class Counts:
    keys: int
    cursor_median: float  # bytes on the bus for a key
    cursor_most: int
    pointer_median: float  # the cursor moves that are in a menu
    pointer_most: int
    steering_median: float  # and those that are not: dials, templates and routes
    steering_most: int
    screen_median: float
    screen_most: int
    actions: int
    saved_median: float  # bytes in the store for an action
    saved_mean: float
    saved_most: int


def bus_bytes(recording: Recording, wanted: Callable[[Press], bool]) -> list[int]:
    return [press.wire_bytes for press in recording.presses if wanted(press) and press.wire_bytes]


def count(recording: Recording) -> Counts:
    cursor = bus_bytes(recording, lambda press: press.moves_cursor) or [0]
    pointer = bus_bytes(recording, lambda press: press.moves_cursor and bool(press.chosen)) or [0]
    steering = bus_bytes(recording, lambda press: press.moves_cursor and not press.chosen) or [0]
    screen = bus_bytes(recording, lambda press: press.opens_screen) or [0]
    items = Journal(Flash(image=recording.store_after)).recover()
    saved = [len(entry(kind, payload, 0)) for kind, payload in items if kind < UNDO]
    return Counts(
        keys=len(recording.keys),
        cursor_median=median(cursor),
        cursor_most=max(cursor),
        pointer_median=median(pointer),
        pointer_most=max(pointer),
        steering_median=median(steering),
        steering_most=max(steering),
        screen_median=median(screen),
        screen_most=max(screen),
        actions=len(saved),
        saved_median=median(saved),
        saved_mean=sum(saved) / len(saved),
        saved_most=max(saved),
    )

"""Presses keys on a fixed clock, as people do: quick taps, and dialling while aces think."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from sim.bench import scripts
from sim.bench.board import Replay
from sim.bench.figures import Figure, with_faults, worst
from sim.bench.recording import Recording, recorder
from sim.bench.timing import last_ms

TAP_MS = 120
DIAL_MS, DIAL_TURNS = 300, 3  # a brisk player, and how far they turn each dial
_DIALLED_ROUNDS = 2
_LEAD_IN = 3  # keys before the dials: a round may begin while the last one's news is still shown


def _paced(recording: Recording, pace_ms: int, keys: Collection[int]) -> Recording:
    """Put the keys at these indexes on a clock, except those beside a power cut."""
    presses = list(recording.presses)
    for index in keys:
        following = presses[index + 1 : index + 2]
        if following and "power" not in (presses[index].key, following[0].key):
            presses[index] = replace(presses[index], pace_ms=pace_ms)
    return replace(recording, presses=presses)


def tapped(recording: Recording) -> Recording:
    """Tap quickly, and wait only for a hand-over, which discards what was pressed before it."""
    keys = [index for index, press in enumerate(recording.presses) if not press.hands_over]
    return replace(_paced(recording, TAP_MS, keys), name=f"{recording.name}, tapped")


def tapped_match(game: str) -> Recording:
    return tapped(scripts.shortest_match(game))


def two_humans() -> Recording:
    with recorder(1, pixels=True) as player:
        player.start("jets", {"Mode": "tracked"})
        player.play(24)
        return tapped(player.recording("two humans"))


def presses_lost(replays: Sequence[Replay]) -> list[Figure]:
    """Count unread presses, and at least one for a run that ends unlike the simulator's."""
    lost = {}
    for replay in replays:
        unseen = sum(step.unseen for step in replay.steps)
        differs = replay.first_difference is not None or (
            not replay.fault and replay.steps[-1].store != replay.recording.store_after
        )
        lost[replay.recording.name] = max(unseen, int(differs))
    sent = sum(step.key != "power" for replay in replays for step in replay.steps)
    where = [f"{count} or more in {name}" for name, count in lost.items() if count]
    detail = "; ".join([f"{sum(lost.values())} of {sent} presses", *where])
    found = [Figure("lost", 100 * sum(lost.values()) / sent, detail)] if sent else []
    return with_faults("lost", found, (one.recording.name for one in replays if one.fault))


def dialling(seat: str, lead_in: int = _LEAD_IN) -> Recording:
    """Record one human among three aces. Of each round's dials, only the last press waits."""
    keys: list[int] = []
    with recorder(1, pixels=True) as player:
        player.start("jets", scripts.four_players(seat, "ace"))
        for _ in range(_DIALLED_ROUNDS):
            while not player.sees("Set the dial") and not player.finished:
                player.answer()
            first = len(player.keys) - lead_in
            while player.sees("Set the dial"):
                player.press(*["right"] * DIAL_TURNS)
                player.press(*player.settle_dial())
            keys += range(first, len(player.keys) - 1)
        return _paced(player.recording(f"human in seat {seat}"), DIAL_MS, keys)


def aces_wait(replays: Sequence[Replay]) -> list[Figure]:
    waits: dict[str, float] = {}
    for replay in replays:
        name, pairs = replay.recording.name, replay.pairs
        for (before, _), (press, step) in zip(pairs, pairs[1:], strict=False):
            if before.pace_ms and not press.pace_ms:
                waits[name] = max(waits.get(name, 0), last_ms(step))
    pace = f"a key every {DIAL_MS} ms, {DIAL_TURNS + 1} or more to a dial"
    # A wait that ends on the wrong screen, as keys were dropped, was not the wait for the dials.
    return with_faults(
        "aces", worst("aces", waits, pace), (r.recording.name for r in replays if not r.followed)
    )

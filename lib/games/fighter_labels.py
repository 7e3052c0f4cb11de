"""Labels for fighters whose names would look alike once clipped, or without their accents."""

from __future__ import annotations

from ui.font import fit, plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.jets.fighters import Fighter

_HEAD = 3  # letters of the shared start that a label keeps


def label_lookalikes(fighters: list[Fighter], room: int) -> None:
    """Give each lookalike a label that is its own in this many pixels, or more."""
    alike: dict[str, list[str]] = {}
    for name in sorted({fighter.name for fighter in fighters}):
        alike.setdefault(fit(name, room), []).append(name)
    labels: dict[str, str] = {}
    taken = {shown for shown in alike if len(alike[shown]) == 1}
    for group in sorted([names for names in alike.values() if len(names) > 1]):
        attempt = 0
        while True:
            tried = _labels([plain(name) for name in group], attempt)
            clipped = {fit(label, room) for label in tried}
            if len(clipped) == len(group) and not clipped & taken:
                break
            attempt += 1
        taken |= clipped
        labels.update(zip(group, tried))
    for fighter in fighters:
        fighter.label = labels.get(fighter.name, "")


def _labels(names: list[str], attempt: int) -> list[str]:
    """Return labels that start at the word where the names differ.

    Later attempts start at the letter, and then number them.
    """
    first, shared = names[0], 0
    while shared < len(first) and all(name[: shared + 1] == first[: shared + 1] for name in names):
        shared += 1
    if attempt > 1:
        return [f"#{number} {name}" for number, name in enumerate(names, attempt - 1)]
    start = shared if attempt else first.rfind(" ", 0, shared) + 1
    if start <= _HEAD:
        return names
    return [first[:_HEAD] + ".." + name[start:].strip() for name in names]

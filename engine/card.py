"""The two-sided card of Beagle and Baron: spaces, and the paths between them."""

from __future__ import annotations

# A space's label is an index here, so 1-6 are themselves.
LABELS = ("", "1", "2", "3", "4", "5", "6", "C", "R", "EVEN", "ODD")
CHANGE_SPACE, REROLL_SPACE, EVEN, ODD = range(7, 11)
MARKS = ("", "bone", "mustache")
NO_MARK, BONE, MUSTACHE = range(3)
SIDES = ("front", "back")
# The cards that a setup may name. "own" is the players' file, or "patrol" if they have none.
CARDS = ("own", "patrol", "canyon", "cyclone")  # saves hold the index: add at the end
OWN = CARDS[0]
FAR = 255  # the distance to a space that cannot be reached


class Card:
    """Spaces are indexes into these lists, which a reader fills and checks."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.labels = bytearray()
        self.sides = bytearray()
        self.x = bytearray()  # 0-127, for drawing
        self.y = bytearray()  # 0-63
        self.links: list[bytes] = []  # a space's neighbours
        self.marks: list[bytes] = []  # and the mark on the path to each
        self.starts: list[int] = []  # in opposite pairs

    def add_space(self, name: str, label: int, side: int, x: int, y: int) -> None:
        self.names.append(name)
        self.labels.append(label)
        self.sides.append(side)
        self.x.append(x)
        self.y.append(y)
        self.links.append(b"")
        self.marks.append(b"")

    def add_path(self, one: int, other: int, mark: int) -> None:
        for start, end in ((one, other), (other, one)):
            self.links[start] += bytes((end,))
            self.marks[start] += bytes((mark,))

    def letter(self, space: int) -> str:
        """Return a space's label as one character, for a small map."""
        return LABELS[self.labels[space]][0]

    def mark_between(self, start: int, end: int) -> int | None:
        """Return the mark on the path between two spaces, or None if no path joins them."""
        for neighbour, mark in zip(self.links[start], self.marks[start]):
            if neighbour == end:
                return mark
        return None

    def fits(self, space: int, face: int) -> bool:
        """Return whether a die can pay for a step onto this space, in solo."""
        label = self.labels[space]
        if label >= EVEN:
            return face % 2 == label - EVEN
        return label in (face, CHANGE_SPACE, REROLL_SPACE)

    def distances(self, start: int, barred: int | None = None) -> bytearray:
        """Count the steps to every space, taking no exit and crossing no `barred` mark."""
        distances = bytearray(bytes((FAR,)) * len(self.names))
        distances[start] = 0
        sides, reached = self.sides, [start]
        for space in reached:
            for end, mark in zip(self.links[space], self.marks[space]):
                if distances[end] == FAR and mark != barred and sides[end] == sides[start]:
                    distances[end] = distances[space] + 1
                    reached.append(end)
        return distances

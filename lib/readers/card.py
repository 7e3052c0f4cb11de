"""card.txt: the spaces and paths of a Beagle and Baron card."""

# build: public

from __future__ import annotations

from engine import Refused
from engine.card import FAR, LABELS, MARKS, MUSTACHE, NO_MARK, SIDES, Card
from readers.text import BadFile, lower, read_pieces, tidy_heap
from readers.words import quote, read_number

MAX_SPACES, MAX_PATHS, MAX_NAME = 32, 6, 32  # to a side, at a space, and characters
UNPLACED = 255  # the x and y of a space until it is laid out
_MAX_STATEMENT = 1500
_MAX_LINKS = MAX_SPACES * MAX_PATHS + 2  # all the paths and starts that a card can have
_LENGTHS = {"side": (2,), "space": (3, 5), "path": (3, 4), "start": (3,)}  # in words
_FORMS = {
    "side": "side front, or side back",
    "space": "space NAME LABEL, then X Y if you like",
    "path": "path SPACE SPACE, then a mark if you like",
    "start": "start SPACE SPACE",
}


def read_card(path: str, lay_out: bool = True) -> Card:
    """Return the card in the file, checked, or raise BadFile.

    Without `lay_out`, spaces that have no coordinates stay UNPLACED, for `readers.layout.lay_out`.
    """
    card = _read_statements(path)
    _repack(card)
    if lay_out and UNPLACED in list(card.x):
        from readers import layout

        layout.lay_out(card)
    return card


def _repack(card: Card) -> None:
    """Reallocate the card's small parts side by side, so that they do not splinter the heap."""
    names, links, marks = " ".join(card.names), b"\xff".join(card.links), b"\xff".join(card.marks)
    card.names, card.links, card.marks = [], [], []
    tidy_heap()
    card.names, card.links, card.marks = names.split(), links.split(b"\xff"), marks.split(b"\xff")


def _read_statements(path: str) -> Card:
    reader = _Reader()
    try:
        with open(path, "rb") as file:
            statement = ""
            for reader.line, text in read_pieces(file, path):
                if "#" not in statement:
                    statement += text
                words = statement.partition("#")[0]
                if len(words) > _MAX_STATEMENT:
                    raise Refused("the line is too long")
                if text.endswith("\n"):
                    reader.read(lower(words).split())
                    statement = ""
        return reader.finish()
    except Refused as error:
        raise BadFile(path, reader.line, str(error))


class _Reader:
    """Builds a card. When it raises Refused, `line` is the line to blame."""

    def __init__(self) -> None:
        self.line = 0
        self.card = Card()
        self.card.starts = [-1] * 4
        self._side = -1
        self._side_lines = [0, 0]
        self._sizes = [0, 0]
        self._spaces: dict[str, int] = {}  # by name
        self._space_lines: list[int] = []
        self._early: list[tuple[int, str]] = []  # paths and starts ahead of their spaces

    def read(self, words: list[str]) -> None:
        if not words:
            return
        verb = words[0]
        if verb not in _LENGTHS:
            raise Refused(f"unknown word {quote(verb)}: use side, space, path or start")
        if len(words) not in _LENGTHS[verb] or (verb == "side" and words[1] not in SIDES):
            raise Refused(f"write {_FORMS[verb]}")
        if verb == "side":
            self._side = SIDES.index(words[1])
            self._side_lines[self._side] = self._side_lines[self._side] or self.line
        elif verb == "space":
            self._add_space(words)
        elif words[1] in self._spaces and words[2] in self._spaces:
            self._link(words)
        elif len(self._early) < _MAX_LINKS:
            self._early.append((self.line, " ".join(words)))
        else:
            raise Refused(f"too many paths: at most {MAX_PATHS} at a space")

    def finish(self) -> Card:
        for self.line, statement in self._early:  # noqa: B020 - sets the line to blame
            self._link(statement.split())
        for side in range(2):
            self._check_side(side)
        return self.card

    def _add_space(self, words: list[str]) -> None:
        card, name, label = self.card, words[1], words[2].upper()
        if self._side < 0:
            raise Refused("write side front, or side back, before the spaces")
        if name in self._spaces:
            raise Refused(f"the name {quote(name)} is used twice")
        if len(name) > MAX_NAME:
            raise Refused(f"a name has at most {MAX_NAME} characters")
        if label not in LABELS:
            raise Refused(f"unknown label {quote(words[2])}: use 1-6, C, R, EVEN or ODD")
        if self._sizes[self._side] == MAX_SPACES:
            raise Refused(f"more than {MAX_SPACES} spaces on the {SIDES[self._side]} side")
        x = y = UNPLACED
        if len(words) > 3:
            x, y = _read_pixel(words[3], "x", 127), _read_pixel(words[4], "y", 63)
        self._spaces[name] = len(card.names)
        self._sizes[self._side] += 1
        card.add_space(name, LABELS.index(label), self._side, x, y)
        self._space_lines.append(self.line)

    def _link(self, words: list[str]) -> None:
        """Add a path or a start, either of which joins two different spaces."""
        for name in words[1:3]:
            if name not in self._spaces:
                raise Refused(f"there is no space {quote(name)}")
        one, other = self._spaces[words[1]], self._spaces[words[2]]
        if one == other:
            raise Refused(f"a {words[0]} needs two spaces, not {quote(words[1])} twice")
        if words[0] == "start":
            self._add_start(one, other)
        else:
            self._add_path(one, other, _read_mark(words[3]) if len(words) > 3 else NO_MARK)

    def _add_start(self, one: int, other: int) -> None:
        card, side = self.card, self.card.sides[one]
        if card.sides[other] != side:
            raise Refused("the two start spaces must be on the same side")
        if card.starts[2 * side] >= 0:
            raise Refused(f"the {SIDES[side]} side already has a start")
        card.starts[2 * side], card.starts[2 * side + 1] = one, other

    def _add_path(self, one: int, other: int, mark: int) -> None:
        card, names = self.card, self.card.names
        if other in list(card.links[one]):
            raise Refused(f"a path already joins {quote(names[one])} and {quote(names[other])}")
        for space in (one, other):
            if len(card.links[space]) == MAX_PATHS:
                raise Refused(f"more than {MAX_PATHS} paths at {quote(names[space])}")
        card.add_path(one, other, mark)

    def _check_side(self, side: int) -> None:
        card, title = self.card, SIDES[side]
        self.line = self._side_lines[side]
        spaces = [space for space, own in enumerate(card.sides) if own == side]
        if not spaces:
            raise Refused(f"the {title} side has no spaces")
        labels = [card.labels[space] for space in spaces]
        for number in range(1, 7):
            if number not in labels:
                raise Refused(f"the {title} side has no space labelled {number}")
        start = card.starts[2 * side]
        if start < 0:
            raise Refused(f"the {title} side has no start")
        distances = card.distances(start)
        for space in spaces:
            if distances[space] == FAR:
                self.line = self._space_lines[space]
                ends = f"from {quote(card.names[start])} to {quote(card.names[space])}"
                raise Refused(f"the {title} side is not connected: no way {ends}")


def _read_pixel(word: str, axis: str, most: int) -> int:
    """Return a coordinate. Decimals are allowed, as in a record, and dropped."""
    if len(word) < 4 and not word.strip("0123456789") and int(word) <= most:
        return int(word)
    whole, _, fraction = word.partition(".")
    return read_number(whole if fraction.isdigit() else word, axis, 0, most)


def _read_mark(word: str) -> int:
    if word == "moustache":
        return MUSTACHE
    if word not in MARKS:
        raise Refused(f"unknown mark {quote(word)}: use bone or mustache")
    return MARKS.index(word)

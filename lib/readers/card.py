"""card.txt: the spaces and paths of a Beagle and Baron card."""

from __future__ import annotations

from engine import Refused
from engine.card import FAR, LABELS, MARKS, MUSTACHE, NO_MARK, SIDES, Card
from readers.text import BadFile, lower, quote, read_number, read_pieces, tidy_heap

MAX_SPACES, MAX_PATHS, MAX_NAME = 32, 6, 32  # to a side, at a space, and characters
UNPLACED = 255  # the x and y of a space until it is laid out
_MAX_STATEMENT = 1000
_MAX_LINKS = MAX_SPACES * MAX_PATHS + 2  # all the paths and starts that a card can have
# Each statement's form, and the numbers of words that it may have.
_FORMS = {
    "side": ("side front, or side back", (2,)),
    "space": ("space NAME LABEL, then X Y if you like", (3, 5)),
    "path": ("path SPACE SPACE, then a mark if you like", (3, 4)),
    "start": ("start SPACE SPACE", (3,)),
}


def read_card(path: str, lay_out: bool = True) -> Card:
    """The card in the file, checked, or BadFile.

    Without `lay_out`, spaces that have no coordinates stay UNPLACED, for `readers.layout.lay_out`.
    """
    card = _read_statements(path)
    _gather(card)
    if lay_out and UNPLACED in list(card.x):
        from readers import layout

        layout.lay_out(card)
    return card


def _gather(card: Card) -> None:
    """Make its many small parts again, side by side, to leave the game a heap in one piece."""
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
                if text.endswith("\n"):
                    reader.read(lower(statement.partition("#")[0]).split())
                    statement = ""
                elif len(statement.partition("#")[0]) > _MAX_STATEMENT:
                    raise Refused("the line is too long")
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
        self._space_lines: list[int] = []
        self._early: list[tuple[int, str]] = []  # paths and starts ahead of their spaces

    def read(self, words: list[str]) -> None:
        if not words:
            return
        verb = words[0]
        if verb not in _FORMS:
            raise Refused(f"unknown word {quote(verb)}: use side, space, path or start")
        form, lengths = _FORMS[verb]
        if len(words) not in lengths or (verb == "side" and words[1] not in SIDES):
            raise Refused(f"write {form}")
        if verb == "side":
            self._side = SIDES.index(words[1])
            self._side_lines[self._side] = self._side_lines[self._side] or self.line
        elif verb == "space":
            self._add_space(words)
        elif words[1] in self.card.names and words[2] in self.card.names:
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
        if name in card.names:
            raise Refused(f"the name {quote(name)} is used twice")
        if len(name) > MAX_NAME:
            raise Refused(f"a name has at most {MAX_NAME} characters")
        if label not in LABELS:
            raise Refused(f"unknown label {quote(words[2])}: use 1-6, C, R, EVEN or ODD")
        if list(card.sides).count(self._side) == MAX_SPACES:
            raise Refused(f"more than {MAX_SPACES} spaces on the {SIDES[self._side]} side")
        x = y = UNPLACED
        if len(words) > 3:
            x, y = _read_pixel(words[3], "x", 127), _read_pixel(words[4], "y", 63)
        card.add_space(name, LABELS.index(label), self._side, x, y)
        self._space_lines.append(self.line)

    def _link(self, words: list[str]) -> None:
        """A path or a start: each joins two different spaces."""
        names = self.card.names
        for name in words[1:3]:
            if name not in names:
                raise Refused(f"there is no space {quote(name)}")
        one, other = names.index(words[1]), names.index(words[2])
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
        if card.mark_between(one, other) is not None:
            raise Refused(f"a path already joins {quote(names[one])} and {quote(names[other])}")
        for space in (one, other):
            if len(card.links[space]) == MAX_PATHS:
                raise Refused(f"more than {MAX_PATHS} paths at {quote(names[space])}")
        card.add_path(one, other, mark)

    def _check_side(self, side: int) -> None:
        card, title = self.card, f"the {SIDES[side]} side"
        self.line = self._side_lines[side]
        spaces = [space for space, own in enumerate(card.sides) if own == side]
        if not spaces:
            raise Refused(f"{title} has no spaces")
        labels = [card.labels[space] for space in spaces]
        for number in range(1, 7):
            if number not in labels:
                raise Refused(f"{title} has no space labelled {number}")
        start = card.starts[2 * side]
        if start < 0:
            raise Refused(f"{title} has no start")
        distances = card.distances(start)
        for space in spaces:
            if distances[space] == FAR:
                self.line = self._space_lines[space]
                ends = f"{quote(card.names[start])} to {quote(card.names[space])}"
                raise Refused(f"{title} is not connected: no way from {ends}")


def _read_pixel(word: str, axis: str, most: int) -> int:
    """Decimals are allowed, as in a record, and dropped."""
    whole, _, fraction = word.partition(".")
    return read_number(whole if fraction.isdigit() else word, axis, 0, most)


def _read_mark(word: str) -> int:
    if word == "moustache":
        return MUSTACHE
    if word not in MARKS:
        raise Refused(f"unknown mark {quote(word)}: use bone or mustache")
    return MARKS.index(word)

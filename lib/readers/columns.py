"""A roster's header: which column holds what."""

from __future__ import annotations

COLUMNS = ("name", "hp", "atk", "def", "dial")
EQUIPMENT = ("weapon", "ability", "points")  # columns that a roster may have
_OTHER_SPELLINGS = (
    "weapons,special weapon,secondary weapon",
    "abilities,special ability,pilot ability",
    "pts,cost,price,point cost,points cost,cost (pts),cost (points),squad points",
)
# How well a heading names a column. Of two that name the same, the better is used.
EXACT, EVERYDAY, LIKELY, POSSIBLE = range(4)
PART = 4  # of a dial that is spread over columns, as `dial 2` is
GRID = 5  # of a dial drawn as a grid, if its cells fit: `turns`, `L45` or `F1`
_ALIASES = {"hull": "hp", "attack": "atk", "defense": "def", "defence": "def"}
_LEAST_HEADINGS = 3  # a row with fewer of our columns is a title or a note
SUMS = ("total", "totals", "sum", "average", "mean")  # the names of rows that may add up the others


def _meaning(heading: str) -> tuple[str, int]:
    """Return the column that a heading names, or "", and how well it names it."""
    word = heading.strip(' \t\n"#:.').lower()
    word = _ALIASES.get(word, word)
    if word in COLUMNS or not word:
        return word, EXACT
    from readers.headings import meaning

    return meaning(word)


def guess_separator(text: str, usual: str) -> str:
    """Return the separator that uncovers most of our columns, or else the usual one."""
    marks = [mark for mark in ",;\t" if mark in text]
    best, most = usual, 0
    for mark in marks if marks != [usual] else ():
        found = len({_meaning(cell)[0] for cell in text.split(mark)} - {""})
        if found > most:
            best, most = mark, found
    return best


class Columns:
    """A row taken as a header. If it cannot be one, `fault` says why."""

    def __init__(self, headings: list[str], separator: str, before: Columns | None = None) -> None:
        self.headings, self.separator = headings, separator
        self.line = 0
        self.fault = ""
        self.places: list[int] = []  # of the name and the stats
        self.dials: list[int] = []  # the columns that hold maneuvers
        meanings = [_meaning(heading) for heading in headings]
        self.grid = [at for at, (_, fit) in enumerate(meanings) if fit == GRID]
        named = {column for column, _ in meanings if column}
        self.is_meant_as_header = len(named) >= _LEAST_HEADINGS
        for column in COLUMNS:
            found = self._find(column, meanings)
            if not found and before and self.is_meant_as_header:
                found = self._inherit(column, meanings, before)
            if column not in named and not found:
                self.fault = self.fault or f"the column {column} is missing"
            if column == "dial":
                self.dials = found
            else:
                self.places += found
        words = [heading.strip(' \t\n"#:.').lower() for heading in headings]
        self.equipment: dict[str, int] = {}
        for column, others in zip(EQUIPMENT, _OTHER_SPELLINGS):
            if spelt := [word for word in [column] + others.split(",") if word in words]:
                self.equipment[column] = words.index(spelt[0])
        used = self.places + self.dials + self.grid + list(self.equipment.values())
        self.unknown = [at for at, heading in enumerate(headings) if heading and at not in used]
        self.margin = min(used + self.unknown + [len(headings)])  # empty columns at the left

    def _find(self, column: str, meanings: list[tuple[str, int]]) -> list[int]:
        fits = [(fit, at) for at, (named, fit) in enumerate(meanings) if named == column]
        best = [at for fit, at in fits if fit == min(fits)[0] < PART]
        rivals = {self.headings[at].lower() for at in best} if column == "dial" else best
        if len(rivals) > 1:
            self.fault = self.fault or f"the column {column} comes twice"
        return best + [at for fit, at in fits if fit == PART]

    def _inherit(self, column: str, meanings: list[tuple[str, int]], before: Columns) -> list[int]:
        """Return the column's places in the previous header, if this header only repeats it.

        A repeated header may have a squadron's label in place of `name`, or may stop short.
        """
        places = before.dials if column == "dial" else [before.places[COLUMNS.index(column)]]
        for at in places:
            if at < len(meanings) and self.headings[at] and (column != "name" or meanings[at][0]):
                return []
        for at, (named, _) in enumerate(meanings) if column != "name" else ():
            if named in COLUMNS[:4] and at != before.places[COLUMNS.index(named)]:
                return []
        return places

    def values(self, cells: list[str]) -> list[str]:
        """Return a row's name and stats."""
        return [cells[at] if at < len(cells) else "" for at in self.places]

    def is_fighter(self, cells: list[str]) -> bool:
        """Return whether a row is plainly a fighter, with digits for its stats."""
        name, hp, attack, defence = self.values(cells)
        return (hp + attack + defence).isdigit() and bool(attack) and name.lower() not in SUMS

"""The header of a Jets record: its squads, and the scenario and words of a mission."""

# build: move refusals

from __future__ import annotations

from engine import Refused
from engine.jets import scenario
from engine.jets.fighters import REVERSALS, Fighter
from engine.jets.phases import DESTROY, ESCAPE, HOLD
from engine.jets.record.stat_lines import read_fighter, read_target, write_stats
from engine.jets.scenario import GOALS, TERRAIN
from engine.jets.settings import MAX_FIGHTERS, MAX_SQUAD
from engine.record.header import PlaneHeader
from engine.record.words import cite, quote, read_length, read_whole, write_length
from engine.setup import seat_kinds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.game import Summary
    from engine.setup import Setup

_LETTERS = "ABCD"
_PIECES = [letter + str(rank + 1) for letter in _LETTERS for rank in range(MAX_SQUAD)]
MOST_TIPS, LONGEST_TITLE, LONGEST_BRIEF, LONGEST_TIP = 8, 24, 200, 120
_FORMS = {
    "fighter": "A1 NAME, or fighter A1 NAME hp N atk N def N dial MANEUVER...",
    "target": "B3 NAME hp N def N",
    "cloud": "X Y SIDE",
    "peak": "X Y SIDE",
    "at": "PIECE X Y HEADING",
    "goal": "PLAYER destroy PIECE..., or goal PLAYER escape PIECE, or goal PLAYER hold",
    "title": '"TEXT"',
    "brief": '"TEXT"',
    "pilot": "PLAYER " + "|".join(seat_kinds("jets")),
    "tip": 'ROUND "TEXT"',
}


class JetsHeader(PlaneHeader):
    LETTERS = _LETTERS

    def __init__(self, setup: Setup, roster: Sequence[Fighter] = ()) -> None:
        super().__init__(setup, roster)
        self.brief = ""
        self.tips: list[tuple[int, str]] = []  # each with its round
        self._fighters: dict[str, Fighter] = {}  # by piece; targets too
        self._players = 0  # if stated
        # Each with its line. Until `finish`, a piece is its place in _PIECES.
        self._terrain: list[tuple[int, tuple[int, ...]]] = []
        self._starts: list[tuple[int, tuple[int, ...]]] = []
        self._goals: list[tuple[int, tuple[int, ...]]] = []
        self._lines: dict[int, int] = {}  # the line of each fighter and item, by its `id`
        self._first_advanced: tuple[int, str] | None = None  # its line, and its name

    def keywords(self) -> list[str]:
        pieces, words = ["fighter", "target", "at", "goal"], ["title", "brief", "pilot", "tip"]
        return super().keywords() + list(TERRAIN) + pieces + words

    def read(self, keyword: str, words: list[str]) -> None:
        if keyword not in _FORMS:
            super().read(keyword, words)
            if keyword == "players":
                self._players = self.setup["players"]
            return
        if keyword in ("fighter", "target"):
            is_read = self._read_piece(keyword, words)
        elif keyword in ("title", "brief", "pilot", "tip"):
            is_read = self._read_words(keyword, words)
        else:
            is_read = self._read_scenario(keyword, words)
            self._note_advanced(f"'{keyword}'")
        if not is_read:
            aside = "; a name with spaces goes in double quotes" * ("NAME" in _FORMS[keyword])
            raise Refused(f"write it as: {keyword} {_FORMS[keyword]}{aside}")

    # build: overlay engine.jets.writing
    def write(self, keyword: str) -> list[str]:
        if keyword not in _FORMS:
            return super().write(keyword)
        return [f"{keyword} {rest}" for rest in self._write_all(keyword)]

    def finish(self) -> None:
        missing, setup = self._missing(), self.setup
        if missing:
            raise Refused(f"the header lacks fighter {missing[0]}")
        self._make_squads(self._fighters)
        super().finish()
        setup.terrain = [self._number_pieces(line, square) for line, square in self._terrain]
        setup.starts = [self._number_pieces(line, start, 0, 1) for line, start in self._starts]
        setup.goals = [self._number_pieces(line, goal, 2, len(goal)) for line, goal in self._goals]
        setup.tip_rounds = tuple(sorted({round for round, _ in self.tips}))
        for thing in scenario.checking(setup) if setup.is_advanced() else ():
            self.blame = self._lines.get(id(thing), 0)
        self.blame = 0

    # build: overlay engine.jets.writing
    def unfinished(self) -> Summary | None:
        missing = self._missing()
        if not missing or len(missing) + len(self._fighters) > MAX_FIGHTERS:
            return None
        # Whichever fighters were still to come, the settings must not conflict.
        stand_in = Fighter("", 1, 1, 0, (0,))
        self._make_squads(dict.fromkeys(missing + list(self._fighters), stand_in))
        self.setup.teams = list(range(len(self.setup.teams)))  # nor need all the sides be here yet
        self.setup.check()
        named = sorted(self._fighters)
        pieces = {piece: {"hp": self._fighters[piece].hp, "flying": True} for piece in named}
        return {"over": False, "winner": None, "pieces": pieces}

    def _read_piece(self, keyword: str, words: list[str]) -> bool:
        if len(words) < 2:
            return False
        piece, name = _PIECES[self._read_place(words[0], keyword)], words[1]
        if piece in self._fighters:
            raise Refused(f"there is already a fighter {piece}")
        if keyword == "fighter" and not words[2:]:
            fighter: Fighter | None = self._look_up(name)
        else:
            fighter = (read_fighter if keyword == "fighter" else read_target)(name, words[2:])
            if fighter and (keyword == "target" or max(fighter.dial) in REVERSALS):
                self._note_advanced("a reversal" if fighter.dial else "a target")
            elif fighter and (fighter.weapon or fighter.ability):
                self._note_advanced("a weapon" if fighter.weapon else "an ability")
        if fighter:
            self._fighters[piece], self._lines[id(fighter)] = fighter, self.line
        return bool(fighter)

    def _read_scenario(self, keyword: str, words: list[str]) -> bool:
        if keyword == "goal":
            return self._read_goal(words)
        if len(words) != 3 + (keyword == "at"):
            return False
        x, y = read_length(words[-3], "X"), read_length(words[-2], "Y")
        if keyword == "at":
            start = self._read_place(words[0]), x, y, read_whole(words[3], "HEADING", True) % 360
            self._starts.append((self.line, start))
        else:
            side = read_length(words[2], "SIDE")
            scenario.check_square(side, len(self._terrain) + 1)
            self._terrain.append((self.line, (TERRAIN.index(keyword), x, y, side)))
        return True

    def _read_goal(self, words: list[str]) -> bool:
        if len(words) < 2 or words[1].lower() not in GOALS:
            return False
        kind, count = GOALS.index(words[1].lower()), len(words) - 2
        if not {DESTROY: count > 0, ESCAPE: count == 1, HOLD: count == 0}[kind]:
            return False
        pieces = sorted({self._read_place(word) for word in words[2:]})
        goal = (self._read_player(words[0]), kind) + tuple(pieces)
        if len(self._goals) == scenario.MOST_GOALS:
            raise Refused(f"there can be at most {scenario.MOST_GOALS} goals")
        self._goals.append((self.line, goal))
        return True

    def _read_words(self, keyword: str, words: list[str]) -> bool:
        if keyword == "pilot":
            if len(words) != 2 or words[1].lower() not in seat_kinds("jets"):
                return False
            self.state_once("pilot " + words[0].upper(), words[1].lower())
            self.setup.seats[self._read_player(words[0])] = words[1].lower()
            return True
        text = " ".join(words[keyword == "tip" :]).strip()
        longest = {"title": LONGEST_TITLE, "brief": LONGEST_BRIEF, "tip": LONGEST_TIP}[keyword]
        if len(text) > longest:
            raise Refused(f"a {keyword} has at most {longest} characters, not {len(text)}")
        if text and keyword != "tip":
            self.state_once(keyword, text)
        if keyword == "title":
            self.setup.title = text
        elif keyword == "brief":
            self.brief = text
        elif text:
            round = read_whole(words[0], "ROUND")
            if not 1 <= round <= 99:
                raise Refused("a tip's round is 1 to 99")
            if len(self.tips) == MOST_TIPS:
                raise Refused(f"there can be at most {MOST_TIPS} tips")
            self.tips.append((round, text))
        return bool(text)

    def _read_place(self, word: str, what: str = "piece") -> int:
        if word.upper() not in _PIECES:
            raise Refused(f"a {what} is {_PIECES[0]} to {_PIECES[-1]}, not {cite(word)}")
        return _PIECES.index(word.upper())

    def _note_advanced(self, what: str) -> None:
        self._first_advanced = self._first_advanced or (self.line, what)

    def _number_pieces(
        self, line: int, item: tuple[int, ...], first: int = 0, end: int = 0
    ) -> tuple[int, ...]:
        """Return the item with its numbers from `first` to `end` turned into the match's pieces.

        Note its line too, in case it is refused later.
        """
        named, numbers = sorted(self._fighters), list(item)
        for at in range(first, end):
            if _PIECES[item[at]] not in named:
                self.blame = line
                raise Refused(f"there is no piece {_PIECES[item[at]]} in this match")
            numbers[at] = named.index(_PIECES[item[at]])
        kept = tuple(numbers)
        self._lines[id(kept)] = line
        return kept

    # build: overlay engine.jets.writing
    def _write_all(self, keyword: str) -> list[str]:
        """Return what follows the keyword in each of its statements."""
        setup = self.setup
        names, pieces = scenario.piece_names(setup), [one for own in setup.squads for one in own]
        if keyword in ("fighter", "target"):
            pieces = pieces if setup.is_advanced() else [fighter.basic() for fighter in pieces]
            return [
                f"{name} {quote(piece.name)} {write_stats(piece)}"
                for name, piece in zip(names, pieces)
                if bool(piece.dial) == (keyword == "fighter")
            ]
        if keyword in TERRAIN:
            squares = [square[1:] for square in setup.terrain if TERRAIN[square[0]] == keyword]
            return [" ".join(map(write_length, square)) for square in squares]
        if keyword == "at":
            return [
                f"{names[piece]} {write_length(x)} {write_length(y)} {heading}"
                for piece, x, y, heading in setup.starts
            ]
        if keyword == "goal":
            return [
                " ".join([_LETTERS[goal[0]], GOALS[goal[1]]] + [names[one] for one in goal[2:]])
                for goal in setup.goals
            ]
        if keyword == "pilot" and (setup.title or setup["mode"] == "table"):
            seats = zip(_LETTERS[: setup["players"]], setup.seats)
            return [f"{letter} {seat}" for letter, seat in seats if seat != "human"]
        return [quote(setup.title)] if keyword == "title" and setup.title else []

    def _missing(self) -> list[str]:
        """List the pieces that must still be named, if squads and ranks are to have no gaps."""
        named = self._fighters
        players = max([self._players, 2] + [_LETTERS.index(piece[0]) + 1 for piece in named])
        return [
            piece
            for piece in _PIECES[: players * MAX_SQUAD]
            if piece not in named
            and (piece[1] == "1" or any(later[0] == piece[0] and later > piece for later in named))
        ]

    def _make_squads(self, fighters: dict[str, Fighter]) -> None:
        if self._first_advanced and not self.setup.is_advanced():
            self.blame, what = self._first_advanced
            raise Refused(f"{what} needs 'rules advanced' in the header")
        pieces = sorted(fighters)
        squads = [[fighters[piece] for piece in pieces if piece[0] == own] for own in _LETTERS]
        self.setup.squads = squads = [squad for squad in squads if squad]
        if self._players not in (0, len(squads)):
            raise Refused(f"the header says {self._players} players, but has {len(squads)} squads")
        self.setup["players"] = len(squads)

    def _look_up(self, name: str) -> Fighter:
        for fighter in self.roster:
            if fighter.name.lower() == name.lower():
                return fighter
        known = ", ".join([quote(fighter.name) for fighter in self.roster]) or "nothing"
        raise Refused(f"the roster has no fighter {cite(name)}; it has {known}")

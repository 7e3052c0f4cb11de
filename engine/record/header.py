"""A record's header: the statements that make a Setup."""

# build: joins engine.jets.record.header

from __future__ import annotations

from engine import Refused
from engine.record.words import cite, read_whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.game import Game, Summary
    from engine.jets.fighters import Fighter
    from engine.setup import Setting, Setup

_SYNONYMS = {"easy": "normal"}


class Header:
    """Reads and writes a header. Settings with one first word share a line: `table 900 600`."""

    def __init__(self, setup: Setup, roster: Sequence[Fighter] = ()) -> None:
        self.setup, self.roster = setup, roster
        self.line = 0  # of the statement being read; the reader sets it
        self.blame = 0  # after `finish` has refused: the line of the statement at fault, if one is
        self._stated: dict[str, tuple[object, int]] = {}  # each value so far, and its line

    def keywords(self) -> list[str]:
        keywords = []
        for setting in self.setup.settings:
            keyword = setting.name.split()[0]
            if keyword not in keywords:
                keywords.append(keyword)
        return keywords

    def read(self, keyword: str, words: list[str]) -> None:
        settings = self._settings(keyword)
        if len(words) != len(settings):
            form = " ".join([_placeholder(setting) for setting in settings])
            raise Refused(f"write it as: {keyword} {form}")
        for setting, word in zip(settings, words):
            if isinstance(setting.default, str):
                self.setup[setting.name] = _SYNONYMS.get(word.lower(), word.lower())
            else:
                self.setup[setting.name] = read_whole(word, setting.name, signed=True)
        self.state_once(keyword, [self.setup[setting.name] for setting in settings])

    def state_once(self, what: str, value: object) -> None:
        """Note a statement's value, and refuse it if an earlier line gave another."""
        first, line = self._stated.setdefault(what, (value, self.line))
        if first != value:
            raise Refused(f"{cite(what)} is given twice, here and on line {line}; keep one")

    # build: overlay engine.record.writing
    def write(self, keyword: str) -> list[str]:
        setup, settings = self.setup, self._settings(keyword)
        if all(setting.optional and setup[setting.name] == setting.default for setting in settings):
            return []
        return [" ".join([keyword] + [str(setup[setting.name]) for setting in settings])]

    def finish(self) -> None:
        """Complete the setup with whatever had to wait for the last statement, or refuse."""

    def start(self) -> Game:
        """Return the state before the first action. Refuse settings that conflict."""
        self.finish()
        return self.setup.start()

    def unfinished(self) -> Summary | None:
        """Return the summary of a record that stops before a match could start; otherwise None."""
        return None

    def _settings(self, keyword: str) -> list[Setting]:
        return [setting for setting in self.setup.settings if setting.name.split()[0] == keyword]


class PlaneHeader(Header):
    """The header of a game whose players have letters, and can be in teams."""

    LETTERS = "ABCDEF"

    def __init__(self, setup: Setup, roster: Sequence[Fighter] = ()) -> None:
        super().__init__(setup, roster)
        self._named: dict[int, int] = {}  # each player that a statement names, and its line
        self._teamed: list[int] = []

    def keywords(self) -> list[str]:
        return super().keywords() + ["team"]

    def read(self, keyword: str, words: list[str]) -> None:
        if keyword != "team":
            super().read(keyword, words)
            return
        if not words:
            raise Refused("write it as: team PLAYER PLAYER...")
        players = [self._read_player(word) for word in words]
        for player in players:
            if player in self._teamed:
                raise Refused(f"{self.LETTERS[player]} is already in a team")
            self._teamed.append(player)
        self.setup.team_up(players)

    # build: overlay engine.record.writing
    def write(self, keyword: str) -> list[str]:
        if keyword != "team":
            return super().write(keyword)
        seated = list(zip(self.LETTERS, self.setup.teams[: self.setup["players"]]))
        teams = [[letter for letter, own in seated if own == side] for side in range(len(seated))]
        return [" ".join(["team"] + team) for team in teams if len(team) > 1]

    def finish(self) -> None:
        for player in sorted(self._named):
            if player >= self.setup["players"]:
                self.blame = self._named[player]
                raise Refused(f"there is no player {self.LETTERS[player]} in this match")

    def _read_player(self, word: str) -> int:
        if word.upper() not in list(self.LETTERS):
            raise Refused(f"a player is A to {self.LETTERS[-1]}, not {cite(word)}")
        player = self.LETTERS.index(word.upper())
        self._named.setdefault(player, self.line)
        return player


def _placeholder(setting: Setting) -> str:
    if isinstance(setting.values, tuple):
        return "|".join(setting.values)
    return setting.name.split()[1].upper() if " " in setting.name else "N"

"""A record's header: the statements that make a Setup."""

from __future__ import annotations

from engine import Refused
from engine.record.words import read_whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.game import Game, Summary
    from engine.jets.fighters import Fighter
    from engine.setup import Setting, Setup

_SYNONYMS = {"easy": "normal"}


class Header:
    """Settings whose names start with the same word share a statement: `table 900 600`."""

    def __init__(self, setup: Setup, roster: Sequence[Fighter] = ()) -> None:
        self.setup, self.roster = setup, roster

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

    def write(self, keyword: str) -> list[str]:
        values = [str(self.setup[setting.name]) for setting in self._settings(keyword)]
        return [" ".join([keyword] + values)]

    def start(self) -> Game:
        """The state before the first action; refuses settings that conflict."""
        return self.setup.start()

    def unfinished(self) -> Summary | None:
        """The summary of a record that stops before a match could start; otherwise None."""
        return None

    def _settings(self, keyword: str) -> list[Setting]:
        return [setting for setting in self.setup.settings if setting.name.split()[0] == keyword]


def _placeholder(setting: Setting) -> str:
    if isinstance(setting.values, tuple):
        return "|".join(setting.values)
    return setting.name.split()[1].upper() if " " in setting.name else "N"

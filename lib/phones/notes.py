"""Notes for the page: how to set out a real table, a mission's tips, and those of a first match."""

from __future__ import annotations

from games.table import ASKED
from ui.icons import BONE, KEY_A, LEFT_RIGHT, MUSTACHE, UP_DOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Event
    from phones.asks import Json
    from phones.games.presenter import Presenter
    from phones.server import Steps

_IN_WORDS = ((LEFT_RIGHT, "Dragging"), (BONE, "A bone"), (MUSTACHE, "A mustache"))


def _for_a_page(tip: str) -> str:
    """Put a tip's pictures into words, and leave out its lines about the handheld's keys."""
    lines = [line for line in tip.split("\n") if not any(key in line for key in UP_DOWN + KEY_A)]
    text = " ".join(lines)
    for picture, words in _IN_WORDS:
        text = text.replace(picture, words)
    return text


class Notes:
    def __init__(self, presenter: Presenter, match_name: str) -> None:
        self._presenter, self._match_name = presenter, match_name
        self._mission_tips: list[tuple[int, str]] = []  # each with its round
        self.cued: dict[Event, int] = {}  # each cue whose moment has come, and in which round
        self._tips: dict[Event, list[Json]] = {}  # by cue

    def read_mission(self, folder: str) -> None:
        """Read a mission's tips as it opens, since that takes too long for a server's step."""
        setup = self._presenter.state.setup
        if setup.tip_rounds:
            from readers.missions import mission_of

            if mission := mission_of(setup, folder):
                self._mission_tips = mission.tips

    def listen_for(self, cues: list[Event]) -> bool:
        """Note which of these cues are now due. Return whether any is new."""
        referee, state = self._presenter.referee, self._presenter.state
        moments = list(referee.news[2]) if referee.news else []
        # A round's own tips come from the mission's file, as they have more room here.
        if referee.is_human(state.turn) and not state.setup.tip_rounds:
            moments.append((ASKED, state.phase, state.round))
        due = [cue for cue in cues for moment in moments if moment[: len(cue)] == cue]
        fresh = [cue for cue in due if cue not in self.cued]
        self.cued.update(dict.fromkeys(fresh, state.round))
        return bool(fresh)

    def current(self) -> Steps[list[Json]]:
        """List this round's notes, and the tips that have been cued in it or in the last."""
        state, notes = self._presenter.state, []
        number = state.round
        if number == 1 and not state.tracked and (lines := self._presenter.set_out()):
            notes.append(self._note("table", "Set out the table", lines))
        if tips := [text for own, text in self._mission_tips if own == number]:
            notes.append(self._note(str(number), f"Round {number}: a tip", tips))
        for cue in [cue for cue in self.cued if self.cued[cue] >= number - 1]:
            if cue not in self._tips:
                yield True
                self._tips[cue] = self._tips_at(cue)
            notes += self._tips[cue]
        return notes

    def _tips_at(self, cue: Event) -> list[Json]:
        from games import catalogue

        table = self._presenter.table
        tips = catalogue.tips(table.setup.game).tips_at(table, cue)
        name, lines = ".".join(map(str, cue)), [_for_a_page(text) for _, _, text in tips]
        return [self._note("tip." + name, tips[0][0], lines)]

    def _note(self, name: str, title: str, lines: list[str]) -> Json:
        return {"id": f"{self._match_name}.{name}", "title": title, "lines": lines}

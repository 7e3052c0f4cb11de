"""What a scenario has to say as a round starts: how to set out a real table, and its tips."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.table import Table
    from phones.asks import Json
    from phones.games.presenter import Presenter


class Notes:
    def __init__(self, table: Table, presenter: Presenter, match_name: str) -> None:
        self._table, self._presenter, self._match_name = table, presenter, match_name
        self._round = -1  # whose notes have been read from the mission's file
        self._notes: list[Json] = []

    def of_this_round(self, mission_folder: str) -> list[Json]:
        state, setup = self._table.state, self._table.setup
        if self._round != state.round:
            self._round, self._notes = state.round, []
            if state.round == 1 and not state.tracked and (lines := self._presenter.set_out()):
                self._add("Set out the table", lines)
            if state.round in setup.tip_rounds:
                from readers.missions import tips_for

                if tips := tips_for(setup, mission_folder, state.round):
                    self._add(f"Round {state.round}: a tip", tips)
        return self._notes

    def _add(self, title: str, lines: list[str]) -> None:
        name = f"{self._match_name}.{self._round}.{len(self._notes)}"
        self._notes.append({"id": name, "title": title, "lines": lines})

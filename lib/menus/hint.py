"""What the ace would do, and why."""

from __future__ import annotations

from games import catalogue
from shell.crew import wait_for_thought
from ui.widgets import message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action, Game
    from engine.referee import Referee
    from games.table import Table
    from ui.keys import Flow


def hint(table: Table, referee: Referee) -> Flow:
    device, state = table.device, table.state
    ace, extras = catalogue.pilot(table.setup.game, "ace"), catalogue.extras(table.setup.game)

    def advise() -> Flow[Action]:
        view = referee.view(state.turn)
        if table.humans() > 1 and view.pack() != state.pack():  # a rival could be the one asking
            referee.look(state.turn)
        thinking = ace.decide(view, device.pilots)
        action, reason = yield from wait_for_thought(table, thinking, "The ace")
        choice = extras.describe(table, action) or _first_words(state, action)
        yield from message(table.canvas, "The ace's hint", f"{choice}\n\n{reason}")
        return action

    yield from extras.show_hint(table, advise)


def _first_words(state: Game, action: Action) -> str:
    from engine.wording import words

    return words(state, state.copy().perform(action)[0])

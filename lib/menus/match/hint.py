"""What the ace would do, and why."""

from __future__ import annotations

from games import catalogue
from shell.pilots import wait_for_thought
from ui.widgets import message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action, Game
    from engine.pilots import Decision
    from engine.referee import Referee
    from games.table import Table
    from shell.device import Device
    from ui.keys import Flow


def hint(device: Device, table: Table, referee: Referee) -> Flow:
    state = table.state
    if not state.tracked:
        yield from _at_table(device, table)
        return
    extras = catalogue.extras(table.setup.game)

    def advise() -> Flow[Action]:
        view = referee.view(state.turn)
        if table.humans() > 1 and view.pack() != state.pack():  # a rival could be the one asking
            referee.look(state.turn)
        action, reason = yield from think(device, table, view)
        choice = extras.describe(table, action) or _first_words(table, action)
        yield from message(table.canvas, "The ace's hint", f"{choice}\n\n{reason}")
        return action

    yield from extras.show_hint(table, advise)


def think(device: Device, table: Table, view: Game) -> Flow[Decision]:
    """Return the ace's decision. Its code is unloaded before the hint is drawn."""
    with device.memory.borrow():
        # Not the pilots' chance: what they do must not hang on whether they thought before this.
        thinking = catalogue.pilot(table.setup.game, "ace").decide(view, device.cursors)
        return (yield from wait_for_thought(device, thinking, "The ace"))


def _at_table(device: Device, table: Table) -> Flow:
    """Give a hint in table mode, which only solo does.

    A match that began in that mode has not read its card.
    """
    card = table.setup.card
    if not card:
        from menus.setup.card_file import open_card

        card = yield from open_card(device, table.setup["card"])
    if card:
        from menus.match.table_hint import table_hint

        yield from table_hint(device, table, card)  # type: ignore[arg-type]


def _first_words(table: Table, action: Action) -> str:
    """Return an action as the history will tell it."""
    from engine.wording import words
    from games.named_view import as_shown, named

    view = named(table)
    return as_shown(view, words(view, table.state.copy().perform(action)[0]))

"""The match menu, which opens when B is held."""

from __future__ import annotations

from games import catalogue
from games.named_view import named, renaming
from menus import common
from shell.menus import HINT, PLAY_ON, QUIT
from ui.widgets import choose, confirm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.referee import Referee
    from games.table import Table
    from shell.device import Device
    from ui.keys import Flow

_QUIT = "Quit to home"


def match_menu(device: Device, table: Table, referee: Referee) -> Flow[int]:
    """Offer its rows until the match has changed, or the players leave. Return what comes next."""
    state, cursor = table.state, 0
    while table.state is state:
        labels = _labels(device, table)
        chosen = yield from _choose(device, referee, labels, cursor)
        if chosen is None:
            break
        cursor, label = chosen, labels[chosen]
        table.canvas.busy()
        if label == "Hint":
            return HINT
        if label == _QUIT:
            return QUIT if (yield from _may_quit(device)) else PLAY_ON
        with device.memory.borrow():
            yield from _open_row(device, table, referee, label)
    return PLAY_ON


def _may_quit(device: Device) -> Flow[bool]:
    ask = "This match is not being saved."
    return not device.store.locked or (
        yield from confirm(device.canvas, "Quit", ask, "Stay", "Quit anyway")
    )


def _choose(device: Device, referee: Referee, labels: list[str], cursor: int) -> Flow[int | None]:
    with device.memory.borrow():  # the rows need the room that a replay's code takes
        device.background = _get_undo_ready(referee)
        try:
            return (yield from choose(device.canvas, "Match menu", labels, cursor))
        finally:
            device.stop_background()


def _get_undo_ready(referee: Referee) -> Iterator[None]:
    """Find the step to take back while the players read the menu. The referee remembers it."""
    yield
    referee.stop_before(referee.length)


def _labels(device: Device, table: Table) -> list[str]:
    labels = ["Hint"] * _can_hint(table) + ["Undo", "Status"]
    if not table.state.over:
        labels += list(catalogue.about(table.setup.game).OWN_ROWS) + ["Corrections"]
    if device.board.network not in ("", "page"):
        labels.append("Phones")
    return labels + ["History", "Luck", "Rules", "Table tools", "Settings", _QUIT]


def _open_row(device: Device, table: Table, referee: Referee, label: str) -> Flow:
    game = table.setup.game
    if label == "Undo":
        from menus.match.undo import undo

        return undo(device, referee, named(table))
    if label == "Status":
        return show_status(device, table)
    if label == "Corrections":
        from menus.match.corrections import corrections

        return corrections(device, table, renaming(table))
    if label == "Phones":
        from menus.home.phones import phones

        return phones(device, table.setup, table, referee)
    if label in ("History", "Luck"):
        return (show_history if label == "History" else show_luck)(device, table, referee)
    if label == "Rules":
        return common.rules(device, game)
    if label in ("Table tools", "Settings"):
        return (common.preferences if label == "Settings" else common.tools)(device)
    return catalogue.extras(game).own_row(table, catalogue.about(game).OWN_ROWS.index(label))


def _can_hint(table: Table) -> bool:
    """Return whether a person must decide, and plays against the device or alone."""
    state = table.state
    alone = len(catalogue.about(table.setup.game).SEATS) == 1
    if not state.tracked and not alone:  # a game for one asks what it cannot see
        return False
    if state.over or state.dice_due() or not table.is_human(state.turn):
        return False
    if state.overruled:  # the players are to make a call, not a choice
        return False
    return (alone or table.humans() < len(state.players)) and bool(state.round or state.choices())


def show_status(device: Device, table: Table) -> Flow:
    with device.memory.borrow():
        yield from catalogue.extras(table.setup.game).status(table)


def show_luck(device: Device, table: Table, referee: Referee) -> Flow:
    table.canvas.wait()
    with device.memory.borrow():  # it may replay the whole match
        counts = referee.luck()
    with device.memory.borrow():
        from menus.match.luck import luck

        yield from luck(table, counts)


def show_history(device: Device, table: Table, referee: Referee) -> Flow:
    with device.memory.borrow():
        from menus.match.history import history

        yield from history(device, referee, named(table))

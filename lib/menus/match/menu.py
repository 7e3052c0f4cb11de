"""The menu behind a long B."""

from __future__ import annotations

from games import catalogue
from games.named_view import named, renaming
from shell import menus
from shell.memory import Loan
from ui.widgets import choose, confirm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from engine.referee import Referee
    from games.table import Table
    from shell.memory import Heap
    from ui.keys import Flow


def match_menu(table: Table, referee: Referee) -> Flow[bool]:
    """Until the match has changed, or the players go back. Returns whether they quit it."""
    state, cursor = table.state, 0
    while table.state is state:
        with Loan():  # a row has more room without the code of a replay
            rows = _rows(table, referee)
            labels = [label for label, _ in rows] + ["Quit to home"]
            chosen = yield from _choose(table, referee, labels, cursor)
        if chosen is None:
            break
        if chosen == len(rows):
            ask = "This match is not being saved."
            return not table.device.store.locked or (
                yield from confirm(table.canvas, "Quit", ask, "Stay", "Quit anyway")
            )
        table.canvas.busy()
        yield from rows[chosen][1]()
        if labels[chosen] == "Hint":  # it is for the decision that is waiting
            break
        cursor = chosen
    return False


def _choose(table: Table, referee: Referee, labels: list[str], cursor: int) -> Flow[int | None]:
    device = table.device
    device.chore = _get_undo_ready(device.heap, referee)
    try:
        return (yield from choose(table.canvas, "Match menu", labels, cursor))
    finally:
        device.chore = None


def _get_undo_ready(heap: Heap, referee: Referee) -> Iterator[None]:
    """While the players read the menu. The referee remembers its answer."""
    yield
    try:
        if not heap.is_nearly_full:
            referee.stop_before(referee.length)
    except MemoryError:  # Undo will have more room, as the screens then give way
        pass


def _rows(table: Table, referee: Referee) -> list[tuple[str, Callable[[], Flow]]]:
    device, game = table.device, table.setup.game

    def own_row(index: int) -> Callable[[], Flow]:
        return lambda: _own_row(table, index)

    rows = [("Undo", lambda: _undo(table, referee)), ("Status", lambda: show_status(table))]
    if _can_hint(table):
        rows.insert(0, ("Hint", lambda: _hint(table, referee)))
    if not table.state.over:
        labels = catalogue.about(game).OWN_ROWS
        rows += [(label, own_row(index)) for index, label in enumerate(labels)]
        rows.append(("Corrections", lambda: _corrections(table)))
    if device.board.network:
        rows.append(("Phones", lambda: _phones(table, referee)))
    return rows + [
        ("History", lambda: show_history(table, referee)),
        ("Luck", lambda: show_luck(table, referee)),
        ("Rules", lambda: menus.rules(device, game)),
        ("Table tools", lambda: menus.tools(device)),
        ("Settings", lambda: menus.preferences(device)),
    ]


def _can_hint(table: Table) -> bool:
    """When a human must decide, and plays against the device or alone."""
    state = table.state
    if not state.tracked and table.setup.game != "solo":  # which asks what it cannot see
        return False
    if state.over or state.dice_due() or not table.is_human(state.turn):
        return False
    if state.overruled:  # the players are to make a call, not a choice
        return False
    alone = len(catalogue.about(table.setup.game).SEATS) == 1
    return (alone or table.humans() < len(state.players)) and bool(state.round or state.choices())


def show_status(table: Table) -> Flow:
    with table.device.heap.borrow():
        yield from catalogue.extras(table.setup.game).status(table)


def _own_row(table: Table, index: int) -> Flow:
    with table.device.heap.borrow():
        yield from catalogue.extras(table.setup.game).own_row(table, index)


def _hint(table: Table, referee: Referee) -> Flow:
    with table.device.heap.borrow():
        from menus.match.hint import hint

        yield from hint(table, referee)


def _undo(table: Table, referee: Referee) -> Flow:
    with table.device.heap.borrow():
        from menus.match.undo import undo

        yield from undo(table.canvas, referee, named(table))


def _phones(table: Table, referee: Referee) -> Flow:
    with table.device.heap.borrow():
        from menus.home.phones import phones

        yield from phones(table.device, table.setup, table, referee)


def _corrections(table: Table) -> Flow:
    with table.device.heap.borrow():
        from menus.match.corrections import corrections

        yield from corrections(table, renaming(table))


def show_luck(table: Table, referee: Referee) -> Flow:
    with table.device.heap.borrow():
        from menus.match.luck import luck

        yield from luck(table, referee)


def show_history(table: Table, referee: Referee) -> Flow:
    with table.device.heap.borrow():
        from menus.match.history import history

        yield from history(table.canvas, referee, named(table))

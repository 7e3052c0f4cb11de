"""Lets B bring back the last report or tip, which a doubled press may have skipped."""

from __future__ import annotations

from games import catalogue
from ui.keys import B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from games.table import Table
    from ui.keys import Answer, Flow


def or_recap(table: Table, screen: Callable[[], Flow[Answer]]) -> Flow[Answer | None]:
    """Run a screen that has no other use for B. After a recap it is drawn anew.

    Return None instead if a dispute in the recap has changed the match.
    """
    state = table.state
    while table.state is state:
        flow = screen()
        try:
            key = yield next(flow)
            while not (key == B and (shown := table.last_shown)):
                key = yield flow.send(key)
        except StopIteration as end:
            return end.value
        finally:
            flow.close()
        table.last_shown = None
        if len(shown) == 1:  # a tip's cue, and not an action's news
            from games.tip_pages import show_tips

            yield from show_tips(table, *shown)
        else:
            yield from catalogue.screens(table.setup.game).report(table, *shown)
    return None


def keep_for_recap(table: Table, news: tuple, report: Flow[object]) -> Flow:
    """Run a report, and remember its news if it took a key and no dispute has undone it."""
    presses, state = table.keys.presses, table.state
    yield from report
    if table.keys.presses != presses and table.state is state:
        table.last_shown = news

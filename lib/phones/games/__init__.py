"""How each game is drawn and asked on the page. One that is not here gets plain choices."""

from __future__ import annotations

from phones.games.presenter import Presenter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.referee import Referee
    from games.table import Table


def presenter_for(table: Table, referee: Referee) -> Presenter:
    game = table.setup.game
    if game == "jets":
        from phones.games.jets import Jets

        return Jets(table, referee)
    if game == "biplanes":
        from phones.games.biplanes import Biplanes

        return Biplanes(table, referee)
    if game == "baron":
        from phones.games.baron import Duel

        return Duel(table, referee)
    if game == "solo":
        from phones.games.solo import Solo

        return Solo(table, referee)
    return Presenter(table, referee)

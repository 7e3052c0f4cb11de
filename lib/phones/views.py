"""What a page is told of the match as it stands. All of it comes from a view with no dials."""

from __future__ import annotations

from phones.asks import encode, with_list
from phones.games.presenter import listed
from phones.seats import LETTERS
from saves.names import SEATS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from phones.asks import Json
    from phones.play import Play
    from phones.server import Steps
    from phones.service import Phones


def scene(play: Play) -> Steps[list[bytes]]:
    """Describe what stays the same through the match."""
    from games.catalogue import about

    referee, setup, presenter = play.referee, play.referee.setup, play.presenter
    members: Json = {
        "era": play.era(),
        "game": setup.game,
        "title": setup.title or about(setup.game).TITLE,
        "isWhole": referee.is_whole,
        "players": [_player(play, seat) for seat in range(len(referee.public.players))],
    }
    yield True
    members["start"] = presenter.pieces(referee.rerun(0, 0)[1])
    yield True
    members.update(presenter.scene())
    pieces = []
    for piece in range(len(presenter.pieces(referee.public))):
        yield True
        pieces.append([encode(presenter.describe(piece))])
    yield True
    return with_list(members, "pieces", pieces)


def _player(play: Play, seat: int) -> Json:
    _, on_paper, on_dark = SEATS[seat]
    player: Json = {
        "name": play.table.name(seat),
        "letter": LETTERS[seat],
        "colour": f"#{on_dark:06x}",
        "ink": f"#{on_paper:06x}",
        "side": play.referee.setup.teams[seat],
        "isPerson": seat in play.people,
    }
    player.update(play.presenter.describe_player(seat))
    return player


def match_view(phones: Phones, play: Play) -> Steps[list[bytes]]:
    """Describe the match for everyone."""
    state, presenter = play.referee.public, play.presenter
    asked = yield from play.asked()
    yield True
    seats, teams = range(len(state.players)), state.setup.teams
    winners = [seat for seat in seats if state.over and teams[seat] == state.winner]
    headline, detail = _headline(play, winners)
    members: Json = {
        "id": play.name,
        "era": play.era(),
        "length": play.referee.length,
        "round": state.round,
        "tracked": bool(state.tracked),
        "over": state.over,
        "winners": winners,
        "paused": not phones.is_listening,
        "headline": headline,
        "detail": detail,
        "asked": asked,
        "planning": state.planners(),
        "out": [],
        "pieces": presenter.pieces(state),
    }
    members.update(presenter.view())
    yield True
    members["notes"] = yield from play.notes.current()
    yield True
    return with_list(members, "odds", [[encode(odds)] for odds in (yield from presenter.odds())])


def _headline(play: Play, winners: list[int]) -> tuple[str, str]:
    state, name = play.referee.public, play.table.name
    if state.over:
        verb = " wins" if len(winners) == 1 else " win"
        return listed([name(seat) for seat in winners]) + verb if winners else "A draw", "Game over"
    if planners := state.planners():
        return "Set the dials", "Still planning: " + listed([name(seat) for seat in planners])
    return play.presenter.headline(), "Waiting for " + play.presenter.awaited()


def own_view(play: Play | None, seat: int, masked_plan: Json | None) -> Steps[list[bytes]]:
    """Describe a seat's part in the match."""
    members: Json = {"letter": LETTERS[seat], "set": masked_plan}
    if not (play and seat in play.people):
        return [encode(members)[:-1], b',"seat":null,"ask":null}']
    ask = yield from play.ask(seat)
    members.update({"seat": seat, "ticket": play.ticket(seat), "held": play.is_held(seat)})
    members["notice"] = play.notice(seat)
    told = ask.as_json(play.name_of(ask)) if ask else [b"null"]
    return [encode(members)[:-1], b',"ask":'] + told + [b"}"]

"""Past matches and the logbook in words: a record, a line of a list, and rows of CSV."""

import csv
import io
import re

from engine import GAMES, Refused
from engine.match import Match
from engine.packing import unpack
from engine.record.writer import write_record
from games.catalogue import about
from games.seat_names import seat_names
from saves.logbook import DRAWS, LOSSES, SHOT_DOWN, WINS, Logbook
from saves.store import Store
from sim.saves.past import PastMatch, names_of

_COLUMNS = {"won": WINS, "lost": LOSSES, "drawn": DRAWS, "kills": SHOT_DOWN}
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_VALUE = f"true|false|{_MONTH}[-./ ]*[0-9][-./0-9 ]*"  # of those that start with a letter


def record_text(past: PastMatch) -> str:
    """Return a match's record, which holds no dial that is still face down."""
    match, notes = past.match(), ""
    try:
        match.catch_up()
    except Refused as refusal:
        notes += f"# It stops at an action that cannot be played: {refusal}.\n"
    if past.is_damaged:
        notes += "# The save is damaged; this is all that came before the damage.\n"
    return write_record(match, _seated(past, match)) + notes


def list_line(past: PastMatch) -> str:
    """Return a match's game, players and result."""
    setup = past.setup
    if past.lacks_card:
        sides = seat_names(past.names, setup, about(setup.game).SEATS)
        result = f"{_logged_result(past)}; its record needs the --card that it was played on"
    else:
        match = past.match()
        players = _seated(past, match)
        players += match.state.players[len(players) :]
        teams: dict[int, list[str]] = {}
        for team, player in zip(setup.teams, players, strict=False):
            teams.setdefault(team, []).append(player)
        sides, result = [" and ".join(team) for team in teams.values()], _result(past, match, teams)
    mission = f" ({setup.title})" if setup.title else ""
    return f"{setup.game:<8}  {' v '.join(sides)}{mission}: {result}"


def logbook_csv(store: Store) -> str:
    """Return a row for each name in each game that it has played."""
    book, text = Logbook(store), io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["name", "game", *_COLUMNS])
    for index, name in enumerate(names_of(store)):
        for game in GAMES:
            if any(totals := book.totals(index, game)):
                writer.writerow([_as_text(name), game, *(totals[at] for at in _COLUMNS.values())])
    return text.getvalue()


def _as_text(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet would take for a formula or a value."""
    is_value = not name[:1].isalpha() or re.fullmatch(_VALUE, name.lower())
    return "'" * bool(is_value) + name


def _seated(past: PastMatch, match: Match) -> list[str]:
    """Return the name in each seat. Solo's Baron has no seat."""
    seats = len(about(past.setup.game).SEATS)
    return seat_names(past.names, past.setup, match.state.players[:seats])


def _result(past: PastMatch, match: Match, teams: dict[int, list[str]]) -> str:
    try:
        match.catch_up()
    except Refused:
        return "it stops at an action that cannot be played"
    if not match.state.over:
        return _unfinished(past)
    winners = teams.get(match.state.winner)
    return f"{' and '.join(winners)} won" if winners else "a draw"


def _logged_result(past: PastMatch) -> str:
    """Return the result of a card game as the logbook has it, which is its first person's."""
    if not past.result:
        return _unfinished(past) if past.is_open else "ended"
    _, people, *numbers = unpack(past.result)
    if not people:
        return "finished"
    outcome = {WINS: "won", LOSSES: "lost", DRAWS: "drew"}[numbers[1]]
    return f"{past.names[numbers[0]]} {outcome}"


def _unfinished(past: PastMatch) -> str:
    return "unfinished" if past.is_open else "dropped unfinished"

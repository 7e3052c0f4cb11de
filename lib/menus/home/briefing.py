"""One mission: its briefing, and who flies which side."""

from __future__ import annotations

from games import jets
from games.seat_names import seat_names
from menus.setup.form import Field, Form
from menus.setup.rows import (
    dice_field,
    first_fields,
    open_page,
    page_fields,
    seat_fields,
    take_value,
)
from menus.setup.starting import may_start
from saves.names import device_names
from ui.font import fit, plain
from ui.keys import BACK, STEP
from ui.widgets import message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.setup import Setup
    from shell.device import Device
    from ui.keys import Flow

_SIDE = "You fly"


def brief(device: Device, setup: Setup, text: str, people: Setup, name: int) -> Flow[bool]:
    """Brief the players, and return whether the mission may be begun.

    The names and dice are those of `people`, and `name` leads.
    """
    canvas, about, title = device.canvas, jets, fit(setup.title, 124)
    suggested, setup.real_dice = setup.seats[:], people.real_dice
    _name_people(setup, [name] + [other for other in _names_in_use(people) if other != name])
    if not (yield from _tell(device, setup, text, False)):
        return False
    cursor = 0
    while True:
        canvas.page(title)
        form = Form(device, _fields(device, setup), cursor)
        key, field = yield from form.edit()
        cursor = form.menu.cursor
        if key in BACK:
            return False
        if key in STEP and field.label == _SIDE:
            names = _names_in_use(setup)
            _take_side(setup, field.value, suggested)
            _name_people(setup, names)
        elif key in STEP:
            take_value(setup, about, field)
        elif field.label == "Briefing":
            yield from _tell(device, setup, text, True)
        elif field.label != "Start":
            yield from open_page(device, setup, field)
        elif (yield from may_start(device, setup, about)):
            return True


def _tell(device: Device, setup: Setup, text: str, in_full: bool) -> Flow[bool]:
    """Show the mission's briefing. Return False if the players go back."""
    for title, words in _pages(device, setup, text, in_full):
        if words:
            yield from message(device.canvas, title, words)
            if device.keys.last in BACK:
                return False
    return True


def _pages(device: Device, setup: Setup, text: str, in_full: bool) -> list[tuple[str, str]]:
    with device.memory.borrow():
        from games.jets.about import about_arms, about_goals, about_squad

        names = seat_names(device_names(device.saver), setup)
        pages = [(fit(setup.title, 104), plain(text))]
        if in_full or setup.goals or not text:
            pages.append(("To win", about_goals(setup, names)))
        if in_full:
            pages += [(name + " has", about_squad(setup, at)) for at, name in enumerate(names)]
            arms = about_arms([fighter for squad in setup.squads for fighter in squad])
            pages.append(("Weapons, abilities", "\n".join(arms)))
        return pages


def _fields(device: Device, setup: Setup) -> list[Field]:
    teams = setup.teams[: setup["players"]]

    def letters(side: int) -> str:
        return "side " + "+".join(["ABCD"[at] for at, team in enumerate(teams) if team == side])

    flown = [team for team, kind in zip(teams, setup.seats) if kind == "human"] or teams
    side = Field(_SIDE, flown[0], tuple(sorted(set(teams))), letters, "Explain")
    fields = first_fields(setup) + [side] + seat_fields(setup)
    return fields + [dice_field(setup)] + page_fields(device, "Names", "Briefing")


def _take_side(setup: Setup, side: int, suggested: list[str]) -> None:
    """Seat as many people on a side as the mission suggests, and pilots of its choice in the other
    seats.
    """
    teams = setup.teams[: setup["players"]]
    pilots = [kind for kind in suggested if kind != "human"] or ["ace"]
    is_theirs = "human" in [kind for kind, team in zip(suggested, teams) if team == side]
    for player, team in enumerate(teams):
        is_person = suggested[player] == "human"
        if team != side:
            setup.seats[player] = pilots[-1] if is_person else suggested[player]
        else:
            setup.seats[player] = "human" if player == side and not is_theirs else suggested[player]


def _people(setup: Setup) -> list[int]:
    return [seat for seat in range(setup["players"]) if setup.seats[seat] == "human"]


def _names_in_use(setup: Setup) -> list[int]:
    return [setup.names[seat] for seat in _people(setup)]


def _name_people(setup: Setup, wanted: list[int]) -> None:
    """Give the people these names in turn. No two seats may have the same one."""
    people, seats = _people(setup), range(len(setup.names))
    names = wanted + [name for name in seats if name not in wanted]
    for seat, name in zip(people + [seat for seat in seats if seat not in people], names):
        setup.names[seat] = name

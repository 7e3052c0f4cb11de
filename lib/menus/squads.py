"""Choosing each player's fighters in Jets."""

from __future__ import annotations

from engine.jets.settings import MAX_FIGHTERS, MAX_SQUAD
from menus.seating import NARROWEST
from menus.twins import label_twins
from ui.canvas import FOOT
from ui.font import fit
from ui.icons import KEY_A, LEFT_RIGHT
from ui.keys import BACK, STEP, A
from ui.widgets import Menu, choose

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.jets.fighters import Fighter
    from engine.setup import Setup
    from shell.device import Device
    from ui.keys import Flow
    from ui.widgets import Row

_ADD = -1  # in place of a fighter's rank


def squads(device: Device, setup: Setup, roster: list[Fighter]) -> Flow:
    canvas, cursor = device.canvas, 0
    flown = {fighter.name: fighter for squad in setup.squads for fighter in squad}
    roster[:] = [flown.get(fighter.name, fighter) for fighter in roster]  # with earlier edits
    while True:
        label_twins(roster + [fighter for squad in setup.squads for fighter in squad], NARROWEST)
        total = sum([len(squad) for squad in setup.squads])
        slots = []
        for player, squad in enumerate(setup.squads):
            slots += [(player, rank) for rank in range(len(squad))]
            if len(squad) < MAX_SQUAD and total < MAX_FIGHTERS:
                slots.append((player, _ADD))
        rows = [_row(setup, *slot) for slot in slots]
        canvas.page("Squads", "HP Atk Def")
        canvas.footer(LEFT_RIGHT + " Other fighter", KEY_A + " Edit")
        menu = Menu(canvas, rows, min(cursor, len(rows) - 1), bottom=FOOT)
        key = None
        while key != A:
            key = yield from menu.keys()
            cursor = menu.cursor
            player, rank = slots[cursor]
            squad = setup.squads[player]
            if key in BACK:
                return
            if key in STEP and rank != _ADD:
                names = [fighter.name for fighter in roster]
                at = names.index(squad[rank].name) + STEP[key] if squad[rank].name in names else 0
                squad[rank] = roster[at % len(roster)]
                rows[cursor] = _row(setup, player, rank)
                menu.redraw_row()
        if rank == _ADD:
            squad.append(roster[len(squad) % len(roster)])
            continue
        actions = ["Name", "Stats", "Dial"] + ["Remove"] * (len(squad) > 1)
        chosen = yield from choose(canvas, fit(squad[rank].name, 120, squad[rank].label), actions)
        if chosen == 3:
            del squad[rank]
        elif chosen is not None:
            old = squad[rank]
            new = yield from _edit(device, old, chosen)
            if actions[chosen] == "Name":  # a new kind of fighter, which the others can choose too
                squad[rank] = new
                roster += [new] * all(fighter.name != new.name for fighter in roster)
                continue
            for fighters in setup.squads + [roster]:  # one base's stats are those of its twins
                fighters[:] = [new if fighter.name == old.name else fighter for fighter in fighters]


def _edit(device: Device, old: Fighter, part: int) -> Flow[Fighter]:
    with device.heap.borrow():
        from menus.fighter import edit_dial, edit_name, edit_stats

        return (yield from (edit_name, edit_stats, edit_dial)[part](device, old))


def _row(setup: Setup, player: int, rank: int) -> Row:
    letter = "ABCD"[player]
    if rank == _ADD:
        return f"Add a fighter for {letter}"
    fighter = setup.squads[player][rank]
    stats = f"{fighter.hp}    {fighter.attack}    {fighter.defence}"
    return f"{letter}{rank + 1} {fit(fighter.name, 56, fighter.label)}", stats

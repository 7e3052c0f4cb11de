"""Choosing each player's fighters in Jets."""

from __future__ import annotations

from engine.jets.settings import MAX_FIGHTERS, MAX_SQUAD
from engine.jets.squads import deal, points
from games.fighter_labels import label_lookalikes
from games.jets.about import about_fighter, arms_of
from games.seat_names import NARROWEST, seat_names
from saves.names import device_names
from ui.canvas import FOOT, LINE, WIDTH
from ui.font import fit
from ui.icons import KEY_A, KEY_B, LEFT_RIGHT
from ui.keys import BACK, DOWN, STEP, UP, A
from ui.widgets import Menu, choose, confirm, message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.jets.fighters import Fighter
    from engine.setup import Setup
    from shell.device import Device
    from ui.keys import Flow
    from ui.widgets import Row

_HEADING, _DEAL = -1, -2  # in place of a fighter's rank
_DETAIL_Y = FOOT - LINE


def squads(device: Device, setup: Setup, roster: list[Fighter], save: Callable[[], bool]) -> Flow:
    """Let the players change the squads. Call `save` after each fighter that they have opened."""
    yield from _Squads(device, setup, roster).run(save)


class _Squads:
    """A row that deals, and then each player's heading and fighters."""

    def __init__(self, device: Device, setup: Setup, roster: list[Fighter]) -> None:
        self._device, self._canvas, self._setup, self._roster = device, device.canvas, setup, roster
        self._names, self._is_advanced = (
            seat_names(device_names(device.saver), setup),
            setup.is_advanced(),
        )
        self._may_deal = False  # without asking: nothing would be lost but another deal
        for at, kind in enumerate(roster):  # earlier edits stay, but not one player's handicap
            flown = [one for one in self._flown() if one.name == kind.name]
            if flown and all(_traits(one) == _traits(flown[0]) for one in flown):
                roster[at] = flown[0]

    def run(self, save: Callable[[], bool]) -> Flow:
        label_lookalikes(self._roster + self._flown(), NARROWEST)
        cursor = 2  # on the first fighter, where more presses of A change nothing
        while True:
            slots = [(0, _DEAL)]
            for player, squad in enumerate(self._setup.squads):
                slots += [(player, rank) for rank in range(_HEADING, len(squad))]
            self._canvas.page("Squads", "HP Atk Def")
            rows, bottom = [self._row(*slot) for slot in slots], FOOT - LINE * self._is_advanced
            menu = Menu(self._canvas, rows, min(cursor, len(rows) - 1), bottom=bottom)
            key = yield from self._browse(menu, slots)
            if key in BACK:
                return
            cursor = menu.cursor
            player, rank = slots[cursor]
            if rank == _DEAL:
                yield from self._deal()
                continue
            self._may_deal, squad = False, self._setup.squads[player]
            if rank == _HEADING:
                squad.append(self._roster[len(squad) % len(self._roster)])
                cursor += len(squad)
            elif key == A:
                yield from self._open(squad, rank)
                save()
                label_lookalikes(self._roster + self._flown(), NARROWEST)
            else:
                names, name = [kind.name for kind in self._roster], squad[rank].name
                at = names.index(name) + STEP[key] if name in names else 0
                squad[rank] = self._roster[at % len(names)]

    def _flown(self) -> list[Fighter]:
        return [fighter for squad in self._setup.squads for fighter in squad]

    def _has_room(self, squad: list[Fighter]) -> bool:
        return len(squad) < MAX_SQUAD and len(self._flown()) < MAX_FIGHTERS

    def _browse(self, menu: Menu, slots: list[tuple[int, int]]) -> Flow[int]:
        """Move the pointer until a key that does something where it is."""
        canvas, shown = self._canvas, ("", "")
        while True:
            player, rank = slots[menu.cursor]
            squad = self._setup.squads[player]
            hints = KEY_B + " Back", KEY_A + " Deal"
            if rank >= 0:
                hints = f"{LEFT_RIGHT} Swap  {hints[0]}", KEY_A + " Open"
            elif rank == _HEADING:
                hints = hints[0], (KEY_A + " Add a fighter") * self._has_room(squad)
            if hints != shown:
                shown = hints
                canvas.footer(*hints)
            if self._is_advanced:
                canvas.fill(0, _DETAIL_Y, WIDTH, LINE - 1, 0)
                canvas.centre(arms_of(squad[rank]) if rank >= 0 else self._balance(), _DETAIL_Y)
            key = yield
            if key in (UP, DOWN):
                menu.move(STEP[key])
            elif key in BACK or (key == A and hints[1]) or (key in STEP and rank >= 0):
                return key

    def _row(self, player: int, rank: int) -> Row:
        squad = self._setup.squads[player]
        if rank == _DEAL:
            return "Deal fair squads"
        if rank == _HEADING:
            total = points(squad, self._is_advanced)
            return f"{self._names[player]}: {total} points", "+" * self._has_room(squad)
        fighter = squad[rank]
        stats = f"{fighter.hp}    {fighter.attack}    {fighter.defence}"
        return f"  {'ABCD'[player]}{rank + 1} {fit(fighter.name, 52, fighter.label)}", stats

    def _balance(self) -> str:
        totals = [0] * len(self._names)
        for side, squad in zip(self._setup.teams, self._setup.squads):
            totals[side] += points(squad)
        return fit("Points: " + " v ".join([str(total) for total in totals if total]), WIDTH)

    def _deal(self) -> Flow:
        setup, ask = self._setup, "Swap these fighters for random ones, as even as can be?"
        self._may_deal = self._may_deal or (
            yield from confirm(self._canvas, "Deal fair squads", ask, "Keep these", "Deal")
        )
        if self._may_deal:
            self._canvas.wait()
            sizes, chance = [len(squad) for squad in setup.squads], self._device.cursors
            setup.squads = deal(self._roster, sizes, chance, self._is_advanced, setup.teams)

    def _open(self, squad: list[Fighter], rank: int) -> Flow:
        old = squad[rank]
        title = fit(old.name, 120, old.label)
        actions = ["About it", "Name", "Stats", "Dial"] + ["Remove"] * (len(squad) > 1)
        while (chosen := (yield from choose(self._canvas, title, actions))) == 0:
            text = about_fighter(old, self._is_advanced, points([old], self._is_advanced))
            yield from message(self._canvas, title, text)
        if chosen is None:
            return
        if actions[chosen] == "Remove":
            del squad[rank]
            return
        new = squad[rank] = yield from self._edit(old, actions[chosen])
        if new.name == old.name:  # one base's stats are those of its copies
            for fighters in self._setup.squads + [self._roster]:
                fighters[:] = [
                    new if _traits(fighter) == _traits(old) else fighter for fighter in fighters
                ]
        elif all(kind.name != new.name for kind in self._roster):  # others can choose it too
            self._roster.append(new)

    def _edit(self, old: Fighter, part: str) -> Flow[Fighter]:
        with self._device.memory.borrow():
            from menus.setup.fighter import edit_dial, edit_name, edit_stats

            if part == "Name":
                return (yield from edit_name(self._device, old))
            edit = edit_stats if part == "Stats" else edit_dial
            return (yield from edit(self._device, old, self._is_advanced))


def _traits(one: Fighter) -> tuple[object, ...]:
    return one.name, one.hp, one.attack, one.defence, one.weapon, one.ability, one.dial

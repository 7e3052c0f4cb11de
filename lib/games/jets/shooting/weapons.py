"""A shot under the advanced rules: the guns over the weapon, and why each has its dice."""

# build: joins games.jets.shooting.aiming

from __future__ import annotations

from engine.jets import arms
from engine.jets.arms import ANY_NUMBER, ATTACK, DEFENCE, GUNS, REASONS, WEAPONS
from games.jets.pictures import weapon_name
from games.jets.shooting.shots import PANEL, Guns, chances
from ui.canvas import BODY, FOOT, LINE, WIDTH
from ui.font import fit, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action
    from engine.jets.advanced import State
    from ui.keys import Flow


class Weapons(Guns):
    state: State

    def range_to(self, target: int) -> int:
        state, piece = self.state, self.state.active
        return max([state.weapon_range(piece, target, weapon) for weapon in state.weapons(piece)])

    def bearing(self, target: int, band: int) -> list[int]:
        """List what can fire. At a table, only the players know whether the target is in arc."""
        state, piece = self.state, self.state.active
        if state.makes_calls:
            return [arm for arm in state.weapons(piece) if state.weapon_range(piece, target, arm)]
        return [
            arm for arm in state.weapons(piece) if arms.reaches(arm, state.fighters[target], band)
        ]

    def cloud_on(self, target: int) -> int:
        return int(self.state.in_cloud(self.state.pose(target)))

    def introduce(self) -> Flow:
        weapon = self.state.weapons(self.state.active)[-1]
        told = f"told {self.state.turn} of {weapon}"
        if weapon != GUNS and told not in self.table.notes:
            from games.jets.shooting.introduction import introduce

            yield from introduce(self.table, weapon)
            self.table.notes[told] = 1

    def draw_odds(self, target: int, band: int, weapon: int, cloud: int) -> None:
        state, canvas, piece = self.state, self.table.canvas, self.state.active
        bearing, reasons = self.bearing(target, band), self._reasons(target, band, weapon, cloud)
        if bearing == [GUNS] and not reasons:
            super().draw_odds(target, band, weapon, cloud)
            return
        y, notes = BODY + LINE, []
        for arm in bearing:
            hit, kill = chances(state.odds(piece, target, band, arm, cloud), state.hp[target])
            ink = int(arm != weapon)
            if arm == weapon:
                canvas.fill(PANEL, y - 1, WIDTH - PANEL, LINE)
                notes = ["{} v {}".format(*state.pools(piece, target, band, arm, cloud))]
                notes[0] += f", kill {kill}"
            left = f" x{state.ammo[piece]}" * (WEAPONS[arm].shots != ANY_NUMBER)
            canvas.text(weapon_name(arm) + left, PANEL + 1, y, ink)
            canvas.right(hit, y, WIDTH - 1, ink)
            y += LINE
        lines, room = notes + wrap(reasons, WIDTH - PANEL), (FOOT - y) // LINE
        if len(lines) > room:
            lines = notes + wrap(reasons.replace("Atk ", "").replace("Def ", ""), WIDTH - PANEL)
        if len(lines) > room:  # the odds above will do for the dice, but not for their reasons
            lines = lines[1:]
        lines[room - 1 :] = [fit(" ".join(lines[room - 1 :]), WIDTH - PANEL)]
        canvas.prose("\n".join(lines), PANEL, y)

    def shot(self, target: int, band: int, weapon: int, cloud: int) -> Action:
        return self.state.shot(target, weapon, 0 if self.state.makes_calls else band, cloud)

    def _reasons(self, target: int, band: int, weapon: int, cloud: int) -> str:
        """Say which dice are added or lost, but for those that the basic rules give for range."""
        extras = self.state.extra_dice(self.state.active, target, band, weapon, cloud)
        parts = []
        for pool, label in ((ATTACK, "Atk"), (DEFENCE, "Def")):
            dice = [
                ("+" if change > 0 else "-") + REASONS[why]
                for of, change, why in extras
                if of == pool and REASONS[why] != f"range {band}"
            ]
            parts += [label] * bool(dice) + dice
        return " ".join(parts)


def sightings(state: State, shots: list[Action]) -> list[tuple[str, list[Action]]]:
    """Group these shots at one enemy, by what players would say of it: its range, arc and cloud."""
    found: dict[tuple[int, int, int], list[Action]] = {}
    for shot in shots:
        _, band, weapon, cloud = state.terms(shot)
        for is_out_of_arc in range(1 + WEAPONS[weapon].all_round):
            found.setdefault((cloud, is_out_of_arc, band), []).append(shot)
    return [
        (f"{'off arc' if aside else 'range'} {band}" + " cloud" * cloud, found[cloud, aside, band])
        for cloud, aside, band in sorted(found)
    ]

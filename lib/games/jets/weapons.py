"""A shot under the advanced rules: guns and weapon side by side, and why each has its dice."""

# build: joins games.jets.aiming

from __future__ import annotations

from engine.jets import arms
from engine.jets.arms import ANY_NUMBER, ATTACK, DEFENCE, GUNS, REASONS, WEAPONS
from games.jets.pictures import shot_title
from games.jets.shots import Guns, chances
from ui.canvas import BODY, FOOT, LINE, WIDTH
from ui.font import width
from ui.icons import KEY_A, KEY_B, LEFT_RIGHT, UP_DOWN
from ui.keys import DOWN, LEFT, RIGHT, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action
    from engine.jets.advanced import State
    from ui.keys import Flow

_HALF = WIDTH // 2
_NOTHING = -1  # as a choice of weapon


class Weapons(Guns):
    state: State

    def range_to(self, target: int) -> int:
        state, piece = self.state, self.state.active
        return max([state.weapon_range(piece, target, weapon) for weapon in state.weapons(piece)])

    def odds(self, target: int, band: int) -> list[str]:
        state, bearing = self.state, self._bearing(target, band)
        if self._is_plain(target, band):
            self.verb = "Fire"
            return super().odds(target, band)
        self.verb, cloud = "Next", self._cloud_on(target)
        lines = ["To hit with"] * bool(bearing)
        for weapon in bearing:
            hit, _ = chances(state.odds(state.active, target, band, weapon, cloud), 1)
            lines.append(hit.replace("Hit", weapon_name(weapon)))
        return lines

    def fire(self, target: int, band: int) -> Flow[Action | None]:
        """Return the shot chosen, or None.

        Where A would spend or choose anything, no answer is chosen at first.
        """
        state, canvas, bearing = self.state, self.table.canvas, self._bearing(target, band)
        if self._is_plain(target, band):
            return (yield from super().fire(target, band))
        cloud, asks_cloud = self._cloud_on(target), self._asks_cloud()
        is_free = len(bearing) == 1 and WEAPONS[bearing[0]].shots == ANY_NUMBER
        chosen = bearing[0] if is_free and not asks_cloud else _NOTHING
        while True:
            canvas.page(shot_title(self.table, state.active, target), f"Range {band}")
            for column, weapon in enumerate(bearing):
                self._draw_column(column * _HALF, (target, band, weapon, cloud), weapon == chosen)
            canvas.fill(_HALF - 2, BODY - 1, 1, 3 * LINE)
            self._draw_reasons((target, band, bearing[0] if chosen < 0 else chosen, cloud))
            hints = f"{LEFT_RIGHT} Pick one  {KEY_B} Back"
            if asks_cloud:
                hints = f"{LEFT_RIGHT} Pick  {UP_DOWN} Cloud: {'yes' if cloud else 'no'}"
            canvas.footer(hints, f"{KEY_A} Fire" * (chosen >= 0))
            key = yield
            if key == B:
                return None
            if key == A and chosen >= 0:
                called = (0, 0) if state.makes_calls else (band, cloud)
                return state.shot(target, chosen, *called)
            if key in (LEFT, RIGHT):
                chosen = bearing[0 if key == LEFT else -1]
            elif key in (UP, DOWN) and asks_cloud:
                cloud = 1 - cloud

    def _bearing(self, target: int, band: int) -> list[int]:
        """List what can fire.

        In table mode, it is for the players to know whether the target is in arc.
        """
        state, piece = self.state, self.state.active
        if state.makes_calls:
            return [arm for arm in state.weapons(piece) if state.weapon_range(piece, target, arm)]
        return [
            arm for arm in state.weapons(piece) if arms.reaches(arm, state.fighters[target], band)
        ]

    def _asks_cloud(self) -> bool:
        return bool(self.state.clouds) and not self.state.makes_calls

    def _cloud_on(self, target: int) -> int:
        return int(self.state.makes_calls and self.state.in_cloud(self.state.pose(target)))

    def _is_plain(self, target: int, band: int) -> bool:
        """Return whether it is a shot of the basic game, with nothing more to ask or explain."""
        if self._asks_cloud() or self._bearing(target, band) != [GUNS]:
            return False
        extras = self.state.extra_dice(
            self.state.active, target, band, GUNS, self._cloud_on(target)
        )
        return all(REASONS[why] == f"range {band}" for _, _, why in extras)

    def _draw_column(self, x: int, shot: tuple[int, int, int, int], is_chosen: bool) -> None:
        state, canvas, piece = self.state, self.table.canvas, self.state.active
        target, _, weapon, _ = shot
        row, edge, ink = WEAPONS[weapon], x + _HALF - 4, int(not is_chosen)
        if is_chosen:
            canvas.fill(x, BODY - 1, _HALF - 2, LINE)
        else:
            canvas.fill(x, BODY + LINE - 1, _HALF - 2, 1)
        canvas.text(weapon_name(weapon), x + 1, BODY, ink)
        if row.shots != ANY_NUMBER:
            canvas.right(f"{state.ammo[piece]} left", BODY, edge, ink)
        elif row.all_round or row.damage > 1:
            canvas.right("any arc" if row.all_round else f"x{row.damage} HP", BODY, edge, ink)
        hit, kill = chances(state.odds(piece, *shot), state.hp[target])
        canvas.text(hit, x + 1, BODY + LINE + 1)
        canvas.right("{} v {}".format(*state.pools(piece, *shot)), BODY + LINE + 1, edge)
        canvas.text(kill, x + 1, BODY + 2 * LINE)

    def _draw_reasons(self, shot: tuple[int, int, int, int]) -> None:
        extras, y = self.state.extra_dice(self.state.active, *shot), FOOT - 2 * LINE
        for pool, label in ((ATTACK, "Atk "), (DEFENCE, "Def ")):
            dice = [f"{change:+} {REASONS[why]}" for of, change, why in extras if of == pool]
            line = label + ", ".join(dice)
            if width(line) > WIDTH:
                line = label + " ".join([die[0] + die[3:] for die in dice])
            if dice:
                self.table.canvas.text(line, 0, y)
                y += LINE


def weapon_name(weapon: int) -> str:
    name = WEAPONS[weapon].name
    return name[0].upper() + name[1:]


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

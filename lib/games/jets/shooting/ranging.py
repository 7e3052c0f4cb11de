"""The choice of a shot that the players measure."""

from __future__ import annotations

from games.jets.dials.secrecy import light_up
from games.jets.pictures import as_advanced, flown_by
from games.jets.shooting.shots import GUNS, PANEL, guns_of, name_target
from ui.canvas import BODY, FOOT, LINE
from ui.icons import KEY_A, KEY_B, LEFT_RIGHT, UP_DOWN
from ui.keys import DOWN, LEFT, RIGHT, STEP, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action
    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow

_RANGE = LEFT_RIGHT + " Range"
_BANDS = 3


def ask_shot(table: Table[State]) -> Flow[Action | None]:
    """Ask for a shot's target, range and weapon. Return None for B.

    No range is set at first, so A cannot fire at one that nobody chose. Where there are clouds,
    the ranges come round a second time for a target that touches one.
    """
    state, canvas, guns = table.state, table.canvas, guns_of(table)
    targets, advanced = state.enemies(state.active), as_advanced(state)
    has_clouds = bool(advanced and advanced.clouds)
    last = table.notes.get(state.active)
    target, weapon, band, cloud = last if last in targets else targets[0], GUNS, 0, 0
    yield from guns.introduce()
    canvas.page(flown_by(table, state.active), "Take a shot")
    canvas.centre("Range", BODY, PANEL // 2)
    while True:
        bearing = guns.bearing(target, band) if band else []
        weapon = weapon if weapon in bearing else GUNS
        shots = [(at, arm) for at in targets for arm in band and guns.bearing(at, band) or [GUNS]]
        canvas.fill(0, BODY + LINE, PANEL, FOOT - BODY - LINE, 0)
        canvas.banner(str(band or "?"), BODY + LINE + 1, PANEL // 2, 3 if has_clouds else 4)
        if has_clouds and band:
            canvas.centre("in cloud" if cloud else "no cloud", FOOT - 11, PANEL // 2)
        name_target(table, target)
        if bearing:
            guns.draw_odds(target, band, weapon, cloud)
        else:
            ask = "Measure from base to base." + f" In a cloud? Go on past {_BANDS}." * has_clouds
            canvas.prose("No shot at that range." if band else ask, PANEL, BODY + LINE)
        others = UP_DOWN + " Choose" if shots[1:] else KEY_B + " Back"
        canvas.footer(f"{_RANGE}  {others}", f"{KEY_A} Fire" * bool(bearing))
        while (key := (yield)) == A and not bearing:
            light_up(canvas, _RANGE, 0)
        if key == B:
            return None
        if key == A:
            table.notes[state.active] = target
            return guns.shot(target, band, weapon, cloud)
        if key in (UP, DOWN):
            target, weapon = shots[(shots.index((target, weapon)) + STEP[key]) % len(shots)]
        elif key in (LEFT, RIGHT) and not band:
            band = 1 if key == RIGHT else _BANDS
        elif key in (LEFT, RIGHT):
            ring = (cloud * _BANDS + band - 1 + STEP[key]) % (_BANDS << has_clouds)
            cloud, band = ring // _BANDS, ring % _BANDS + 1
